"""The world table's commands."""

from discord import app_commands

from bot.features.world import world_table
from cogs.framework.commands.base import action, responds
from cogs.framework.commands.subcommands import Subcommands
from cogs.framework.replies.chat_reply import PRIVATE
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import Screen
from cogs.world import screens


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
