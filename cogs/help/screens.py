"""What /help says. Features add their rules and commands to it."""

from bot.i18n import Message, Text, joined
from bot.puzzles.games import GAMES
from bot.words.bundled import LANGUAGES
from bot.words.language_names import LanguageName, own_name
from cogs.chat.direct_screens import play_buttons
from cogs.framework.screens.screen import Screen, button, card
from cogs.games import VIEWS

_RULES, COMMANDS, _LANGUAGE = Message("Rules"), Message("Commands"), Message("Language")

RULES: list[tuple[Text, Text]] = [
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
    (
        Message("The sweep"),
        Message("After par on a daily lock, find its other near words. It's free, and earns a 🧹."),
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
]
FOR_MODERATORS = [*IN_A_SERVER, (Message("Moderators"), MODERATORS)]
ELSEWHERE = [*_ALONE, (Message("You and the world"), YOU)]
_IN_A_ROW = 3


def games(*, in_server: bool) -> Screen:
    shown = card(Message("How to play Doublets"), Message("Two new word puzzles every day."))
    shown.fields += [
        (joined(" ", (view.icon, GAMES[name].title)), view.help) for name, view in VIEWS.items()
    ]
    more = [button(_RULES, "help", "rules"), button(COMMANDS, "help", "commands")]
    if not in_server:
        # The globe is for someone who can't read the language that they are in.
        more.append(button(joined(" ", ("🌐", _LANGUAGE)), "help", "language"))
    return Screen(shown, [play_buttons(), more])


def rules(*, in_server: bool) -> Screen:
    shown = card(_RULES)
    shown.fields += [*RULES, *(SERVER_RULES if in_server else ())]
    return Screen(shown)


def languages(current: str) -> Screen:
    # Translators: {language} is a language's name, such as "German".
    explained = Message(
        "You play the daily in {language}. Each language has its own puzzles, streak and world "
        "table. The buttons below switch.",
        language=LanguageName(current),
    )
    buttons = [
        button(own_name(code), "daily", code, disabled=code == current) for code in LANGUAGES
    ]
    rows = [buttons[first : first + _IN_A_ROW] for first in range(0, len(buttons), _IN_A_ROW)]
    return Screen(card(_LANGUAGE, explained), rows)


def switched(code: str) -> Text:
    # Translators: {language} is a language's name, such as "German".
    return Message(
        "You now play the daily in {language}. Your results in other languages are kept, "
        "and `/help` switches back.",
        language=LanguageName(code),
    )
