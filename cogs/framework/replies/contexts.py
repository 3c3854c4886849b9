"""Where a command may be used, and where a person is using it."""

from typing import Any, TypeVar

import discord
from discord import app_commands

Command = TypeVar("Command")


def anywhere(command: Command) -> Command:
    """Offer a command or a whole group outside servers too. The rest are for servers only."""
    contexts = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    return app_commands.allowed_installs(guilds=True, users=True)(contexts(command))


def is_offered(
    command: app_commands.Command[Any, ..., Any] | app_commands.Group, *, in_dm: bool
) -> bool:
    """Whether it is offered outside servers: in the bot's DM, or else wherever it is installed."""
    contexts = (command.root_parent or command).allowed_contexts
    return contexts is not None and (contexts.dm_channel if in_dm else contexts.private_channel)


def member_acting(interaction: discord.Interaction) -> discord.Member | None:
    """None in private chats, and in a server where only the person has installed the app."""
    # Anyone may press a button that someone else's install has posted.
    brought_along = interaction.is_user_integration() or interaction.message is not None
    has_bot = interaction.client.get_guild(interaction.guild_id or 0)
    if brought_along and not has_bot and not interaction.is_guild_integration():
        return None
    return interaction.user if isinstance(interaction.user, discord.Member) else None
