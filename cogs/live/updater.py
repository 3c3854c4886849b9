"""Edits the posts that have changed, a few at a time, while nothing else is waiting."""

import asyncio
import logging
from contextlib import suppress
from heapq import nsmallest

import aiohttp
import discord

from bot.db.errors import DatabaseError
from bot.db.events import Reconnected, ServerEvent
from bot.errors import Refusal
from bot.features.live import posts
from bot.features.live.subjects import UpdatePost
from cogs.framework.bot_base import BotBase
from cogs.framework.commands.base import BaseCog
from cogs.framework.delivery.attempt import trouble_of

log = logging.getLogger(__name__)

# A fifth of Discord's 50 requests a second.
_AT_ONCE, _SECONDS_BETWEEN = 10, 1
# A player's second game, or their friend's first, often comes within this.
FIRST_EDIT_AFTER = 15
WAIT_FOR_OTHERS = 3
_MOST_ANSWERS_UNDER_WAY = 16
_FAILURES = (Refusal, discord.HTTPException, discord.RateLimited, OSError, aiohttp.ClientError)

Post = tuple[int, int | None]
"""A server's id and a day's number, or None for its latest."""


class LivePosts(BaseCog):
    """These edits are never stored. However long one waits, it shows the play as it then is."""

    def __init__(self, bot: BotBase) -> None:
        super().__init__(bot)
        self._due: dict[Post, float] = {}
        self._editing: dict[int, asyncio.Task[None]] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._stopped = False

    async def cog_load(self) -> None:
        listen = self.runtime.db.listen
        listen(posts.Changed, lambda event: self._mark((event.guild_id, event.number)))
        listen(ServerEvent, lambda event: self._mark((event.guild_id, None)))
        listen(Reconnected, lambda _: self.bot.dispatch("changes_missed"))

    async def cog_unload(self) -> None:
        self._stopped = True
        if self._timer:
            self._timer.cancel()
        for task in self._editing.values():
            task.cancel()
        await asyncio.gather(*self._editing.values(), return_exceptions=True)

    @BaseCog.listener("on_membership_known")
    @BaseCog.listener("on_changes_missed")
    async def _catch_up(self) -> None:
        database, now = self.runtime.db, self.runtime.now()
        with suppress(*DatabaseError):  # It will reconnect.
            behind = await database.read_long(
                lambda db: posts.maybe_behind(db, database.shards, now)
            )
            for guild_id, number in behind:
                self._mark((guild_id, number))

    def _mark(self, post: Post, wait: float = FIRST_EDIT_AFTER) -> None:
        if post not in self._due:
            self._due[post] = asyncio.get_running_loop().time() + wait
            self._wake_in(wait)

    def _wake_in(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        if self._stopped or (self._timer and self._timer.when() <= loop.time() + seconds):
            return
        if self._timer:
            self._timer.cancel()
        self._timer = loop.call_later(seconds, self._begin_some)

    def _begin_some(self) -> None:
        self._timer, bot, now = None, self.bot, asyncio.get_running_loop().time()
        if (
            bot.scheduler.is_busy
            or bot.rate_limiter.seconds_left
            or bot.answers.under_way > _MOST_ANSWERS_UNDER_WAY
        ):
            self._wake_in(WAIT_FOR_OTHERS)
            return
        free = _AT_ONCE - len(self._editing)
        for post in nsmallest(free, self._due, key=self._due.__getitem__):
            guild_id, _ = post
            if self._due[post] > now + _SECONDS_BETWEEN:
                break
            del self._due[post]
            if guild_id in self._editing:
                self._mark(post)
            else:
                self._editing[guild_id] = asyncio.create_task(self._edit(post))
        if self._due:
            self._wake_in(max(min(self._due.values()) - now, _SECONDS_BETWEEN))

    async def _edit(self, post: Post) -> None:
        try:
            await self._edit_if_allowed(*post)
        except DatabaseError:
            self._mark(post, posts.BETWEEN_EDITS)
        except Exception:
            log.exception("Failed to update the post in server %s", post[0])
        finally:
            del self._editing[post[0]]

    async def _edit_if_allowed(self, guild_id: int, number: int | None) -> None:
        runtime, now = self.runtime, self.runtime.now()
        server = self.bot.get_guild(guild_id)
        if not server or server.unavailable:
            return
        found = await runtime.db.read(lambda db: posts.editable(db, guild_id, number, now))
        if not found:
            return
        guild, day, next_edit_at = found
        post = (guild_id, day.number)
        if next_edit_at > now:
            self._mark(post, max(next_edit_at - now, WAIT_FOR_OTHERS))
            return
        try:
            if not await self.bot.scheduler.attempt_if_free(server, guild, UpdatePost(day.number)):
                self._mark(post)
        except _FAILURES as error:
            log.info("Dropped an edit of the post in server %s: %s", guild_id, error)
            await posts.record_failure(runtime, day)
            if not _is_lasting(error):
                self._mark(post, posts.AFTER_A_REFUSAL)


def _is_lasting(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        return trouble_of(error).is_lasting
    return isinstance(error, Refusal)
