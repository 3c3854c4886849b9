"""What the cogs can count on the bot having."""

from collections.abc import Awaitable, Callable
from typing import Any, Protocol

import discord
from discord.ext import commands

from bot.config import Settings
from bot.core.outbox.subjects import Subject
from bot.core.runtime import Runtime
from bot.core.servers.guilds import Guild
from bot.i18n import ENGLISH, Language, catalogues
from cogs.framework.limits.answers import Answers
from cogs.framework.limits.obstacles import Obstacles
from cogs.framework.limits.rate_limiter import RateLimiter
from cogs.framework.screens.tiles import TileSet


class Scheduling(Protocol):
    @property
    def is_busy(self) -> bool:
        """Whether any server is being served, or queued."""

    async def wake_and_wait(self, guild_id: int) -> None:
        """Do whatever is due in a server, so that a reply can tell of it."""

    async def attempt_if_free(self, server: discord.Guild, guild: Guild, subject: Subject) -> bool:
        """Try once what isn't in the outbox, raising any failure. False if the server is busy."""


class BotBase(commands.AutoShardedBot, commands.Bot):
    settings: Settings
    runtime: Runtime
    language: Language = ENGLISH
    """What is spoken where no translation applies."""
    answers: Answers
    rate_limiter: RateLimiter
    obstacles: Obstacles
    tiles: TileSet
    scheduler: Scheduling
    actions: dict[str, Callable[..., Awaitable[Any]]]
    """Button and form handlers, by the first part of their custom id."""
    time_answer: Callable[[float], None] | None = None
    """Told how many seconds each answer took."""

    def language_called(self, code: str | None) -> Language:
        found = catalogues.language(code)
        return self.language if found is ENGLISH else found

    def public_language(self, guild_id: int) -> Language:
        return self.language_called(self.runtime.server_languages.get(guild_id))

    def private_language(self, interaction: discord.Interaction[Any]) -> Language:
        """The server's if it has set one, or else that of the person's Discord app."""
        chosen = self.runtime.server_languages.get(interaction.guild_id or 0)
        return self.language_called(chosen or catalogues.code_for(interaction.locale.value))
