"""Sharing a command group between cogs."""

from typing import ClassVar

from discord import app_commands

from cogs.framework.commands.base import BaseCog


class Subcommands(BaseCog):
    """A cog whose commands go under a group that another cog declares. These load last."""

    group_name: ClassVar[str]

    async def cog_load(self) -> None:
        group = self.bot.tree.get_command(self.group_name)
        if isinstance(group, app_commands.Group):
            for command in self.get_app_commands():
                group.add_command(command)
