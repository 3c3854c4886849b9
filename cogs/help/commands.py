"""How to play."""

from discord import app_commands

from bot.core.posting import languages
from bot.i18n import Message, Text
from cogs.chat.direct_screens import play_buttons
from cogs.framework.commands.base import BaseCog, action, is_moderator, responds
from cogs.framework.replies.chat_reply import OPEN, ChatReply
from cogs.framework.replies.contexts import anywhere, is_offered
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import Screen, card, panel_button
from cogs.help import screens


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
    async def explain(self, reply: Reply, page: str = "") -> None:
        moderates = reply.in_server and await is_moderator(self.runtime, reply.member)
        if page == "rules":
            shown = screens.rules(in_server=reply.in_server)
        elif page == "commands":
            shown = self._commands(reply, moderates)
        elif page == "language":
            shown = screens.languages(reply.daily_language)
        else:
            shown = screens.games(in_server=reply.in_server)
        if moderates and page != "rules":
            # Their only way in, if it is a role that makes them moderators.
            shown.rows.append([panel_button()])
        await reply.show(shown, public=isinstance(reply, ChatReply))

    def _commands(self, reply: Reply, moderates: bool) -> Screen:
        shown = card(
            screens.COMMANDS,
            Message("To play the daily that everyone shares, send me a DM.")
            if reply.in_server
            else Message("Here you play the shared daily, which is the same for everyone."),
            footer=_footer(reply),
        )
        in_a_server = screens.FOR_MODERATORS if moderates else screens.IN_A_SERVER
        for heading, positions in in_a_server if reply.in_server else screens.ELSEWHERE:
            names = sorted(positions, key=positions.__getitem__)
            if listed := [f"`/{name}`" for name in names if self._works(reply, name)]:
                shown.fields.append((heading, " ".join(listed)))
        return Screen(shown)

    @action("daily")
    async def choose_daily(self, reply: Reply, code: str) -> None:
        await languages.choose_daily(self.runtime, reply.user.id, code)
        await reply.show(Screen(text=screens.switched(code), rows=[play_buttons()]))

    def _works(self, reply: Reply, name: str) -> bool:
        command = self.bot.tree.get_command(name)
        return reply.in_server or (command is not None and is_offered(command, in_dm=reply.in_dm))
