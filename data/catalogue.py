"""Gathers every message for translators. `make catalogue` runs it."""

import ast
import asyncio
from collections.abc import Iterator
from io import BytesIO
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
from babel.messages import Catalog
from babel.messages.pofile import write_po
from discord import app_commands

from bot.app import create_bot
from bot.cli.demo.simulation import simulate
from bot.config import Settings
from cogs.framework.translator import TRANSLATED, payload

ROOT = Path(__file__).parents[1]
CATALOGUE = ROOT / "data" / "locales" / "doublets.pot"

Key = str | tuple[str, ...]

KEYS = {
    "Message": slice(0, 1),
    "Refusal": slice(0, 1),
    "Plural": slice(0, 2),
    "Template": slice(1, 3),
}
"""Which arguments of each call are its English forms."""

# Babel's own header has the date, which would change the file at every run.
_HEADER = b"""# The messages of Doublets. Made by `make catalogue`: don't edit it.
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

"""


class _Collector(app_commands.Translator):
    def __init__(self, catalogue: Catalog) -> None:
        self._catalogue = catalogue

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> None:
        if context.location in TRANSLATED and not string.message.isdigit():
            note = "In the list of slash commands. At most 100 characters."
            self._catalogue.add(string.message, auto_comments=[note])


def messages_in(source: str) -> Iterator[tuple[Key, list[str]]]:
    """Each key, with any comment for translators above it or its statement.

    Babel's own scanner takes a trailing comma for an argument, and so misses some templates.
    """
    lines = source.splitlines()

    def search(node: ast.AST, statement: int) -> Iterator[tuple[Key, list[str]]]:
        statement = node.lineno if isinstance(node, ast.stmt) else statement
        match node:
            case ast.Call(ast.Name(name), arguments) if name in KEYS:
                keys = [each for each in arguments[KEYS[name]] if isinstance(each, ast.Constant)]
                if forms := tuple(str(each.value) for each in keys):
                    starts = keys[0].lineno, node.lineno, statement
                    notes = (_note_above(lines, number) for number in starts)
                    yield forms if len(forms) > 1 else forms[0], [*filter(None, notes)][:1]
        for child in ast.iter_child_nodes(node):
            yield from search(child, statement)

    return search(ast.parse(source), 1)


def _note_above(lines: list[str], number: int) -> str:
    above = (line.strip() for line in reversed(lines[: number - 1]))
    comments = [line.lstrip("# ") for line in takewhile(lambda line: line.startswith("#"), above)]
    return " ".join(reversed(comments)).partition("Translators: ")[2]


async def extract() -> bytes:
    catalogue = Catalog()
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]):
        for key, comments in messages_in(path.read_text("utf-8")):
            place = (path.relative_to(ROOT).as_posix(), 0)
            catalogue.add(key, locations=[place], auto_comments=comments)

    with TemporaryDirectory() as scratch:
        settings = Settings(database=Path(scratch) / "doublets.db")
        async with simulate(lambda: create_bot(settings)) as simulation:
            await payload(simulation.bot.tree, _Collector(catalogue))

    written = BytesIO()
    write_po(written, catalogue, width=100, omit_header=True, include_lineno=False)
    return _HEADER + written.getvalue().rstrip() + b"\n"


if __name__ == "__main__":
    CATALOGUE.write_bytes(asyncio.run(extract()))
