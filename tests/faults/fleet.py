"""The bot's processes, and a supervisor that restarts them.

A team is the processes that were given the same shards. One holds them, and any other waits.
"""

import asyncio
import signal
import time
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from urllib.parse import urlsplit

import psutil

from tests.loopback import BotProcess, until

from .forking import Parent

_wait = partial(until, timeout=float("inf"), every=0.02)
FORGETS_NONCES = 200  # seconds
# Restarts pass no time after this, so that with the latest post they stay under two hours.
_LATEST_PASSING = "12:30"


class Process(BotProcess):
    def __init__(self, discord, url, relay=None, **options):
        super().__init__(discord, **options)
        self.url, self.relay, self.shard = url, relay, options.get("shard_ids")
        self.env["LOOPBACK_URL"] = url
        self.parent = Parent(self._environment(), self.directory, self._log)
        self.left_to_standby = self.frozen = self.stopped = False
        self.cut_off = self.deposed = False

    def spawn(self):
        self.stand_down()
        self.started_at = time.monotonic()
        self.left_to_standby = self.frozen = self.deposed = False
        self._process = self.parent.fork()

    @property
    def ready_at(self):
        with suppress(FileNotFoundError):
            return self._ready.stat().st_mtime_ns if self.awake else 0
        return 0

    @property
    def awake(self):
        return self.running and not self.frozen and not self.cut_off

    @property
    def on_the_gateway(self):
        """Its requests go to a port of their own."""
        port = urlsplit(self._discord.url).port
        with suppress(psutil.NoSuchProcess):
            sockets = psutil.Process(self.pid).net_connections()
            return any(each.status == "ESTABLISHED" and each.raddr.port == port for each in sockets)
        return False

    def stand_down(self):
        self._ready.unlink(missing_ok=True)


class Fleet:
    def __init__(self, discord, teams):
        self._discord, self.teams = discord, teams
        self.processes = [process for team in teams for process in team]
        self.problems, self.lingerers = [], []

    def team_of(self, guild):
        return self.teams[self._discord.gateway.shard_of(guild) % len(self.teams)]

    def sender_of(self, call):
        return next((each for each in self.processes if each.url == call.url), None)

    def holder(self, team):
        """The last to have logged in, if it is still there."""
        *others, last = sorted(team, key=lambda each: each.ready_at)
        for other in others:
            if other.ready_at and other.ready_at < last.ready_at:
                other.stand_down()
        return last if last.ready_at else None

    def serves(self, *servers):
        return all(self.holder(self.team_of(server.guild)) for server in servers)

    @property
    def at_rest(self):
        return all(each.running for each in self.processes) and all(map(self.holder, self.teams))

    @property
    def take_overs(self):
        return sum(each.log.count("Taking over") for each in self.processes)

    @property
    def logs(self):
        return "\n".join(f"--- shard {p.shard}\n{p.log[-3000:]}" for p in self.processes)

    async def start(self):
        """All at once, as after a deployment, so that they contend for the shards."""
        for each in self.processes:
            each.spawn()
        await until(lambda: self.at_rest or not all(p.running for p in self.processes), 120)
        assert self.at_rest, self.logs

    def kill_all(self):
        for each in self.processes:
            each.kill()

    @contextmanager
    def stopped(self, *teams):
        """They are killed, and not restarted before the end."""
        processes = [process for team in teams for process in team]
        for each in processes:
            each.stopped = True
            each.kill()
        yield
        for each in processes:
            each.stopped = False

    def is_stopped(self, server):
        return self.team_of(server.guild)[0].stopped

    async def supervise(self, store, downtimes):
        keeping = (self._keep_up(p, team, store, downtimes) for team in self.teams for p in team)
        await asyncio.gather(*keeping, self._recall_displaced())

    async def _recall_displaced(self):
        """A holder may get its shard back, unaware that a standby came and went meanwhile."""
        while True:
            self._discord.gateway.recall_displaced()
            await asyncio.sleep(0.5)

    async def _keep_up(self, process, team, store, downtimes):
        while True:
            await _wait(lambda: not process.running)
            status = await process.wait()
            last_words = process.log.rstrip().rpartition("\n")[2]
            # A bot that starts while it can't use the database says so and exits.
            excused = store.troubled_since(process.started_at) and store.refused(status, last_words)
            if status != -signal.SIGKILL and not excused:
                self.problems.append(f"exit {status}:\n{process.log[-2000:]}")
            await asyncio.sleep(0.5)  # Requests that the dead bot left hanging come to an end.
            if not excused and f"{self._discord.clock.now():%H:%M}" < _LATEST_PASSING:
                self._pass_time(downtimes.choice((0, FORGETS_NONCES)))
            if process.left_to_standby:
                await _wait(lambda: self.holder(team) or not any(each.awake for each in team))
            await _wait(lambda: not process.stopped)
            process.spawn()

    def _pass_time(self, seconds):
        """Discord forgets the nonces of the dead. A living process may be in mid-request."""
        discord = self._discord
        sessions = discord.gateway.sessions.items()
        connected = {shard % len(self.teams) for shard, session in sessions if session.connection}
        living = [
            team
            for index, team in enumerate(self.teams)
            if index in connected or any(each.ready for each in team)
        ]
        now = discord.clock.time()
        for nonce, (message, forgotten) in discord.nonces.items():
            if forgotten > now and self.team_of(message.channel.guild) in living:
                discord.nonces[nonce] = message, forgotten + seconds
        discord.clock.advance(seconds=seconds)


@asynccontextmanager
async def fleet_on(discord, store, env):
    teams = [
        [Process(discord, await discord.listen(), env=env, **options) for options in team]
        for team in store.teams()
    ]
    fleet = Fleet(discord, teams)
    try:
        yield fleet
    finally:
        fleet.kill_all()
        for each in fleet.processes:
            each.parent.close()
