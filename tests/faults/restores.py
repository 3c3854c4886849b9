"""Backups and restores, each at a moment when the bot is in the middle of something."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial
from itertools import cycle

from tests.loopback import CALLBACK, until
from tests.process.stage import is_daily

from .fleet import FORGETS_NONCES


class Restores:
    def __init__(self, stage, record, subscribers, mischief, rng):
        self._stage, self._record, self._subscribers = stage, record, subscribers
        self._mischief, self._rng = mischief, rng
        self._file = stage.discord.directory / "backup"
        self._safe = set()  # The answers that were confirmed before the backup began.
        self.lost_too_soon = []
        moments = {
            "while a daily waited on a permission": self._permission_withdrawn,
            "after Discord took a post": partial(self._post_held, after=True),
            "in a crowd of answers": self._answer_held,
            "before Discord took a post": partial(self._post_held, after=False),
            "after Discord took a DM": self._dm_held,
        }
        # Taken in turn. A short run has the first of each.
        self._backups, self._restores = cycle(moments.items()), cycle(reversed(moments.items()))

    def lay(self, plan):
        """Before the other faults, which might take its request. Await the result."""
        server = self._rng.choice(self._stage.servers)
        if plan.backup == "morning":
            name, moment = next(self._backups)
            return self._go_back_minutes(name, moment(server), server)
        name, moment = next(self._restores)
        return self._go_back_days(name, moment(server))

    async def back_up_in_the_evening(self):
        await self._back_up()
        await self._subscribers.erase_leaver()

    async def _go_back_days(self, name, moment):
        await self._mischief.begun.wait()
        async with moment:
            await self._restore(f"restore of an earlier day's backup, {name}")

    async def _go_back_minutes(self, name, moment, server):
        await self._mischief.begun.wait()
        async with moment:
            await self._back_up()
        await self._subscribers.erase_leaver()
        await self._stage.daily_posted(len(self._record.days), server)
        await until(self._subscribers.have_had_today, float("inf"))
        await self._restore(f"restore of a backup taken {name}")

    async def _back_up(self):
        async with self._stage.store.mutex:
            self._safe = {each for each in self._record.answers if each.confirmed_points}
            await self._stage.store.back_up(self._file)

    async def _restore(self, name):
        stage, record, clock = self._stage, self._record, self._stage.discord.clock
        async with stage.store.mutex:
            with stage.fleet.stopped(*stage.fleet.teams):
                before = await stage.store.ask(stage.points_on_disk)
                await stage.store.restore(self._file)
                clock.advance(seconds=FORGETS_NONCES)
                self._note_losses(before, await stage.store.ask(stage.points_on_disk), clock.now())
                self._subscribers.note_restore(clock.now())
                # The day that was open in the backup, and every day since.
                opened = dict(stage.rows("SELECT series_id, max(number) FROM days GROUP BY 1"))
                for server in stage.servers:
                    numbers = range(opened[server.id], len(record.days) + 1)
                    record.rolled_back.update((server, number) for number in numbers)
        self._mischief.struck[name] += 1

    def _note_losses(self, before, after, now):
        """An answer that was safe isn't noted, so the audit will miss it if it has gone."""
        for answer in self._record.answers:
            if not (answer.lost_at or answer in self._safe or answer.key in after):
                answer.lost_at, answer.points_lost = now, before.get(answer.key)
                if answer.confirmed_points not in (None, answer.points_lost):
                    self.lost_too_soon.append(answer.key)

    def _post_held(self, server, after):
        return self._held(server.posting, 503, after=after, when=is_daily)

    def _answer_held(self, _):
        return self._held(CALLBACK, None)

    def _dm_held(self, _):
        channel = self._subscribers.readers[0].channel
        return self._held(f"POST /channels/{channel.id}/messages", None, after=True)

    def _held(self, pattern, effect, **options):
        """A context that begins when the request comes, and holds it up until it ends."""
        arrived, released = asyncio.Event(), asyncio.Event()

        async def hold():
            arrived.set()
            await released.wait()

        @asynccontextmanager
        async def moment():
            try:
                await arrived.wait()
                yield
            finally:
                released.set()

        self._stage.discord.faults.once(pattern, effect, hook=hold, **options)
        return moment()

    def _permission_withdrawn(self, server):
        def noticed():
            query = "SELECT 1 FROM deliveries WHERE guild_id = ? AND failures > 0"
            given_back = not any(server.channel.overwrites[server.guild.me])  # By another fault.
            return given_back or self._stage.rows(query, server.id)

        @asynccontextmanager
        async def moment():
            await self._stage.store.until(noticed)
            yield
            server.guild.overwrite(server.channel)

        server.guild.overwrite(server.channel, deny=["send_messages"])
        return moment()
