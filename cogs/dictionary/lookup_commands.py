"""/solve and /define."""

from discord import app_commands

from bot.features.dictionary import lookup
from cogs.dictionary import lookup as screens
from cogs.framework.commands.base import BaseCog, responds
from cogs.framework.replies.chat_reply import PRIVATE
from cogs.framework.replies.places import anywhere
from cogs.framework.replies.reply import Reply
from cogs.play.board_cog import Word


class Lookup(BaseCog):
    @app_commands.command(extras=PRIVATE)
    @app_commands.describe(start="The first word", end="The last word")
    @responds
    async def solve(self, reply: Reply, start: Word, end: Word) -> None:
        """Find a shortest ladder between two words"""
        await reply.show(
            screens.solution(await lookup.solve(self.runtime, reply.as_member, start, end))
        )

    @anywhere
    @app_commands.command(extras=PRIVATE)
    @app_commands.describe(word="The word to look up")
    @responds
    async def define(self, reply: Reply, word: Word) -> None:
        """See whether a word is accepted, and what it means"""
        await reply.show(screens.definition(await lookup.define(self.runtime, reply.player, word)))
