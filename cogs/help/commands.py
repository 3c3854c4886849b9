"""How to play."""

from discord import app_commands

from bot.core.posting import languages
from bot.i18n import Message, Text, joined
from bot.puzzles.games import GAMES
from cogs.chat.direct_screens import play_buttons
from cogs.framework.commands.base import BaseCog, action, responds
from cogs.framework.replies.chat_reply import OPEN, ChatReply
from cogs.framework.replies.places import anywhere, is_offered
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import Screen, card
from cogs.games import VIEWS
from cogs.help import languages as screens

_RULES: list[tuple[Text, Text]] = [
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
_TOURNAMENTS = (
    Message("Tournaments"),
    Message(
        "When one is on, just play the dailies. `/leaderboard` has its table, "
        "and if there are teams, your role puts you in one."
    ),
)
_TODAY = (Message("Today"), (*GAMES, "hint", "review"))
_GET_BETTER = (Message("Get better"), ("practice", "archive", "solve", "define"))
_STANDINGS = ("leaderboard", "stats", "champions", "remind", "privacy")
_IN_A_SERVER = [
    _TODAY,
    _GET_BETTER,
    (Message("Together"), ("race", "coop", "challenge")),
    (Message("You and the server"), _STANDINGS),
    (Message("Moderators"), ("puzzles", "queue", "tournament", "dictionary")),
]
_ELSEWHERE = [_TODAY, _GET_BETTER, (Message("You and the world"), _STANDINGS)]


def _footer(reply: Reply) -> Text:
    if reply.in_server:
        return Message("Commands work in chat too: mention me, then name one.")
    if reply.in_dm:
        return Message("Here you can just send your answer, or a command's name.")
    return Message("Only you see your board. When you finish, Share shows this chat your result.")


class Help(BaseCog):
    @anywhere
    @app_commands.command(extras=OPEN)
    @responds
    async def help(self, reply: Reply) -> None:
        """How to play, and every command"""
        await self.explain(reply)

    @action("help")
    async def explain(self, reply: Reply) -> None:
        shown = card(
            Message("How to play Doublets"),
            Message("Two new word puzzles every day."),
            Message("To play the daily that everyone shares, send me a DM.")
            if reply.in_server
            else Message("Here you play the shared daily, which is the same for everyone."),
            footer=_footer(reply),
        )
        shown.fields += [*_RULES, _TOURNAMENTS] if reply.in_server else _RULES
        for heading, names in _IN_A_SERVER if reply.in_server else _ELSEWHERE:
            listed = (f"`/{name}`" for name in names if self._works(reply, name))
            shown.fields.append((heading, " ".join(listed)))
        rows = [play_buttons()]
        if not reply.in_server:
            shown.fields.append(screens.explanation(reply.daily_language))
            rows += screens.switches(reply.daily_language)
        await reply.show(Screen(shown, rows), public=isinstance(reply, ChatReply))

    @action("daily")
    async def choose_daily(self, reply: Reply, code: str) -> None:
        await languages.choose_daily(self.runtime, reply.user.id, code)
        await reply.show(Screen(text=screens.switched(code), rows=[play_buttons()]))

    def _works(self, reply: Reply, name: str) -> bool:
        command = self.bot.tree.get_command(name)
        return reply.in_server or (command is not None and is_offered(command, in_dm=reply.in_dm))
