"""Gathers every message for translators, and updates their files. `make catalogue` runs it."""

import ast
import asyncio
import re
from collections.abc import Iterator
from io import BytesIO
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from bot.app import create_bot
from bot.cli.demo.simulation import simulate
from bot.config import Settings
from bot.i18n import catalogues
from cogs.framework.commands import translator

ROOT = Path(__file__).parents[1]
CATALOGUE = ROOT / "data" / "locales" / "doublets.pot"

Key = str | tuple[str, ...]

KEYS = {
    "Message": slice(0, 1),
    "Refusal": slice(0, 1),
    "Gone": slice(0, 1),
    "Plural": slice(0, 2),
    "Template": slice(1, 3),
}
"""Which arguments of each call are its English forms."""

# Babel's own header has the date, which would change the file at every run.
_HEADER = b"""# The messages of Doublets. Made by `make catalogue`: don't edit it.
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

"""
_BUTTON = "A button: keep it short. At most 80 characters."
_CARD = "A card's title. At most 256 characters."
_FIRST_ARGUMENTS = {"button": _BUTTON, "card": _CARD}
_PICTURE = "For a picture or its alt text. Labels have room for little more than the English."
_GAME = '{game} is "ladder" or "shift", or with a capital where it names a puzzle.'
_FILE = "A file's name: only a-z and hyphens, and the same ending."
_PERMISSION = "A permission, as Discord's app names it."
_COMMAND = "In the list of slash commands. At most 100 characters."
_OWN_NAME = "Not the word for English: the name of your language, in that language."


def messages_in(source: str) -> Iterator[tuple[Key, list[str]]]:
    """Each key, with any comment for translators above it or its statement.

    Babel's own scanner takes a trailing comma for an argument, and so misses some templates.
    """
    lines = source.splitlines()

    def search(node: ast.AST, statement: int, use: str) -> Iterator[tuple[Key, list[str]]]:
        statement = node.lineno if isinstance(node, ast.stmt) else statement
        uses: dict[ast.AST, str] = {}
        match node:
            case ast.Call(ast.Name(name), arguments) if name in KEYS:
                keys = [each for each in arguments[KEYS[name]] if isinstance(each, ast.Constant)]
                if forms := tuple(str(each.value) for each in keys):
                    starts = keys[0].lineno, node.lineno, statement
                    notes = (_note_above(lines, number) for number in starts)
                    found = next(filter(None, notes), ""), use
                    yield forms if len(forms) > 1 else forms[0], [*filter(None, found)]
            case ast.Call(ast.Name(name), [first, *_]) if name in _FIRST_ARGUMENTS:
                uses = {first: _FIRST_ARGUMENTS[name]}
            case ast.IfExp():
                uses = {node.body: use, node.orelse: use}
        for child in ast.iter_child_nodes(node):
            yield from search(child, statement, uses.get(child, ""))

    return search(ast.parse(source), 1, "")


def _standing_notes(english: str, place: str) -> list[str]:
    applies = {
        _PICTURE: "/pictures/" in place,
        _PERMISSION: place.endswith("permission_names.py"),
        _GAME: "{game}" in english,
        _FILE: re.fullmatch(r"[a-z-]+\.[a-z]+", english),
    }
    return [note for note in applies if applies[note]]


def _note_above(lines: list[str], number: int) -> str:
    above = (line.strip() for line in reversed(lines[: number - 1]))
    comments = [line.lstrip("# ") for line in takewhile(lambda line: line.startswith("#"), above)]
    return " ".join(reversed(comments)).partition("Translators: ")[2]


async def extract() -> bytes:
    catalogue = Catalog()
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]):
        for key, comments in messages_in(path.read_text("utf-8")):
            place = path.relative_to(ROOT).as_posix()
            comments += _standing_notes(key if isinstance(key, str) else key[0], place)
            catalogue.add(key, locations=[(place, 0)], auto_comments=comments)

    with TemporaryDirectory() as scratch:
        settings = Settings(database=Path(scratch) / "doublets.db", tiles=False)
        async with simulate(lambda: create_bot(settings)) as simulation:
            commands = translator.as_written(simulation.bot.tree)
    for context, part, field in translator.texts(commands):
        catalogue.add(part[field], context=context, auto_comments=[_COMMAND])
    catalogue.add(translator.OWN_NAME, context=translator.CHOICE, auto_comments=[_OWN_NAME])
    return _HEADER + _written(catalogue, omit_header=True)


def _written(catalogue: Catalog, *, omit_header: bool = False) -> bytes:
    file = BytesIO()
    write_po(
        file, catalogue, 100, omit_header=omit_header, ignore_obsolete=True, include_lineno=False
    )
    return file.getvalue().rstrip() + b"\n"


def update(path: Path) -> None:
    """A message whose English has changed keeps its old translation, marked as fuzzy."""
    translated = read_po(BytesIO(path.read_bytes()), abort_invalid=True)
    translated.update(read_po(BytesIO(CATALOGUE.read_bytes())), update_creation_date=False)
    path.write_bytes(_written(translated))


if __name__ == "__main__":
    CATALOGUE.write_bytes(asyncio.run(extract()))
    for code in catalogues.codes()[1:]:
        update(catalogues.path_of(code))
