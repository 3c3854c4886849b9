"""What the cogs can count on the bot having."""

from collections.abc import Awaitable, Callable
from typing import Any, Protocol

from discord.ext import commands

from bot.config import Settings
from bot.i18n import ENGLISH, Language
from bot.runtime.runtime import Runtime
from cogs.framework.brake import Brake
from cogs.framework.obstacles import Obstacles


class Scheduling(Protocol):
    @property
    def is_busy(self) -> bool:
        """Whether any server is being served, or waiting its turn."""

    async def wake_and_wait(self, guild_id: int) -> None:
        """Do whatever is due in a server, so that a reply can tell of it."""


class BotBase(commands.AutoShardedBot, commands.Bot):
    settings: Settings
    runtime: Runtime
    language: Language = ENGLISH
    brake: Brake
    obstacles: Obstacles
    scheduler: Scheduling
    actions: dict[str, Callable[..., Awaitable[Any]]]
    """Button and form handlers, by the first part of their custom id."""
    time_answer: Callable[[float], None] | None = None
    """Told how many seconds each answer took."""
