"""Where a command may be used, and where a person is using it."""

from typing import TypeVar

import discord
from discord import app_commands

Command = TypeVar("Command")


def anywhere(command: Command) -> Command:
    """Offer a command or a whole group outside servers too. The rest are for servers only."""
    contexts = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    return app_commands.allowed_installs(guilds=True, users=True)(contexts(command))


def also_in_dms(command: Command) -> Command:
    """Offer a command in servers and in DMs with the bot, where it can write to the person."""
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)(command)


def member_acting(interaction: discord.Interaction) -> discord.Member | None:
    """None in private chats, and in a server where only the person has installed the app."""
    brought_along = interaction.is_user_integration() and not interaction.is_guild_integration()
    if brought_along and not interaction.client.get_guild(interaction.guild_id or 0):
        return None
    return interaction.user if isinstance(interaction.user, discord.Member) else None
