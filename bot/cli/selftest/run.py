"""The order of the checks, and the life of the process that runs them."""

import asyncio
import logging
import signal
import sys
import warnings
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import discord

from bot.cli.selftest import commands, connection, posts, presses, private, tiles
from bot.cli.selftest.bot_stopped import bot_stopped
from bot.cli.selftest.cleanup import cleanup
from bot.cli.selftest.client import Client
from bot.cli.selftest.report import NotTried, Report, describe
from bot.cli.selftest.trial import Trial
from bot.config import Settings, load_settings
from bot.errors import OperatorError

SECONDS_FOR_A_CHECK = 30
_INTERRUPTED = 130
_TEXT_CHANNELS = (discord.ChannelType.text.value, discord.ChannelType.news.value)
# One after another, so that the post with the operator's buttons is the channel's last.
_FIRST = (
    *(connection.hidden_channels, posts.history, posts.nonce_at_once, posts.edit),
    *(commands.commands, posts.picture, tiles.tile, posts.largest_board),
)
_CHECKS = (
    *("logins_left", "login", *(each.__name__ for each in _FIRST), "tile_speed"),
    *("private_thread", "dm", *presses.CHECKS, "nonce_after_a_minute", "via_header"),
)


def run(channel_id: int, as_json: bool) -> int:
    """The exit status."""
    # Logs, warnings and tracebacks hold ids and paths, and would be pasted with the report.
    logging.disable()
    warnings.simplefilter("ignore")
    try:
        settings = load_settings()
        token = settings.required_token()
        with bot_stopped(settings.location), TemporaryDirectory() as scratch:
            return asyncio.run(_run(settings, Path(scratch), token, channel_id, Report(as_json)))
    except (OperatorError, BrokenPipeError):
        raise
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as error:
        print(describe(error), file=sys.stderr)
        return 1


async def _run(
    settings: Settings, scratch: Path, token: str, channel_id: int, report: Report
) -> int:
    async with Client(settings, scratch) as bot:
        try:
            async with asyncio.timeout(SECONDS_FOR_A_CHECK):
                trial = await _begin(bot, token, channel_id)
        except OperatorError:
            raise
        except Exception as error:
            report.add("login", error)
            _skip_the_rest(report, "it needs the login.")
            return report.conclude()
        checking = asyncio.create_task(_check_all(trial, report))
        _stop_on_signals(checking)
        await asyncio.wait([checking])
        # Before anything is printed, since the terminal may be gone.
        cleaned = await _outcome(cleanup(trial), seconds=None)
        if not checking.cancelled():
            checking.result()
        _skip_the_rest(report, "the self-test was interrupted.")
        report.add("cleanup", cleaned)
        return _INTERRUPTED if checking.cancelled() else report.conclude()


async def _begin(bot: Client, token: str, channel_id: int) -> Trial:
    try:
        await bot.login(token)
    except discord.LoginFailure:
        raise OperatorError(
            "Discord rejected DISCORD_TOKEN. Reset it on the developer portal's Bot page."
        ) from None
    try:
        channel = dict(await bot.http.get_channel(channel_id))
    except discord.NotFound:
        raise OperatorError(
            "No channel has that id. Copy the channel's, not the server's."
        ) from None
    except discord.Forbidden:
        raise OperatorError(
            "The bot can't see that channel. Invite it to the server, and give it View Channel."
        ) from None
    if channel["type"] not in _TEXT_CHANNELS:
        raise OperatorError("--channel must be a server's text channel, and not a thread.")
    return Trial(bot, int(str(channel["guild_id"])), channel_id, bot.runtime.now())


def _stop_on_signals(checking: asyncio.Task[None]) -> None:
    """A second Ctrl-C doesn't cut the cleaning short. Windows has no `add_signal_handler`."""
    loop = asyncio.get_running_loop()

    def stop(*_: object) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(checking.cancel)

    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if number := getattr(signal, name, None):
            signal.signal(number, stop)


def _skip_the_rest(report: Report, why: str) -> None:
    for name in _CHECKS:
        if name not in report.checks:
            report.add(name, NotTried(why))


async def _outcome(check: Awaitable[str], seconds: float | None) -> str | Exception:
    try:
        async with asyncio.timeout(seconds):
            return await check
    except Exception as error:
        return error


async def _check_all(trial: Trial, report: Report) -> None:
    limit, pressing = SECONDS_FOR_A_CHECK, presses.Presses(trial)

    async def check(one: Callable[[Trial], Awaitable[str]]) -> None:
        report.add(one.__name__, await _outcome(one(trial), limit))

    async def with_the_operator() -> None:
        await check(tiles.tile_speed)
        operator = await pressing.operator()
        for one in (private.private_thread, private.dm):
            report.add(one.__name__, await _outcome(one(trial, operator), limit))

    left = await _outcome(connection.logins_left(trial), limit)
    if isinstance(login := await _outcome(connection.login(trial), limit), OperatorError):
        raise login
    report.add("logins_left", left)
    report.add("login", login)
    async with asyncio.TaskGroup() as beside:
        late = beside.create_task(
            _outcome(posts.nonce_after_a_minute(trial), posts.NONCE_WAIT + limit)
        )
        for one in _FIRST:
            await check(one)
        await asyncio.wait([*map(beside.create_task, (pressing.wait(limit), with_the_operator()))])
        for name in presses.CHECKS:
            report.add(name, await _outcome(pressing.outcome(name), limit))
        report.add("nonce_after_a_minute", await late)
    await check(connection.via_header)
