"""The real bot in a simulated server. The demo and the tests reach SimCord only through here."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from math import inf
from typing import Any, cast

import discord
import simcord
from discord.ext import commands
from simcord._dpy_internals import real_monotonic
from simcord._settlement import _next_virtual_timer, _run_due_virtual_callbacks
from simcord.backend.serializers import guild_create_payload

from bot.core.setup import settings
from cogs.framework.bot_base import BotBase

Actor = simcord.MemberActor
Channel = simcord.ChannelHandle
User = simcord.UserHandle

_POLL_SECONDS, _LONGEST_JOB = 0.0005, 1
_ACTION_POLL_SECONDS = 0.02
_SECONDS_A_TAP = 0.5
_SHORTEST_REAL_TIMER, LONGEST_REAL_TIMER = 0.001, 2


class _Env(simcord.Env):
    """SimCord has no public way to change any of this."""

    locales: dict[int | None, str]
    """The language of each person's Discord app, and under None everyone else's."""

    def _with_locale(self, emit: Callable[..., None], event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE":
            user_id = int(payload.get("member", payload)["user"]["id"])
            payload["locale"] = self.locales.get(user_id, self.locales[None])
        emit(event, payload)

    async def _settle_internal(self, **named: Any) -> None:
        """SimCord polls only every 50 ms, and gives a start 5 s however busy the machine is."""
        await self._wait_for_threads()
        named.update(idle=_POLL_SECONDS, timeout=None)
        await super()._settle_internal(**named)

    async def _advance_to(self, target: float, deadline: float) -> None:
        """If a real timer has just begun to move the clock, each would wait for the other."""
        mine = asyncio.current_task()
        while (moving := self._real_advance_task) and moving is not mine and not moving.done():
            await asyncio.wait([moving])
        await super()._advance_to(target, deadline)

    def preview(self, *place: Any, **named: Any) -> Any:
        """An action that arrives while the clock moves would fail, and freeze the page for good."""
        preview: Any = super().preview(*place, **named)
        act = preview._action

        async def act_when_free(page_id: str, action: dict[str, Any]) -> Any:
            while self._operation_label not in (None, "preview.action"):
                await asyncio.sleep(_ACTION_POLL_SECONDS)
            # The clock moves in ticks, so two taps in one tick would look like a double tap.
            self.backend.advance_clock(_SECONDS_A_TAP)
            # Or the demo would take it for a timer.
            preview.capture_time += timedelta(seconds=_SECONDS_A_TAP)
            # As in Discord, a tap counts even if the live post was edited while it was on its way.
            revision = preview._get_page(page_id).revision
            return await act(page_id, {**action, "published_revision": revision})

        preview._action = act_when_free
        return preview

    async def _wait_for_threads(self) -> None:
        """SimCord would inspect every task after each job, which costs more than the job."""
        _run_due_virtual_callbacks(self._settlement_state(), inf)
        db = cast(BotBase, self.bot).runtime.db
        while True:
            await asyncio.sleep(0)
            draining = (each.draining for each in db.batchers)
            if busy := [task for task in draining if task and not task.done()]:
                await asyncio.wait(busy)
            elif not self._work.executors:
                return
            elif not (await asyncio.wait(self._work.executors, timeout=_LONGEST_JOB))[0]:
                return  # SimCord says which job is stuck.

    def _schedule_timer(self, record: Any, *details: Any, **named: Any) -> None:
        """Leave long timers to the simulated clock, or an action would sit out any that is near."""
        if record.when - self._virtual_time > LONGEST_REAL_TIMER:
            return
        runtime = cast(Any, self._runtime)

        def call_at(when: float, *call: Any, **options: Any) -> Any:
            # While the clock moves, SimCord sets a timer of no delay again every microsecond.
            # A loop that never sleeps can keep the database's thread from the GIL for seconds.
            soonest = real_monotonic() + _SHORTEST_REAL_TIMER
            return runtime.call_at(max(when, soonest), *call, **options)

        self._runtime = replace(runtime, call_at=call_at)
        try:
            super()._schedule_timer(record, *details, **named)
        finally:
            self._runtime = runtime


def _unpaced(bot: commands.Bot) -> commands.Bot:
    """SimCord has no rate limit, and can't move its clock while a request waits for its turn."""
    cast(Any, bot).rate_limiter.pace = lambda: asyncio.sleep(0)
    return bot


