"""The base of every cog that opens private boards."""

from discord import app_commands

from bot.services.play import playing
from bot.services.play.playing import Position, Seat
from bot.storage.tables import matches
from cogs.framework.base import Topic
from cogs.framework.replies import Reply
from cogs.ui import boards

Word = app_commands.Range[str, 1, 40]


class BoardTopic(Topic):
    async def seat(self, reply: Reply, puzzle_id: str) -> Seat:
        return await playing.seat_at(self.core, reply.player, int(puzzle_id))

    async def open_board(self, reply: Reply, puzzle_id: str) -> None:
        position = await playing.look(self.core, await self.seat(reply, puzzle_id))
        await reply.show(boards.board(position))

    async def redraw(self, reply: Reply, position: Position) -> None:
        self.publish_progress(position.seat)
        await reply.update(boards.board(position))

    def publish_progress(self, seat: Seat) -> None:
        if seat.puzzle.kind in matches.KINDS:
            self.bot.scheduler.wake(seat.puzzle.guild_id)
