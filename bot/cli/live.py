"""The life of the live process, from the token to a clean exit."""

import asyncio
import logging
import os
import signal
import threading
from contextlib import nullcontext, suppress
from pathlib import Path

import aiohttp
import discord

from bot import interpreter
from bot.app import create_bot
from bot.config import Settings
from bot.errors import OperatorError
from bot.storage.errors import DatabaseError
from bot.storage.sqlite.sole_use import sole_use

log = logging.getLogger(__name__)

# Docker kills a container ten seconds after it asks it to stop.
_LONGEST_STOP = 7

_CONNECTION_FAILURES = (
    aiohttp.ClientError,
    discord.HTTPException,
    discord.GatewayNotFound,
    discord.ConnectionClosed,
)


def run_live(settings: Settings) -> None:
    token = settings.required_token()
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # discord.py stays at warnings: its debug log holds interaction tokens and players' answers.
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(settings.log_level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # It warns of a missing Message Content intent, which mentions don't need.
    logging.getLogger("discord.ext.commands.bot").setLevel(logging.ERROR)
    interpreter.tune()
    location = settings.location
    # PostgreSQL has a lock for each shard.
    lock = sole_use(location) if isinstance(location, Path) else nullcontext()
    try:
        with lock, suppress(KeyboardInterrupt):
            asyncio.run(_serve(settings, token))
    except discord.LoginFailure:
        raise OperatorError(
            "Discord rejected DISCORD_TOKEN. Reset it on the developer portal's Bot page."
        ) from None
    except discord.PrivilegedIntentsRequired:
        raise OperatorError(
            "DOUBLETS_PREFIX needs the Message Content intent. "
            "Enable it on the developer portal's Bot page, or unset the prefix."
        ) from None
    except DatabaseError as error:
        raise OperatorError(f"Can't use the database {location}: {error}.") from None
    except _CONNECTION_FAILURES as error:
        log.error("Couldn't connect to Discord: %s", error)
        raise SystemExit(1) from None


async def _serve(settings: Settings, token: str) -> None:
    async with create_bot(settings) as bot:
        running = asyncio.create_task(bot.start(token))
        collecting = asyncio.create_task(interpreter.keep_collections_short(bot.wait_until_ready))
        running.add_done_callback(lambda _: collecting.cancel())
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):  # Windows has Ctrl-C alone.
                asyncio.get_running_loop().add_signal_handler(signal_number, _stop, running)
        with suppress(asyncio.CancelledError):
            await running
    log.info("Stopped")


def _stop(running: asyncio.Task[None]) -> None:
    """A thread can't be interrupted, so a slow one is left behind. Every commit is on disk."""

    def leave() -> None:
        log.warning("Stopped without waiting for work that was still running")
        os._exit(0)

    timer = threading.Timer(_LONGEST_STOP, leave)
    timer.daemon = True
    timer.start()
    running.cancel()
