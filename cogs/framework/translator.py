"""The commands' descriptions and choices, in the language of each member's Discord app."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.i18n import Language

# Names stay as they are, because messages and the manual tell people to type them.
TRANSLATED = {
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
}


class CatalogueTranslator(app_commands.Translator):
    def __init__(self, language: Language) -> None:
        self._language = language

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location in TRANSLATED and locale.value.split("-")[0] == self._language.code:
            translated = self._language.singular(string.message)
            return translated if translated != string.message else None
        return None


async def payload(
    tree: app_commands.CommandTree[Any], translator: app_commands.Translator
) -> list[dict[str, Any]]:
    commands = tree.get_commands()
    return [_tidied(await each.get_translated_payload(tree, translator)) for each in commands]


def _tidied(part: dict[str, Any]) -> dict[str, Any]:
    """Without empty sets of translations, which would make unchanged commands look changed."""
    return {
        key: [*map(_tidied, value)] if key == "options" else value
        for key, value in part.items()
        if value != {}
    }
