"""How to play."""

from discord import app_commands

from bot.i18n import Message, Text, joined
from bot.puzzles.games import GAMES
from cogs.framework.base import BaseCog, responds
from cogs.framework.chat_reply import OPEN, ChatReply
from cogs.framework.places import anywhere
from cogs.framework.replies import Reply
from cogs.ui.games import VIEWS
from cogs.ui.screen import PRIMARY, Screen, button, card


def _commands(*names: str) -> str:
    return " ".join(f"`/{name}`" for name in names)


_SECTIONS: list[tuple[Text, Text]] = [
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
    (
        Message("Tournaments"),
        Message(
            "When one is on, just play the dailies. `/leaderboard` has its table, "
            "and if there are teams, your role puts you in one."
        ),
    ),
    (Message("Today"), _commands(*GAMES, "hint", "review")),
    (Message("Get better"), _commands("practice", "archive", "solve", "define")),
    (Message("Together"), _commands("race", "coop", "challenge")),
    (
        Message("You and the server"),
        _commands("leaderboard", "stats", "champions", "remind", "privacy"),
    ),
    (Message("Moderators"), _commands("puzzles", "queue", "tournament", "dictionary")),
]


class Help(BaseCog):
    @anywhere
    @app_commands.command(extras=OPEN)
    @responds
    async def help(self, reply: Reply) -> None:
        """How to play, and every command"""
        shown = card(
            Message("How to play Doublets"),
            Message("Two new word puzzles every day."),
            footer=Message("Commands work in chat too: mention me, then name one."),
        )
        shown.fields += _SECTIONS
        play = [
            button(Message("Play {game}", game=game.noun), "today", name, style=PRIMARY)
            for name, game in GAMES.items()
        ]
        await reply.show(Screen(shown, [play]), public=isinstance(reply, ChatReply))
