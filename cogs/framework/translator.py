"""The commands' descriptions and choices, in the language of each member's Discord app.

Names stay as they are, because messages and the manual tell people to type them. discord.py's own
translator would be asked for every text in each of its 32 locales, at every start.
"""

from collections.abc import Iterator
from typing import Any

import discord
from discord import app_commands

from bot.i18n import ENGLISH, catalogues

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
    lookups = {
        locale: catalogues.command_texts(code).pgettext
        for locale, code in served.items()
        if code != ENGLISH.code
    }
    for context, part, key in texts(commands):
        found = {locale: look_up(context, part[key]) for locale, look_up in lookups.items()}
        if differing := {locale: text for locale, text in found.items() if text != part[key]}:
            part[f"{key}_localizations"] = differing
    for part in _with_options(commands):
        if part["name"] == "language":
            for choice in part.get("choices", ()):
                choice["name"] = _own_name(choice["value"])


def _own_name(code: str) -> str:
    if code not in catalogues.codes():
        return code
    if code == ENGLISH.code:
        return f"{OWN_NAME} ({code})"
    return f"{catalogues.command_texts(code).pgettext(CHOICE, OWN_NAME)} ({code})"
