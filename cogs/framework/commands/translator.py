"""The commands' descriptions and choices, in the language of each member's Discord app.

Names stay as they are, because messages and the manual tell people to type them. discord.py's own
translator would be asked for every text in each of its 32 locales, at every start.
"""

from collections.abc import Iterator
from typing import Any

import discord
from discord import app_commands

from bot.i18n import catalogues

Payload = dict[str, Any]

DESCRIPTION, CHOICE = "description", "choice"
"""The contexts of the commands' texts in a catalogue."""
# Not shown: a key of the catalogue.
OWN_NAME = "English"
"""Each catalogue translates this choice as its own language's name."""


def as_written(tree: app_commands.CommandTree[Any]) -> list[Payload]:
    return [command.to_dict(tree) for command in tree.get_commands()]


def _with_options(parts: list[Payload]) -> Iterator[Payload]:
    for part in parts:
        yield part
        yield from _with_options(part.get("options", []))


def texts(commands: list[Payload]) -> Iterator[tuple[str, Payload, str]]:
    """The context of each text to translate, the part that holds it, and its key there."""
    for part in _with_options(commands):
        yield DESCRIPTION, part, "description"
        if part["name"] != "language":
            choices = part.get("choices", ())
            yield from ((CHOICE, each, "name") for each in choices if not each["name"].isdigit())


def translate(commands: list[Payload]) -> None:
    served = {each.value: catalogues.code_for(each.value) for each in discord.Locale}
    lookups = {code: catalogues.read(code).pgettext for code in catalogues.codes()}
    for context, part, key in texts(commands):
        found = {locale: lookups[code](context, part[key]) for locale, code in served.items()}
        if differing := {locale: text for locale, text in found.items() if text != part[key]}:
            part[f"{key}_localizations"] = differing
    for part in _with_options(commands):
        if part["name"] == "language":
            for choice in part.get("choices", ()):
                code = choice["value"]
                name = lookups[code](CHOICE, OWN_NAME) if code in lookups else None
                choice["name"] = f"{name} ({code})" if name else code
