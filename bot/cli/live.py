"""The life of the live process, from the token to a clean exit."""

import asyncio
import logging
import os
import signal
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from pathlib import Path

import aiohttp
import discord

from bot import interpreter
from bot.app import create_bot
from bot.cli.logs import start_logging
from bot.cli.monitoring import Monitoring
from bot.config import Settings
from bot.db.errors import DatabaseError, OutageError, PostgresError
from bot.db.events import ShardsLost, Standby
from bot.db.sqlite.sole_use import sole_use
from bot.errors import OperatorError
from cogs.framework.bot_base import BotBase
from cogs.framework.limits import gateway

log = logging.getLogger(__name__)

# Docker kills a container ten seconds after it asks it to stop.
LONGEST_STOP = 7
SECONDS_BETWEEN_STARTS = 5
_LONGEST_CLOSE = 30

CONNECTION_FAILURES = (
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
            "Discord rejected DISCORD_TOKEN. Reset it on the developer portal's Bot page, "
            "and put the new one in .env or the environment."
        ) from None
    except discord.PrivilegedIntentsRequired:
        raise OperatorError(
            "DOUBLETS_PREFIX needs the Message Content intent. "
            "Enable it on the developer portal's Bot page, or unset the prefix."
        ) from None
    except DatabaseError as error:
        raise OperatorError(f"Can't use the database {location}: {error}.") from None
    except CONNECTION_FAILURES as error:
        log.error("%s", why_unreachable(error))
        raise SystemExit(1) from None


def why_unreachable(error: Exception) -> str:
    cure = "Check this computer's internet connection, and try again."
    if isinstance(error, discord.HTTPException):
        cure = "Try again later."
    elif isinstance(error, aiohttp.ClientConnectorCertificateError):
        cure = (
            "Python doesn't trust the certificate. On macOS, open Install Certificates.command, in "
            "Python's folder under Applications. Elsewhere, check the clock and update the "
            "system's certificates (ca-certificates on Linux)."
        )
    return f"Couldn't connect to Discord: {str(error) or 'it did not answer'}. {cure}"


async def _serve(settings: Settings, token: str) -> None:
    """A bot that loses its shards gives way to a new one, which waits to take them back."""
    stopping = asyncio.Event()
    loop = asyncio.get_running_loop()
    if sys.platform == "win32":  # Its loop takes no handlers.
        for number in (signal.SIGINT, signal.SIGBREAK):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(_stop, stopping))
    else:
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, _stop, stopping)
    monitoring = Monitoring()
    async with monitoring.serving(settings):
        await _run_until_stopped(settings, token, stopping, monitoring)
    log.info("Stopped")


async def _run_until_stopped(
    settings: Settings, token: str, stopping: asyncio.Event, monitoring: Monitoring
) -> None:
    has_run = away = False
    while not stopping.is_set():
        try:
            if not await run_one_bot(settings, token, stopping, monitoring):
                break
            away = False
        except OutageError as error:
            log.warning("Lost the database while starting, and will start again: %s", error)
        except OperatorError as error:
            if not isinstance(error.__cause__, PostgresError):
                raise
            # At first it may be a wrong URL. Status 1, since it may also be a server that is late.
            if not has_run:
                log.error("%s", error)
                raise SystemExit(1) from None
            if not away:
                log.warning("This process can't take over, and will keep trying. %s", error)
            away = True
        has_run = True
        if not isinstance(settings.location, Path):
            monitoring.standby = Standby(reaches_database=False)
        with suppress(TimeoutError):
            await asyncio.wait_for(stopping.wait(), SECONDS_BETWEEN_STARTS)


async def run_one_bot(
    settings: Settings, token: str, stopping: asyncio.Event, monitoring: Monitoring
) -> bool:
    """True if another should follow it."""
    lost = asyncio.Event()
    async with _closed_in_time(lost), create_bot(settings) as bot:
        gateway.guard(bot)
        monitoring.bot = bot
        bot.runtime.db.listen(Standby, lambda state: setattr(monitoring, "standby", state))
        bot.runtime.db.listen(ShardsLost, lambda _: lost.set())
        running = asyncio.create_task(_start(bot, token))
        collecting = interpreter.keep_collections_short(bot.wait_until_ready)
        beside = (stopping.wait(), lost.wait(), collecting)
        tasks = [running, *map(asyncio.create_task, beside)]
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        if monitoring.standby:
            monitoring.standby = Standby(reaches_database=False)
        for task in tasks:
            task.cancel()
        # In Python 3.11, discord.py's wait_for swallows a cancel that comes with its result.
        while not (await asyncio.wait([running], timeout=1))[0]:
            running.cancel()
        with suppress(asyncio.CancelledError):
            return await running or lost.is_set()
    return lost.is_set()


async def _start(bot: BotBase, token: str) -> bool:
    """True if a ban kept it from starting, and is over."""
    await bot.rate_limiter.recall_ban()
    await bot.rate_limiter.wait_out_ban()
    try:
        await bot.start(token)
    except CONNECTION_FAILURES:
        if not bot.rate_limiter.banned:
            raise
        await bot.rate_limiter.wait_out_ban()
        return True
    return False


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

    timer = threading.Timer(LONGEST_STOP, leave)
    timer.daemon = True
    timer.start()
    stopping.set()
