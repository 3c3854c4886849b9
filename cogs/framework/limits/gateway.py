"""Reading what Discord sends, so that no one event can end the process."""

import json
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord.gateway import DiscordWebSocket

log = logging.getLogger(__name__)

_SURROGATE = re.compile("[\ud800-\udfff]")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
# discord.py needs these of a voice channel, and one that is hidden from the bot may lack them.
_CHANNEL_DEFAULTS = {"bitrate": 0, "user_limit": 0}
_receive = DiscordWebSocket.received_message


def guard(bot: discord.Client) -> None:
    """discord.py has no hook for any of this. It would use orjson, which refuses half an emoji."""
    discord.utils._from_json = _read_json
    DiscordWebSocket.received_message = _receive_or_skip  # type: ignore[method-assign]
    parsers = bot._connection.parsers
    for event, parse in parsers.items():
        parsers[event] = partial(_parse_or_skip, bot, event, parse)


def _read_json(text: str) -> Any:
    """Half of a surrogate pair can't be stored, drawn or sent, so it becomes U+FFFD."""
    found = json.loads(text)
    if _ESCAPED_SURROGATE.search(text):
        return json.loads(_SURROGATE.sub("\ufffd", json.dumps(found, ensure_ascii=False)))
    return found


async def _receive_or_skip(socket: DiscordWebSocket, message: object) -> None:
    try:
        await _receive(socket, message)
    except (json.JSONDecodeError, UnicodeDecodeError, RecursionError) as error:
        log.error("Skipped an event that couldn't be decoded: %s", error)


def _parse_or_skip(
    bot: discord.Client, event: str, parse: Callable[[Any], None], data: Any
) -> None:
    try:
        if event == "GUILD_CREATE" and "channels" in data:
            data["channels"] = [_CHANNEL_DEFAULTS | each for each in data["channels"]]
        elif event in ("CHANNEL_CREATE", "CHANNEL_UPDATE"):
            data = _CHANNEL_DEFAULTS | data
        parse(data)
    except Exception:
        log.exception("Skipped a %s event that couldn't be read", event)
        if event == "GUILD_CREATE":
            _count_as_outage(bot, data)


def _count_as_outage(bot: discord.Client, data: Any) -> None:
    """A server that was only half read must not be served, nor its players lose by that."""
    with suppress(LookupError, TypeError, ValueError):
        if guild := bot.get_guild(int(data["id"])):
            guild.unavailable = True
            bot.dispatch("guild_unavailable", guild)
