"""Weeks of random steps, each followed by a comparison."""

from collections import Counter
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from random import Random

from . import comparisons
from .actions import WEIGHTS, moderators
from .model import days, languages, tables
from .model.state import Model, Series, Server
from .scene import APPS, MODERATORS, SERVERS, STARTING_TEAMS, Scene

# A week holds the turn of a month. Steps come on multiples of five minutes from here, so that
# none falls on the very instant when a day turns.
_START = datetime(2026, 3, 26, 12, 2, tzinfo=UTC)
_TICK = timedelta(minutes=5)
_OVERTIME = timedelta(weeks=2)
# An undo, say, applies to few of the boards that an action may pick.
_TRIES = 20


class Run:
    def __init__(self, server, seed, backup_file, monkeypatch):
        self.seed, self.backup_file, self.monkeypatch = seed, backup_file, monkeypatch
        self.rng, self.glance = Random(seed), Random(f"comparisons {seed}")
        self.scene, self.backup = Scene(server), None
        self.opt_outs = {}
        """Those since the backup that have not been taken back, oldest first."""
        shared = {language: Series(language, language) for language in ("en", "de")}
        servers = {name: Server(name, **settings) for name, settings in SERVERS.items()}
        self.model = Model(_START, shared | servers, APPS, usual=dict(APPS))
        self.log, self.steps, self.compared = [], Counter(), Counter()
        self._kind = self._place = self._player = None

    def earn_freezes_every(self, played):
        """So that a run too short for a week's streak can earn and spend them."""
        self.model.days_per_freeze = played
        self.monkeypatch.setattr("bot.puzzles.scoring.DAYS_PER_FREEZE", played)

    def someone(self):
        """Often the same one as before, because faults lie where one person's actions meet."""
        return (
            self._player
            if self._player and self.rng.random() < 0.5
            else self.rng.choice(list(APPS))
        )

    def some_server(self):
        again = self._place and self._place.is_server and self.rng.random() < 0.5
        return self.model.series[self._place.name] if again else self.rng.choice(self.model.servers)

    def daily_of(self, player):
        return languages.daily_of(self.model, player)

    def opt_out(self, key, change):
        """It changes the model now, and again if the backup is restored."""
        change(self.model)
        self.opt_outs.pop(key, None)
        self.opt_outs[key] = change

    def step(self, place, who, what, about=None):
        self._place, self._player = place, about or who
        where = place and (place.name if place.is_server else f"DM ({place.name})")
        parts = (f"{self.model.now:%a %d %b %H:%M}", self._kind, where, who, what)
        self.log.append(" · ".join(filter(None, parts)))
        self.steps[self._kind] += 1

    def untried(self):
        """With a pause again, if a restore undid the only one before it could be resumed."""
        untried = [action for action in WEIGHTS if not self.steps[action.__name__]]
        return [moderators.pause, *untried] if moderators.resume in untried else untried

    async def live(self, length, steps_a_day):
        """For that long, and on until every kind of step has been taken."""
        with self._reporting():
            await self.set_up()
            compared_at = self.model.now
            while self.model.now < _START + length or self.untried():
                assert self.model.now < _START + length + _OVERTIME, f"never {self.untried()}"
                await self._act()
                ticks = self.rng.expovariate(steps_a_day / 288)
                await self._wait((1 + int(ticks)) * _TICK)
                if self.model.now.date() > compared_at.date():
                    await self._compare_everything()
                    compared_at = self.model.now
            await self._compare_everything()

    @contextmanager
    def _reporting(self):
        try:
            yield
        except BaseException as error:
            steps = (f"{number:4} {line}" for number, line in enumerate(self.log, 1))
            error.add_note("\n".join((f"Seed {self.seed}, after these steps:", *steps)))
            raise

    async def set_up(self):
        scene, model = self.scene, self.model
        await scene.first.restart(down_for=scene.seconds_until(model.now))
        await scene.gather()
        for series, player in zip(model.shared, MODERATORS, strict=True):
            await scene.person(series, player).slash("ladder")
            days.start(model, series, scene.deal)
        for server in model.servers:
            place = scene.servers[server.name]
            await place.configure(source="shared" if server.follows else "own")
            await place.set_up(timezone=server.zone, language=server.language)
            days.start(model, server, scene.deal)
            server.roles |= set(STARTING_TEAMS.items())

    async def _wait(self, length):
        until = self.model.now + length
        await self.scene.first.wait(self.scene.seconds_until(until))
        days.run_until(self.model, until, self.scene.deal)

    async def _act(self):
        taken, before = len(self.log), self._results()
        # So that even a short run has the rare ones, once there is some play for them to upset.
        weights = WEIGHTS | dict.fromkeys(self.untried() if taken > 15 else (), 40)
        while len(self.log) == taken:
            [action] = self.rng.choices(list(weights), list(weights.values()))
            self._kind = action.__name__
            for _ in range(_TRIES):
                if len(self.log) == taken:
                    await action(self)
        if not self._place:
            await comparisons.everything(self)
            return
        changed = [name for name, results in self._results().items() if results != before[name]]
        touched = [self.model.series[name] for name in dict.fromkeys([self._place.name, *changed])]
        await comparisons.after_a_step(self, self._place, touched, self._player)

    def _results(self):
        return {name: tables.standing(series) for name, series in self.model.series.items()}

    async def _compare_everything(self):
        self.log.append(f"{self.model.now:%a %d %b %H:%M} · a full comparison")
        await comparisons.everything(self)
        for player in APPS:
            comparisons.daily_dms(self, player)
        await self._wait(_TICK)

    def __str__(self):
        lines = [f"Seed {self.seed}: {(self.model.now - _START).days} days"]
        for title, counts in (("steps", self.steps), ("comparisons", self.compared)):
            lines.append(f"{counts.total():7,} {title}")
            lines += [f"{count:11,} {name}" for name, count in counts.most_common()]
        return "\n".join(lines)
