"""/puzzles panel."""

import asyncio

from discord import app_commands

from cogs.framework.commands.base import action, moderators, responds
from cogs.framework.commands.subcommands import Subcommands
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import HOME
from cogs.panel import parts, screens


class Panel(Subcommands):
    group_name = "puzzles"

    @app_commands.command()
    @responds
    @moderators
    async def panel(self, reply: Reply) -> None:
        """See what is waiting, and change anything"""
        await self.show_home(reply)

    @action(HOME)
    @moderators
    async def show_home(self, reply: Reply) -> None:
        await reply.go_to(screens.home(await asyncio.gather(*parts.summary(reply))))
