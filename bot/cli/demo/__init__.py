"""`doublets demo`: a simulated server in the browser."""

import asyncio
import signal
import webbrowser
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic

import discord
from discord.ext import commands
from simcord import SetupError
from simcord.preview import Preview

from bot.app import create_bot
from bot.cli.demo import history, tiles
from bot.cli.demo.places import FOLLOWER, NEWCOMER, Place, Places
from bot.cli.demo.simulation import Simulation, simulate
from bot.config import Settings
from bot.db.sqlite.session import Writer
from bot.errors import OperatorError
from bot.i18n import Language, Message, catalogues
from cogs.framework.replies.contexts import anywhere

# Translators: the demo's nine players, from Alice in Wonderland, with commas between them.
_CAST = Message(
    "Alice, Hatter, Dodo, Duchess, Gryphon, March Hare, Dormouse, Cheshire Cat, White Rabbit"
)
_PLAYABLE = 3
_GUIDE = """Doublets is running in a simulated server: {url}

  Press Play on the daily post, or type / for the commands.
  The post fills up as the other members play, once a minute.
  "Viewing as" switches between the players and the moderator.
  As the moderator, open /puzzles panel, or /goto New Server and set it up.
  /goto also visits Night Owls, a server on the shared daily, or your DM with the bot.
  Begin a puzzle in one of those two, and finish it in the other.
  /nextday moves to tomorrow, and /restart restarts the bot.

Ctrl-C stops the demo and discards its database."""
TICK_SECONDS = 0.25

Step = Callable[[Simulation], Awaitable[None]]


def run_demo(port: int | None, open_browser: bool, set_up: bool, code: str | None) -> None:
    # The database is discarded, so the history's thousands of commits needn't wait for the disk.
    Writer.pragmas = (*Writer.pragmas, "synchronous = OFF")
    with TemporaryDirectory(prefix="doublets-demo-") as folder, suppress(KeyboardInterrupt):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        asyncio.run(_demo(Path(folder) / "demo.db", port, open_browser, set_up, code))


def _demo_bot(
    database: Path, steps: "asyncio.Queue[Step | None]", places: Places, language: Language
) -> commands.Bot:
    """Only code outside the bot may move SimCord's clock, so these commands just ask."""
    # The defaults alone, as .env may name the real bot's database.
    bot = create_bot(Settings.model_construct(database=database))

    @anywhere
    @bot.tree.command(
        description=Message("Demo only: visit another server, or your DM with the bot").render(
            language
        )
    )
    async def goto(interaction: discord.Interaction, place: Place) -> None:
        await interaction.response.send_message(
            Message("On your way…").render(language), ephemeral=True
        )
        steps.put_nowait(partial(places.go, place, interaction.user.id))

    @anywhere
    @bot.tree.command(
        description=Message("Demo only: move the clock to the next daily post").render(language)
    )
    async def nextday(interaction: discord.Interaction) -> None:
        await interaction.response.send_message(
            Message("On to tomorrow…").render(language), ephemeral=True
        )
        steps.put_nowait(Simulation.next_day)

    @anywhere
    @bot.tree.command(
        description=Message("Demo only: restart the bot on the same database").render(language)
    )
    async def restart(interaction: discord.Interaction) -> None:
        await interaction.response.send_message(
            Message("Restarting…").render(language), ephemeral=True
        )
        steps.put_nowait(Simulation.restart)

    return bot


async def _demo(
    database: Path, port: int | None, open_browser: bool, set_up: bool, code: str | None
) -> None:
    steps: asyncio.Queue[Step | None] = asyncio.Queue()
    noon = datetime.now(UTC).replace(hour=12, minute=0) - timedelta(history.DAYS * set_up)
    serving = (each.value for each in discord.Locale if catalogues.code_for(each.value) == code)
    locale = next(serving, "en-US")
    places, language = Places(), catalogues.language(code)
    async with simulate(lambda: _demo_bot(database, steps, places, language), at=noon) as server:
        env, assets = server.env, await tiles.uploaded(server)
        teams = cycle([server.guild.create_role(name.render(language)) for name in history.TEAMS])
        names = _CAST.render(language).split(", ")
        players = [server.add_player(name, next(teams)) for name in names[:_PLAYABLE]]
        follower = await server.second_server(FOLLOWER, "night-owls")
        newcomer = await server.second_server(NEWCOMER, "general")
        await follower.moderator.slash(follower.channel, "puzzles settings", source="shared")
        if code:
            for each in (server, follower, newcomer):
                await each.moderator.slash(each.channel, "puzzles settings", language=code)
            server.speak(locale)
        for each in (server, newcomer):
            await each.invite_the_bot()
        for each in (follower, newcomer):
            places.add(each, [*(each.guild.add_member(p.user) for p in players), each.moderator])
        for each in (server, follower, newcomer):
            await history.introduce(each, players)
        company = None
        if set_up:
            await server.moderator.slash(server.channel, "puzzles setup", channel=server.channel)
            regulars = [server.add_player(name, next(teams)) for name in names[_PLAYABLE:]]
            await history.live_through(server, [*players, *regulars], follower, language, Random())
            company = history.Regulars(server, regulars, Random())
            await company.play_if_due()
        viewers = [*players, server.moderator]
        places.add(server, viewers)
        try:
            async with env.preview(
                server.channel,
                viewers=viewers,
                layout="channel",
                port=port,
                locale=locale,
                assets=assets,
            ) as page:
                print(_GUIDE.format(url=page.url), flush=True)
                if open_browser:
                    webbrowser.open(page.url)
                ended = asyncio.create_task(page.wait_closed())
                ended.add_done_callback(lambda _: steps.put_nowait(None))
                await keep_going(server, steps, page, company)
        except OSError as error:
            raise OperatorError(
                f"Can't serve the demo: {error.strerror}. Try another --port."
            ) from None


async def keep_going(
    server: Simulation,
    steps: "asyncio.Queue[Step | None]",
    page: Preview,
    company: history.Regulars | None = None,
) -> None:
    """Take each step that is asked for. In between, simulated time follows real time."""
    env, requests, then = server.env, server.env.backend.http_requests, monotonic()
    while True:
        if company:
            await _when_idle(company.play_if_due)
        page.capture_time, made = env.now(), len(requests)
        await asyncio.sleep(TICK_SECONDS)
        now = monotonic()
        timer_fired = env.now() != page.capture_time  # A short one moves the clock by itself.
        if timer_fired or not server.skip_if_idle(now - then):
            await _when_idle(partial(server.wait, now - then))
            # A refresh redraws the page, so it needs a reason.
            if len(requests) > made:
                await page.refresh()
        then = now
        while not steps.empty():
            if not (step := steps.get_nowait()):
                return
            await _when_idle(env.settle)
            await step(server)
            await page.refresh()
            print(f"Done. It is now {env.now():%A %H:%M} UTC in the demo.", flush=True)


async def _when_idle(operation: Callable[[], Awaitable[None]]) -> None:
    """SimCord runs one thing at a time, and the browser's own action may still be finishing."""
    while True:
        try:
            return await operation()
        except SetupError as error:
            if "overlaps" not in str(error):
                raise
            await asyncio.sleep(0.05)
