"""The faults that only PostgreSQL and several processes can have, on top of the others."""

import asyncio
import signal
from contextlib import suppress
from functools import partial

import psutil

from tests.loopback import CALLBACK, until

from .mischief import Mischief

# Many times the lease, so that only a process that would never leave is caught.
_SECONDS_TO_LEAVE = 30


class PostgresMischief(Mischief):
    def _deck(self):
        return [
            *super()._deck(),
            *(partial(self._amid_work, partial(self._restart, crash=c)) for c in (False, True)),
            partial(self._amid_work, self._drop_connections),
            partial(self._amid_work, self._kill_for_good),
            partial(self._amid_work, self._freeze),
            partial(self._amid_work, self._kill_workers),
            *(partial(self._amid_work, partial(self._cut_off, how)) for how in ("stall", "reject")),
        ]

    def lay_again(self):
        for word, fault in (
            ("cut from", partial(self._cut_off, "reject")),
            ("restart", partial(self._restart, crash=True)),
        ):
            if not any(word in name for name in self.struck):
                self._soon(partial(self._strike, fault, self._stage.servers[0]), within=0)

    async def _strike(self, fault, server):
        async with self._stage.store.turn:
            await fault(server, lambda: None)

    def _kill(self, process, point):
        """Some come straight back, and race the standby for the shard."""
        process.left_to_standby |= self._rng.random() < 0.25
        super()._kill(process, point)

    def _amid_work(self, fault, server):
        """Between Discord's taking a post and the bot's hearing so, or in a crowd of answers."""
        struck = asyncio.Event()

        async def strike():
            async with self._stage.store.mutex:
                await fault(server, struck.set)
            struck.set()

        async def hold_the_request():
            self._soon(strike, within=0)
            await struck.wait()

        if self._rng.random() < 0.5:
            self._once(
                server.posting, None, hold_the_request, after=True, when=self._some_message()
            )
        else:
            self._once(CALLBACK, None, hold_the_request, when=self._some_answer())

    async def _restart(self, _, go_on, crash):
        store = self._stage.store
        with store.trouble():
            await asyncio.to_thread(store.server.stop, crash=crash)
            go_on()
            await asyncio.sleep(self._rng.uniform(0, 1))
            await asyncio.to_thread(store.server.start)
        self._count(f"database: {'crash' if crash else 'fast'} restart")

    async def _drop_connections(self, *_):
        with self._stage.store.trouble():
            await asyncio.to_thread(self._stage.store.server.drop_connections)
        self._count("database: connections dropped")

    async def _kill_for_good(self, server, _):
        fleet = self._stage.fleet
        if holder := fleet.holder(fleet.team_of(server.guild)):
            holder.left_to_standby = True
            self._kill(holder, "until the standby has taken over")

    async def _kill_workers(self, server, _):
        fleet = self._stage.fleet
        if holder := fleet.holder(fleet.team_of(server.guild)):
            with suppress(psutil.NoSuchProcess):
                for child in psutil.Process(holder.pid).children():
                    if "--multiprocessing-fork" in child.cmdline():
                        child.kill()
                        self._count("worker process killed")

    async def _freeze(self, server, go_on):
        """It wakes in the middle of its work, with its shard in other hands."""
        fleet, store = self._stage.fleet, self._stage.store
        team = fleet.team_of(server.guild)
        if not (holder := fleet.holder(team)):
            return
        holder.frozen = True
        holder.signal(signal.SIGSTOP)
        go_on()
        with store.trouble():
            await store.ask(store.end_session_of_holder, holder.shard)
        await until(lambda: fleet.holder(team) or not holder.running, float("inf"), every=0.05)
        if holder.running and holder is not fleet.holder(team):
            holder.stand_down()
        holder.frozen = False
        holder.signal(signal.SIGCONT)
        self._count("frozen until the standby had taken over")

    async def _cut_off(self, how, server, go_on):
        """It still reaches Discord, and its standby still reaches the database."""
        fleet, store = self._stage.fleet, self._stage.store
        team = fleet.team_of(server.guild)
        holder = await until(lambda: fleet.holder(team), float("inf"), every=0.05)
        with store.trouble():
            holder.cut_off = True
            getattr(holder.relay, how)()
            go_on()
            server.moderator.slash("puzzles status")  # Work that it can't finish.
            await store.ask(store.end_session_of_holder, holder.shard)
            try:
                await until(lambda: not holder.on_the_gateway, _SECONDS_TO_LEAVE, every=0.05)
            except TimeoutError:
                fleet.lingerers.append(f"shard {holder.shard} stayed on Discord ({how})")
            await until(lambda: fleet.holder(team), float("inf"), every=0.05)
            holder.deposed = True
            await asyncio.sleep(self._rng.uniform(0, 0.5))
            holder.relay.mend()
            holder.cut_off = False
        self._count(f"cut from the database until the standby had taken over: {how}")
