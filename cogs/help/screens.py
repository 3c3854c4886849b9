"""What /help says. Features add their rules and commands to it."""

from bot.i18n import Message, Text, joined
from bot.puzzles.games import GAMES
from bot.words.bundled import LANGUAGES
from bot.words.language_names import LanguageName, own_name
from cogs.framework.screens.screen import Button, button
from cogs.games import VIEWS

RULES: list[tuple[Text, Text]] = [
    *((joined(" ", (view.icon, GAMES[name].title)), view.help) for name, view in VIEWS.items()),
    (
        Message("Points"),
        Message(
            "**Par** is the fewest moves possible, and earns 100. Longer answers earn less, "
            "and a hint costs 15. "
            "Retry all day: your best counts. Finish one puzzle a day to keep your streak."
        ),
    ),
    (
        Message("Slips and aces"),
        Message(
            "A **slip** is a word that you play and then drop. An **ace** ⭐ is par with no hint "
            "and no slip. They break ties, and with strict scoring a slip also counts as a move."
        ),
    ),
]
SERVER_RULES: list[tuple[Text, Text]] = []

# Each section's commands, with their positions in it.
TODAY = {name: position for position, name in enumerate((*GAMES, "hint", "review"))}
GET_BETTER: dict[str, int] = {}
TOGETHER: dict[str, int] = {}
YOU = {"leaderboard": 1, "stats": 2}
MODERATORS = {"puzzles": 1}

_ALONE = [(Message("Today"), TODAY), (Message("Get better"), GET_BETTER)]
IN_A_SERVER = [
    *_ALONE,
    (Message("Together"), TOGETHER),
    (Message("You and the server"), YOU),
    (Message("Moderators"), MODERATORS),
]
ELSEWHERE = [*_ALONE, (Message("You and the world"), YOU)]
_IN_A_ROW = 5


def language_field(current: str) -> tuple[Text, Text]:
    # Translators: {language} is a language's name, such as "German".
    return Message("Language"), Message(
        "You play the daily in {language}. Each language has its own puzzles, streak and world "
        "table. The buttons below switch.",
        language=LanguageName(current),
    )


def language_buttons(current: str) -> list[list[Button]]:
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
