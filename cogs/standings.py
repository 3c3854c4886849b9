"""Leaderboards."""

from typing import Literal

from discord import app_commands

from bot.services import standings
from bot.services.standings import Leaderboard, Period
from cogs.base import Topic, action, responds
from cogs.chat import OPEN
from cogs.replies import Reply
from cogs.ui import tables


class Standings(Topic):
    @app_commands.command(extras=OPEN)
    @app_commands.describe(game="Both, unless you pick one", period="This month by default")
    @responds
    async def leaderboard(
        self,
        reply: Reply,
        game: Literal["both", "ladder", "shift"] = "both",
        period: Period = "month",
    ) -> None:
        """See who is ahead"""
        table = await self._table(reply, game, period, 0)
        await reply.show(tables.leaderboard(table, reply.member.id), public=not table.viewer_hidden)

    @action("ranks")
    async def turn_page(
        self, reply: Reply, game: str, period: str, page: str, owner: str = "0", *_: str
    ) -> None:
        table = await self._table(reply, game, period, int(page))
        screen = tables.leaderboard(table, reply.member.id)
        # Anyone else gets a copy of their own, with their own row at the foot.
        in_place = int(owner) == reply.member.id and not table.viewer_hidden
        await (reply.update(screen) if in_place else reply.show(screen))

    async def _table(self, reply: Reply, game: str, period: str, page: int) -> Leaderboard:
        chosen = None if game == "both" else game
        return await standings.leaderboard(self.core, reply.player, chosen, period, page)
