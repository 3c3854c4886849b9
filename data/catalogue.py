"""Gathers every message for translators. `make catalogue` runs it."""

import asyncio
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po
from discord import app_commands

from bot.app import create_bot
from bot.cli.demo.simulation import simulate
from bot.config import Settings
from cogs.framework.translator import TRANSLATED, payload

ROOT = Path(__file__).parents[1]
CATALOGUE = ROOT / "data" / "locales" / "doublets.pot"

_KEYS: dict[str, Any] = {
    "Message": (1,),
    "Refusal": (1,),
    "Plural": (1, 2),
    "Template": {2: (2,), 3: (2, 3)},
}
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


async def extract() -> bytes:
    catalogue = Catalog()
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]):
        found = extract_from_file("python", path, _KEYS, ["Translators:"], strip_comment_tags=True)
        for _, key, comments, _ in found:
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
