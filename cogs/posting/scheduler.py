"""Asks the database what is due, and serves each server in a task of its own."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import aiohttp
import discord
from discord.ext import commands

from bot.core.outbox import faults, outbox
from bot.core.outbox.deliveries import Delivery, WorkQueued
from bot.core.outbox.subjects import Subject
from bot.core.posting import following, opening, shared
from bot.core.servers.guilds import Guild
from bot.db.errors import DatabaseError
from bot.db.events import Reconnected, ServerEvent
from bot.errors import Refusal
from cogs.framework.bot_base import BotBase
from cogs.framework.commands.base import BaseCog
from cogs.framework.delivery.dispatcher import Dispatcher
from cogs.posting.daily import find_lost_post

log = logging.getLogger(__name__)

# The timer is set for the next thing due. This bounds the harm of a clock that jumps.
LONGEST_SLEEP = 300
RETRY_AFTER_A_FAILURE = 10
# Enough to fill the rate limit, and few enough that players don't queue behind a mass posting.
SERVERS_AT_ONCE = 64
# Staggered, or they would reach each step together and answers would wait behind them all.
_SECONDS_BETWEEN_SERVERS = 0.015
_POST_TIMEOUT = 10


class Scheduler(BaseCog):
    def __init__(self, bot: BotBase) -> None:
        super().__init__(bot)
        bot.scheduler = self
        self._dispatcher = Dispatcher(bot)
        self._slots = asyncio.Semaphore(SERVERS_AT_ONCE)
        self._tasks: set[asyncio.Task[None]] = set()
        self._serving: dict[int, asyncio.Task[None]] = {}
        self._slow: dict[int, dict[asyncio.Task[None], Delivery]] = {}
        self._queued: OrderedDict[int, None] = OrderedDict()
        self._woken: set[int] = set()
        self._to_retry: set[int] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._admitting: asyncio.Task[None] | None = None
        self._preparing: asyncio.Task[None] | None = None
        self._stopped = False

    @property
    def is_busy(self) -> bool:
        return bool(self._queued or self._serving)

    async def cog_load(self) -> None:
        self.runtime.db.listen(WorkQueued, self._on_work_queued)
        self.runtime.db.listen(shared.DayOpened, lambda day: self._tick_by(day.closes_at))
        self.runtime.db.listen(ServerEvent, self._on_server_event)
        self.runtime.db.listen(Reconnected, lambda _: self._tick_by(self.runtime.now()))
        await outbox.retry_now(self.runtime)

    async def cog_unload(self) -> None:
        self._stopped = True
        if self._timer:
            self._timer.cancel()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _on_work_queued(self, event: WorkQueued) -> None:
        if event.subject.urgent:
            self.wake(event.guild_id)
        else:
            self._wake_queued(event.guild_id)

    def _on_server_event(self, event: ServerEvent) -> None:
        if self.bot.get_guild(event.guild_id):
            self._wake_queued(event.guild_id)

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_membership_recorded")
    @commands.Cog.listener("on_posts_may_be_due")
    async def _look_now(self, *_: object) -> None:
        self._tick_by(self.runtime.now())

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def _on_return(self, server: discord.Guild) -> None:
        if self.bot.is_ready():
            self._retry_at_once(server)

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        me = after.guild.me
        if me and before.permissions_for(me) != after.permissions_for(me):
            self._retry_at_once(after.guild)

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions:
            self._retry_at_once(after.guild)

    @commands.Cog.listener()
    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        if after == after.guild.me and before.roles != after.roles:
            self._retry_at_once(after.guild)

    def _retry_at_once(self, server: discord.Guild) -> None:
        """The server's own task resets the delays, or a failing attempt could undo that."""
        self._to_retry.add(server.id)
        self._wake_queued(server.id)

    def _wake_queued(self, guild_id: int) -> None:
        """For work that nobody is watching, which may fall due in every server at once."""
        if guild_id in self._serving:
            self.wake(guild_id)
            return
        self._queued[guild_id] = None
        if not self._admitting or self._admitting.done():
            self._admitting = self._spawn(self._admit())

    async def _admit(self) -> None:
        while self._queued:
            await self._slots.acquire()
            serving = self.wake(self._queued.popitem(last=False)[0])
            serving.add_done_callback(lambda _: self._slots.release())
            if self._queued:
                await asyncio.wait([serving], timeout=_SECONDS_BETWEEN_SERVERS)

    async def wake_and_wait(self, guild_id: int) -> None:
        """So that a reply can tell of the post. It stops waiting if Discord is slow."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_POST_TIMEOUT):
                await asyncio.wait([self.wake(guild_id)])
                while posts := self._slow_posts(guild_id):
                    await asyncio.wait(posts)
                    await asyncio.wait([self.wake(guild_id)])

    async def attempt_if_free(self, server: discord.Guild, guild: Guild, subject: Subject) -> bool:
        """It counts as slow from the start, so that only its own topic waits for it."""
        if guild.id in self._serving or self._slow.get(guild.id):
            return False
        now = self.runtime.now()
        delivery = Delivery(0, guild.id, subject, now, now)
        attempt = self._spawn(self._dispatcher.attempt(server, guild, delivery, lambda: None))
        self._slow.setdefault(guild.id, {})[attempt] = delivery
        try:
            await attempt
        finally:
            del self._slow[guild.id][attempt]
            if not self._stopped:
                self._wake_queued(guild.id)
        return True

    def _slow_posts(self, guild_id: int) -> list[asyncio.Task[None]]:
        slow = self._slow.get(guild_id, {})
        return [task for task, delivery in slow.items() if not delivery.subject.is_edit]

    def wake(self, guild_id: int) -> asyncio.Task[None]:
        """Do whatever is due in a server now. The task ends when nothing is."""
        self._woken.add(guild_id)
        if guild_id not in self._serving:
            self._serving[guild_id] = self._spawn(self._serve(guild_id))
        return self._serving[guild_id]

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def _tick_by(self, instant: float | None) -> None:
        wait = min((instant or float("inf")) - self.runtime.now(), LONGEST_SLEEP)
        loop = asyncio.get_running_loop()
        # Compared in the loop's time, because the wall clock may have jumped since it was set.
        if self._stopped or (self._timer and self._timer.when() <= loop.time() + wait):
            return
        if self._timer:
            self._timer.cancel()
        self._timer = loop.call_later(wait, lambda: self._spawn(self._tick()))

    async def _tick(self) -> None:
        self._timer = None
        if self.runtime.db.shards.lead:
            self._spawn(self._open_shared_days())
        if not self._preparing or self._preparing.done():
            self._preparing = self._spawn(self._prepare_days())
        upcoming: float | None = self.runtime.now() + RETRY_AFTER_A_FAILURE
        try:
            due, upcoming = await outbox.due(self.runtime)
            for guild_id in due:
                self._wake_queued(guild_id)
        except Exception:
            log.exception("Couldn't read the schedule")
        self._tick_by(upcoming)

    async def _prepare_days(self) -> None:
        try:
            await opening.prepare_days(self.runtime)
        except DatabaseError:
            pass  # The tick says so, and the next one tries again.
        except Exception:
            log.exception("Failed to make puzzles ahead of their hour")

    async def _open_shared_days(self) -> None:
        try:
            self._tick_by(await shared.open_due_days(self.runtime))
        except Exception:
            log.exception("Failed to open the shared daily")
            self._tick_by(self.runtime.now() + RETRY_AFTER_A_FAILURE)

    async def _serve(self, guild_id: int) -> None:
        try:
            while guild_id in self._woken and not self._stopped:
                self._woken.discard(guild_id)
                if guild_id in self._to_retry:
                    self._to_retry.discard(guild_id)
                    await outbox.retry_now(self.runtime, guild_id)
                if await self._take_one_step(guild_id):
                    self._woken.add(guild_id)
        except Exception:
            log.exception("Failed to serve server %s", guild_id)
            self._tick_by(self.runtime.now() + RETRY_AFTER_A_FAILURE)
        finally:
            del self._serving[guild_id]

    async def _take_one_step(self, guild_id: int) -> bool:
        server = self.bot.get_guild(guild_id)
        if not server or server.unavailable:
            return False
        if wait := self.bot.rate_limiter.seconds_left:
            self._tick_by(self.runtime.now() + wait)
            return False
        # Noted before the agenda is read, or one that ends meanwhile would be done twice.
        under_way = list(self._slow.get(guild_id, {}).values())
        agenda = await outbox.agenda(self.runtime, guild_id)
        now = self.runtime.now()
        if delivery := agenda.next_delivery(now, under_way):
            return await self._deliver(server, agenda.guild, delivery)
        if agenda.day_is_due(now):
            return await self._open_day(agenda.guild)
        self._tick_by(agenda.next_due(now))
        return False

    async def _deliver(self, server: discord.Guild, guild: Guild, delivery: Delivery) -> bool:
        """False if it is slow. It then carries on alone, and the server queues for a new slot."""

        def stop_watching() -> None:
            watching.cancel()

        attempt = self._spawn(self._dispatcher.deliver(server, guild, delivery, stop_watching))
        watching = asyncio.create_task(asyncio.wait([attempt]))
        await asyncio.wait([watching])
        if attempt.done():
            attempt.result()
            return True
        self._slow.setdefault(guild.id, {})[attempt] = delivery
        attempt.add_done_callback(lambda _: self._after_slow(guild.id, attempt))
        asyncio.get_running_loop().call_soon(self._wake_queued, guild.id)
        return False

    def _after_slow(self, guild_id: int, attempt: asyncio.Task[None]) -> None:
        del self._slow[guild_id][attempt]
        if attempt.cancelled():
            return
        if error := attempt.exception():
            log.error("Failed to serve server %s", guild_id, exc_info=error)
        self._wake_queued(guild_id)

    async def _open_day(self, guild: Guild) -> bool:
        """False if the channel must be read first, and can't be just now."""
        open_next_day = following.open_next_day if guild.follows else opening.open_next_day
        try:
            await open_next_day(self.runtime, guild, await find_lost_post(self.bot, guild))
        except (discord.HTTPException, discord.RateLimited, OSError, aiohttp.ClientError) as error:
            log.warning("Postponed the day in server %s: %s", guild.id, error)
            self._tick_by(self.runtime.now() + RETRY_AFTER_A_FAILURE)
            return False
        except Refusal as refusal:
            await outbox.postpone_day(self.runtime, guild.id, refusal.message)
        except DatabaseError:
            raise  # Not this server's fault, and often over in seconds.
        except Exception:
            log.exception("Failed to make the puzzles for server %s", guild.id)
            await outbox.postpone_day(self.runtime, guild.id, faults.BUG_IN_PUZZLES)
        return True