class Simulation:
    def __init__(
        self,
        env: simcord.Env,
        make_bot: Callable[[], commands.Bot],
        name: str = "Word Club",
        channel: str = "puzzles",
        moderator: User | None = None,
    ) -> None:
        self.env, self.make_bot = env, make_bot
        self.guild = env.create_guild(name)
        self.channel = self.guild.create_text_channel(channel)
        managing = discord.Permissions(manage_guild=True, manage_roles=True)
        role = self.guild.create_role("Moderators", permissions=managing)
        self.moderator = self.guild.add_member(
            moderator or env.create_user("Moderator"), roles=[role]
        )

    @property
    def bot(self) -> BotBase:
        return cast(BotBase, self.env.bot)

    def add_player(self, name: str, *roles: simcord.RoleHandle) -> Actor:
        return self.guild.add_member(self.env.create_user(name), roles=roles)

    def speak(self, locale: str, user_id: int | None = None) -> None:
        """Set the language of one person's Discord app, or of everyone's."""
        cast(_Env, self.env).locales[user_id] = locale

    async def second_server(self, name: str, channel: str) -> "Simulation":
        """With the same bot and the same moderator."""
        server = Simulation(self.env, self.make_bot, name, channel, self.moderator.user)
        await self.env.settle()
        return server

    async def invite_the_bot(self) -> None:
        """SimCord's servers only ever come back from an outage, which is not greeted."""
        backend = self.env.backend
        joined = guild_create_payload(backend, backend.get_guild(self.guild.id))
        backend.emit("GUILD_CREATE", {**joined, "unavailable": None})
        await self.wait(1)

    def show(self, channel: Channel, viewer: Actor | User, viewers: Sequence[Actor | User]) -> None:
        """Takes effect at the next refresh. SimCord allows one preview, tied to one channel."""
        preview = self.env._preview
        assert preview
        preview.channel, preview.viewers = channel, tuple(viewers)
        for page in preview._pages.values():
            preview._clear_page_assets(page)
            preview._reset_queries(page)
            page.channel_id, page.viewer = channel.id, viewer
            page.target_id = page.window_end_id = preview._initial_target(viewer, channel.id)
            page.modal = page.modal_handle = None
            page.generation += 1

    async def wait(self, seconds: float) -> None:
        await self.env.advance_time(seconds)
        await self.env.settle()

    def skip_if_idle(self, seconds: float) -> bool:
        """Move the clock unless a timer falls due. Unlike `wait`, this gets in no action's way."""
        due = _next_virtual_timer(self.env._settlement_state())
        if idle := due is None or due > self.env.backend.clock.elapsed + seconds:
            self.env.backend.advance_clock(seconds)
        return idle

    async def next_day(self) -> None:
        now = self.env.now().timestamp()
        due = (await settings.get(self.bot.runtime, self.guild.id)).next_day_at or now + 24 * 3600
        await self.wait(max(due - now, 0) + 60)

    async def restart(self, *, down_for: float = 0) -> None:
        """A new bot on the same database, with nothing kept in memory."""
        await self.stop()
        self.env.backend.advance_clock(down_for)
        await self.env.restart_bot(_unpaced(self.make_bot()))
        await self.wait(1)

    async def stop(self) -> None:
        # SimCord never closes a bot, and its own connections can't be closed.
        for name in tuple(self.bot.cogs):
            await self.bot.remove_cog(name)
        await self.bot.runtime.close()


@asynccontextmanager
async def simulate(
    make_bot: Callable[[], commands.Bot], at: datetime | None = None
) -> AsyncIterator[Simulation]:
    # Not `simcord.run`, which must begin and end in one context, as pytest fixtures don't.
    env = _Env(_unpaced(make_bot()), settle_timeout=60)
    env.locales = {None: "en-US"}
    cast(Any, env.backend).emit = partial(env._with_locale, env.backend.emit)
    env.backend.bot_user.name = "Doublets"
    if at:
        env.backend.advance_clock(max(0, (at - env.backend.clock.now()).total_seconds()))
    await env.start()
    simulation = Simulation(env, make_bot)
    try:
        await simulation.wait(1)
        yield simulation
    finally:
        await simulation.stop()
        await env.shutdown()
    env.raise_errors()
