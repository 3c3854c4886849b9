"""The base of every cog that opens private boards."""

from discord import app_commands

from bot.core.play import access, playing
from bot.core.play.position import PlayContext, Position
from cogs.framework.commands.base import BaseCog
from cogs.framework.replies.reply import Reply
from cogs.play import boards

Word = app_commands.Range[str, 1, 40]


class BoardCog(BaseCog):
    async def context(self, reply: Reply, puzzle_id: str) -> PlayContext:
        return await access.context_for(self.runtime, reply.player, int(puzzle_id))

    def lookup(self, reply: Reply, puzzle_id: str) -> access.Lookup:
        return access.by_id(reply.player, int(puzzle_id), self.runtime.now())

    async def open_board(self, reply: Reply, puzzle_id: str) -> None:
        position = await playing.look(self.runtime, await self.context(reply, puzzle_id))
        await reply.follow(position.context)
        await reply.show(boards.board(position))

    async def redraw(self, reply: Reply, position: Position) -> None:
        await reply.follow(position.context)
        await reply.update(boards.board(position))
