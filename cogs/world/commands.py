"""The world table's commands."""

from typing import Literal

from discord import app_commands

from bot.core.posting import languages, shared
from bot.features.world import world_table
from cogs.framework.bot_base import BotBase
from cogs.framework.commands.base import BaseCog, action, responds
from cogs.framework.commands.choices import GameOrBoth
from cogs.framework.commands.subcommands import Subcommands
from cogs.framework.replies.chat_reply import OPEN, PRIVATE
from cogs.framework.replies.contexts import anywhere
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import Screen
from cogs.results.commands import offer_periods, show_leaderboard
from cogs.world import screens


class WorldLeaderboard(BaseCog):
    """Its /leaderboard replaces core's, as a command's options are fixed where it is declared."""

    def __init__(self, bot: BotBase) -> None:
        super().__init__(bot)
        offer_periods(self.leaderboard)

    @anywhere
    @app_commands.command(extras=OPEN)
    @app_commands.describe(
        game="Both, unless you pick one",
        period="This month by default",
        scope="This server, or everyone who plays the shared daily",
    )
    @responds
    async def leaderboard(
        self,
        reply: Reply,
        game: GameOrBoth = "both",
        period: str = "month",
        scope: Literal["server", "world"] | None = None,
    ) -> None:
        """See who is ahead"""
        if scope == "world" or not (scope or reply.in_server):
            await reply.show(await self._world_table(reply, game, period, 0))
        else:
            await show_leaderboard(reply, game, period)

    @action("world", pages=True)
    async def show_world_page(
        self, reply: Reply, game: str, period: str, page: str, *_: str
    ) -> None:
        await reply.update(await self._world_table(reply, game, period, int(page)))

    async def _world_table(self, reply: Reply, game: str, period: str, page: int) -> Screen:
        language = reply.daily_language
        if reply.in_server:
            language = await languages.of_server(self.runtime, reply.guild.id)
        day = await shared.today(self.runtime, language)
        chosen = None if game == "both" else game
        viewer = (reply.player, reply.account_name)
        return screens.world_table(
            await world_table.table(
                self.runtime, *viewer, day, game=chosen, period=period, page=page
            )
        )


class WorldName(Subcommands):
    group_name = "privacy"

    @app_commands.command(name="world", extras=PRIVATE)
    @app_commands.describe(shown="False takes your name off again")
    @responds
    async def name_in_world(self, reply: Reply, shown: bool = True) -> None:
        """Show your Discord name in the world table, where anyone can see it"""
        await reply.show(await self._set_named(reply, shown))

    @action("leaveworld")
    async def leave_world(self, reply: Reply) -> None:
        await reply.update(await self._set_named(reply, False))

    async def _set_named(self, reply: Reply, named: bool) -> Screen:
        await world_table.set_named(self.runtime, reply.user.id, reply.account_name, named=named)
        return screens.choice(reply.account_name, named=named)
