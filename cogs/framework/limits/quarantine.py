"""Noticing from a refused DM that Discord has quarantined the bot."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.core.outbox import quarantine
from bot.core.runtime import Runtime
from bot.errors import Refusal
from bot.i18n import Message

log = logging.getLogger(__name__)

_QUARANTINED = 20026


class Quarantined(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("Discord has stopped me from sending DMs."))


@asynccontextmanager
async def watching(runtime: Runtime) -> AsyncIterator[None]:
    """Around any DM, even an answer to one."""
    try:
        yield
    except discord.HTTPException as error:
        if error.code != _QUARANTINED:
            raise
        if await quarantine.begin(runtime):
            log.warning(quarantine.ADVICE)
        raise Quarantined from error


@asynccontextmanager
async def unless_stopped(runtime: Runtime) -> AsyncIterator[None]:
    """Around a DM that the bot starts."""
    if await quarantine.holds(runtime):
        raise Quarantined
    async with watching(runtime):
        yield
