"""Answering a command that was typed in chat.

A command's `extras["chat"]` says how it runs. OPEN runs at once. ANSWER does too, and its message
is deleted. PRIVATE waits behind a button for its author. Without one, it is slash only.
"""

from contextlib import suppress

import discord

from bot.core.results import names
from bot.db.errors import DatabaseError
from bot.errors import Refusal
from bot.i18n import Message, Phrase, Text, joined, labelled, layout
from cogs.framework.bot_base import BotBase
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import PRIMARY, Screen, button, custom_id
from cogs.framework.screens.text import name

OPEN, ANSWER, PRIVATE = ({"chat": mode} for mode in ("open", "answer", "private"))
# Translators: in chat, the bot's lines follow the person's name and a colon, so they start small.
JUST_FOR_YOU = Message("this is just for you.")
_LONGEST_CUSTOM_ID = 100


def check_author(reply: Reply, author: str) -> None:
    if int(author) != reply.user.id:
        raise Refusal("That button is someone else's. /help shows how to play.")


class ChatReply(Reply):
    """Chat has no private replies, so a private screen becomes a button that runs it again."""

    def __init__(self, bot: BotBase, message: discord.Message, member: discord.Member) -> None:
        super().__init__(bot, member, member, message.channel.id)
        self.message = message
        self.repeat = ""
        self.postscript: Phrase | None = None
        self.exposed = False
        """The message holds an answer and couldn't be deleted."""

    async def show(self, screen: Screen, *, public: bool = False) -> None:
        if public:
            await self._send(screen)
        else:
            await self.point_to_private(JUST_FOR_YOU)

    async def point_to_private(self, line: Text) -> None:
        if len(custom_id("chat", self.member.id, self.repeat)) > _LONGEST_CUSTOM_ID:
            raise Refusal("that's too long for a chat command. Use the slash command.")
        opener = button(Message("Open"), "chat", self.member.id, self.repeat, style=PRIMARY)
        await self.refuse(Screen(text=line, rows=[[opener]]))

    async def refuse(self, screen: Screen) -> None:
        screen.text = line = joined(" ", (screen.text, self.postscript))
        with suppress(*DatabaseError):  # The apology for an outage goes without a name.
            shown = await names.of_player(self.bot.runtime, self.as_member)
            screen.text = labelled(layout("**{name}**", name=name(shown)), line)
        await self._send(screen)

    async def _send(self, screen: Screen) -> None:
        granted = self.message.channel.permissions_for(self.guild.me)
        in_thread = isinstance(self.message.channel, discord.Thread)
        if not (granted.send_messages_in_threads if in_thread else granted.send_messages):
            return
        if screen.card and not (granted.embed_links and granted.attach_files):
            await self.point_to_private(Message("I can't show that in this channel."))
            return
        await self.message.channel.send(**screen.as_new(self.language, self.bot.tiles.emojis))
