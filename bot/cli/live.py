"""The life of the live process, from the token to a clean exit."""

import asyncio
import logging
import os
import signal
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from pathlib import Path

import aiohttp
import discord

from bot import interpreter
from bot.app import create_bot
from bot.cli.logs import start_logging
from bot.config import Settings
from bot.errors import OperatorError
from bot.storage.errors import DatabaseError, OutageError, PostgresError
from bot.storage.events import ShardsLost
from bot.storage.sqlite.sole_use import sole_use

log = logging.getLogger(__name__)

# Docker kills a container ten seconds after it asks it to stop.
_LONGEST_STOP = 7
_SECONDS_BETWEEN_STARTS = 5
_LONGEST_CLOSE = 30

_CONNECTION_FAILURES = (
    aiohttp.ClientError,
    discord.HTTPException,
    discord.GatewayNotFound,
    discord.ConnectionClosed,
)


def run_live(settings: Settings) -> None:
    token = settings.required_token()
    start_logging(settings.log_level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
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
    """A bot that loses its shards gives way to a new one, which waits to take them back."""
    stopping = asyncio.Event()
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows has Ctrl-C alone.
            asyncio.get_running_loop().add_signal_handler(signal_number, _stop, stopping)
    has_run = False
    while not stopping.is_set():
        try:
            if not await _run_until_shards_are_lost(settings, token, stopping):
                break
        except OutageError as error:
            log.warning("Lost the database while starting, and will start again: %s", error)
        except OperatorError as error:
            if not isinstance(error.__cause__, PostgresError):
                raise
            # At first it may be a wrong URL. Status 1, since it may also be a server that is late.
            if not has_run:
                log.error("%s", error)
                raise SystemExit(1) from None
        has_run = True
        with suppress(TimeoutError):
            await asyncio.wait_for(stopping.wait(), _SECONDS_BETWEEN_STARTS)
    log.info("Stopped")


async def _run_until_shards_are_lost(
    settings: Settings, token: str, stopping: asyncio.Event
) -> bool:
    """False if it ended for any other reason."""
    lost = asyncio.Event()
    async with _closed_in_time(lost), create_bot(settings) as bot:
        bot.runtime.db.listen(ShardsLost, lambda _: lost.set())
        running = asyncio.create_task(bot.start(token))
        collecting = interpreter.keep_collections_short(bot.wait_until_ready)
        beside = (stopping.wait(), lost.wait(), collecting)
        tasks = [running, *map(asyncio.create_task, beside)]
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in tasks:
            task.cancel()
        # In Python 3.11, discord.py's wait_for swallows a cancel that comes with its result.
        while not (await asyncio.wait([running], timeout=1))[0]:
            running.cancel()
        with suppress(asyncio.CancelledError):
            await running
    return lost.is_set()


@asynccontextmanager
async def _closed_in_time(lost: asyncio.Event) -> AsyncIterator[None]:
    """A process that hangs after losing its shards would pass for a standby, and not be one."""

    async def watch() -> None:
        await lost.wait()
        await asyncio.sleep(_LONGEST_CLOSE)
        waiting = [frame for task in asyncio.all_tasks() for frame in task.get_stack()]
        log.error("Exiting, as closing is stuck. Still waiting: %s", waiting)
        os._exit(1)

    watching = asyncio.create_task(watch())
    try:
        yield
    finally:
        watching.cancel()


def _stop(stopping: asyncio.Event) -> None:
    """A thread can't be interrupted, so a slow one is left behind. Every commit is on disk."""

    def leave() -> None:
        log.warning("Stopped without waiting for work that was still running")
        os._exit(0)

    timer = threading.Timer(_LONGEST_STOP, leave)
    timer.daemon = True
    timer.start()
    stopping.set()
