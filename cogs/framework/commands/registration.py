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


def wanted(bot: BotBase) -> list[dict[str, Any]]:
    """The tree's commands, not yet translated."""
    ours = translator.as_written(bot.tree)
    if bot.application and bot.application.user_integration_config:
        return ours
    return [*map(_without_user_install, ours)]


def _route(bot: BotBase, method: str) -> Route:
    path = "/applications/{application_id}/commands"
    return Route(method, path, application_id=bot.application_id)


async def fetch(bot: BotBase) -> list[dict[str, Any]]:
    registered: list[dict[str, Any]] = await bot.http.request(
        _route(bot, "GET"), params={"with_localizations": "true"}
    )
    return registered


def names(commands: list[dict[str, Any]]) -> set[str]:
    return {each["name"] for each in commands if each["type"] in _OUR_TYPES}


async def sync(bot: BotBase, ours: list[dict[str, Any]], registered: list[dict[str, Any]]) -> None:
    """Translates `ours` in place, and sends them."""
    translator.translate(ours)
    # Turning on Activities adds a command that Discord won't let a sync leave out.
    others = [
        {key: value for key, value in each.items() if key not in _SET_BY_DISCORD}
        for each in registered
        if each["type"] not in _OUR_TYPES
    ]
    await bot.http.request(_route(bot, "PUT"), json=ours + others)


async def _sync_if_changed(bot: BotBase) -> None:
    ours = wanted(bot)
    digest, registered = _digest(bot, ours), await fetch(bot)
    last_synced = await bot.runtime.db.read(lambda db: metadata.recall(db, "commands"))
    if digest == last_synced and names(registered) == names(ours):
        return
    await sync(bot, ours, registered)
    await bot.runtime.db.write(lambda db: metadata.remember(db, "commands", digest))
    log.info("Registered %s commands with Discord", len(ours))
