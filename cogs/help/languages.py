"""Choosing whose shared daily to play outside servers."""

from bot.i18n import Message, Text
from bot.words.bundled import LANGUAGES
from bot.words.language_names import LanguageName, own_name
from cogs.framework.screens.screen import Button, button

_IN_A_ROW = 5


def explanation(current: str) -> tuple[Text, Text]:
    # Translators: {language} is a language's name, such as "German".
    return Message("Language"), Message(
        "You play the daily in {language}. Each language has its own puzzles, streak and world "
        "table. The buttons below switch.",
        language=LanguageName(current),
    )


def switches(current: str) -> list[list[Button]]:
    buttons = [
        button(own_name(code), "daily", code, disabled=code == current) for code in LANGUAGES
    ]
    return [buttons[first : first + _IN_A_ROW] for first in range(0, len(buttons), _IN_A_ROW)]


def switched(code: str) -> Text:
    # Translators: {language} is a language's name, such as "German".
    return Message(
        "You now play the daily in {language}. Your results in other languages are kept, "
        "and `/help` switches back.",
        language=LanguageName(code),
    )
