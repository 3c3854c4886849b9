"""Telling Discord which commands the bot has."""

import asyncio
import hashlib
import json
import logging
from typing import Any

import discord
from discord.app_commands import AppCommandContext, AppInstallationType
from discord.http import Route

from bot.db import metadata
from bot.i18n import catalogues
from cogs.framework.bot_base import BotBase
from cogs.framework.commands import translator
from cogs.framework.limits.rate_limiter import impatient

log = logging.getLogger(__name__)

FIRST_RETRY, _LONGEST_RETRY = 30, 3600
_SECONDS_FOR_ONE_ATTEMPT = 20
_OUR_TYPES = {kind.value for kind in discord.AppCommandType}
_SET_BY_DISCORD = {"application_id", "version"}


async def register(bot: BotBase) -> bool:
    """Whether it worked. The commands that Discord already has work either way."""
    try:
        with impatient():
            async with asyncio.timeout(_SECONDS_FOR_ONE_ATTEMPT):
                await _sync_if_changed(bot)
    except Exception as error:
        log.error("Couldn't register the commands, and will try again: %r", error)
        return False
    return True


async def keep_trying(bot: BotBase) -> None:
    wait = FIRST_RETRY
    await asyncio.sleep(wait)
    while not await register(bot):
        wait = min(2 * wait, _LONGEST_RETRY)
        await asyncio.sleep(wait)


def _without_user_install(command: dict[str, Any]) -> dict[str, Any]:
    """Discord lets a command name only the kinds of install that the portal has turned on."""
    contexts = [each for each in command["contexts"] if each != AppCommandContext.PRIVATE_CHANNEL]
    return {**command, "integration_types": [AppInstallationType.GUILD], "contexts": contexts}


def _digest(bot: BotBase, commands: list[dict[str, Any]]) -> str:
    """Of the catalogues' bytes, so that a start with nothing new parses none of them."""
    digest = hashlib.sha256(json.dumps([bot.application_id, commands]).encode())
    for code in catalogues.codes()[1:]:
        digest.update(catalogues.path_of(code).read_bytes())
    return digest.hexdigest()


async def _sync_if_changed(bot: BotBase) -> None:
    ours = translator.as_written(bot.tree)
    if not (bot.application and bot.application.user_integration_config):
        ours = [*map(_without_user_install, ours)]
    digest = _digest(bot, ours)
    path, application = "/applications/{application_id}/commands", bot.application_id
    registered: list[dict[str, Any]] = await bot.http.request(
        Route("GET", path, application_id=application), params={"with_localizations": "true"}
    )
    names = {each["name"] for each in registered if each["type"] in _OUR_TYPES}
    last_synced = await bot.runtime.db.read(lambda db: metadata.recall(db, "commands"))
    if digest == last_synced and names == {each["name"] for each in ours}:
        return
    translator.translate(ours)
    # Turning on Activities adds a command that Discord won't let a sync leave out.
    others = [
        {key: value for key, value in each.items() if key not in _SET_BY_DISCORD}
        for each in registered
        if each["type"] not in _OUR_TYPES
    ]
    await bot.http.request(Route("PUT", path, application_id=application), json=ours + others)
    await bot.runtime.db.write(lambda db: metadata.remember(db, "commands", digest))
    log.info("Registered %s commands with Discord", len(ours))
