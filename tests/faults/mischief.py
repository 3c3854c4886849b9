"""The faults. Each is counted when it strikes, not when it is laid."""

import asyncio
import inspect
from collections import Counter
from functools import partial

from tests.loopback import CALLBACK, DROP, HANG
from tests.process.stage import is_daily

ERRORS = (429, 500, 502, 503, DROP, HANG)
BRIEFLY = 0.3
LONGER_THAN_THE_BOT_WAITS = 2.5


class Mischief:
    def __init__(self, stage, readers, rng):
        self._stage, self._readers, self._rng = stage, readers, rng
        self.struck = Counter()
        self._unplayed = []
        self._tasks = []
        self._spread = 0  # The seconds over which faults that run by the clock begin.
        self.begun = asyncio.Event()  # They wait until the bot has seen the night through.

    def lay(self, count):
        """Dealt from a shuffled deck, so that even a short run meets many kinds."""
        self.begun.clear()
        self._spread = max(len(self._stage.servers) / 25, count / 4)
        for _ in range(count):
            if not self._unplayed:
                self._unplayed = self._rng.sample(self._deck(), len(self._deck()))
            self._unplayed.pop()(self._rng.choice(self._stage.servers))

    def lay_again(self):
        """The kinds that no run should lack. A fault that waits on a request may never strike."""

    async def finish(self):
        """Wait for the faults that run by the clock."""
        while self._tasks:
            await self._tasks.pop()

    def _deck(self):
        gateway = self._stage.discord.gateway
        spoiling = (
            self._kill_at_post,
            self._kill_at_answer,
            self._kill_at_dm,
            *[self._spoil_post] * 2,
        )
        return [
            *(partial(fault, after=after) for fault in spoiling for after in (False, True)),
            *(partial(self._cut, how) for how in (gateway.drop, gateway.invalidate)),
            self._kill_at_random,
            self._kill_in_recovery,
            self._spoil_answer,
            self._spoil_dm,
            self._withdraw_permission,
            self._begin_outage,
            self._lock_database,
        ]

    def _count(self, name):
        self.struck[name] += 1

    def _kill(self, process, point):
        if process.running and not process.cut_off:  # That one must leave by itself.
            process.kill()
            self._count(f"kill -9 {point}")

    def _once(self, pattern, effect, hook, **options):
        async def strike():
            await self.begun.wait()
            if inspect.isawaitable(pending := hook()):
                await pending

        self._stage.discord.faults.once(pattern, effect, hook=strike, seconds=BRIEFLY, **options)

    def _kill_sender(self, pattern, point, when=None, after=False):
        senders = []

        def note_sender(call):
            senders.append(self._stage.fleet.sender_of(call))
            return when is None or when(call)

        self._once(
            pattern, DROP, lambda: self._kill(senders[-1], point), when=note_sender, after=after
        )

    def _soon(self, act, within=None):
        delay = self._rng.uniform(0, self._spread if within is None else within)

        async def later():
            await self.begun.wait()
            await asyncio.sleep(delay)
            await act()

        self._tasks.append(asyncio.create_task(later()))

    def _some_answer(self):
        """One of the day's first, of which there are about three to a server."""
        passing = iter(range(self._rng.randrange(len(self._stage.servers))))
        return lambda _: next(passing, None) is None

    def _some_message(self):
        """Mostly the daily, and otherwise whatever is sent first, such as a recap."""
        return self._rng.choice((is_daily, is_daily, None))

    def _kill_at_post(self, server, after):
        point = f"{'after' if after else 'before'} Discord took a post"
        self._kill_sender(server.posting, point, self._some_message(), after)

    def _kill_at_answer(self, _, after):
        point = f"{'after' if after else 'before'} a player was answered"
        self._kill_sender(CALLBACK, point, self._some_answer(), after)

    def _some_dm(self):
        return f"POST /channels/{self._rng.choice(self._readers).channel.id}/messages"

    def _kill_at_dm(self, _, after):
        point = f"{'after' if after else 'before'} Discord took a DM"
        self._kill_sender(self._some_dm(), point, after=after)

    def _spoil_dm(self, _):
        count = partial(self._count, "DM: error or dropped connection")
        effect, after = self._rng.choice(ERRORS), self._rng.random() < 0.5
        self._once(self._some_dm(), effect, count, after=after)

    def _kill_in_recovery(self, server):
        self._once(server.posting, 503, partial(self._count, "post: 503"), after=True)
        self._kill_sender(server.reading, "while checking the history")

    def _kill_at_random(self, server):
        fleet = self._stage.fleet
        team = fleet.team_of(server.guild)

        async def kill():
            self._kill(fleet.holder(team) or self._rng.choice(team), "at a random instant")

        self._soon(kill)

    def _spoil_post(self, server, after):
        effect = self._rng.choice(ERRORS)
        count = partial(self._count, f"post: {effect}")
        self._once(server.posting, effect, count, after=after, when=self._some_message())

    def _spoil_answer(self, _):
        count = partial(self._count, "answer: error or dropped connection")
        effect, after = self._rng.choice(ERRORS), self._rng.random() < 0.5
        self._once(CALLBACK, effect, count, after=after, when=self._some_answer())

    def _cut(self, how, server):
        def cut():
            how()
            self._count(f"gateway: {how.__name__}")

        self._once(server.posting, None, cut, after=True)

    def _withdraw_permission(self, server):
        stage = self._stage

        async def restore():
            overwrites = server.channel.overwrites
            await stage.store.until(
                lambda: noticed() or has_posted() or not any(overwrites[server.guild.me])
            )
            server.guild.overwrite(server.channel)

        def noticed():
            return stage.rows("SELECT 1 FROM guilds WHERE id = ? AND fault_told = 1", server.id)

        def has_posted():
            """Its day may have begun before the fault was laid."""
            query = "SELECT 1 FROM guilds WHERE id = ? AND next_day_at > ?"
            opened = stage.rows(query, server.id, stage.discord.clock.time())
            return opened and server.id not in stage.unsettled()

        server.guild.overwrite(server.channel, deny=["send_messages"])
        self._count("permission withdrawn")
        self._soon(restore)

    def _begin_outage(self, server):
        async def end():
            server.guild.end_outage()

        server.guild.begin_outage()
        self._count("server unavailable")
        self._soon(end)

    def _lock_database(self, _):
        async def lock():
            async with self._stage.store.mutex:
                with self._stage.store.trouble():
                    await asyncio.to_thread(self._stage.store.lock, LONGER_THAN_THE_BOT_WAITS)
            self._count("database locked")

        self._soon(lock)
