"""The run's own record of what happened."""

import re
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

from .script import Plan

POINTS = re.compile(r"Solved in.*\n\*\*(\d+) points")


@dataclass(eq=False)
class Answer:
    server: object
    user_id: int
    number: int
    game: str
    interaction: object
    lost_at: datetime | None = None  # when a restore took it away
    points_lost: int | None = None

    @property
    def key(self):
        return self.server.id, self.user_id, self.number, self.game

    @property
    def confirmed_points(self):
        found = POINTS.search(self.interaction.first_text)
        return int(found[1]) if found else None


class Day(NamedTuple):
    """One on which the bot ran, and so owes a post."""

    date: date
    plan: Plan


class Downtime(NamedTuple):
    servers: list
    start: datetime
    end: datetime


@dataclass
class Record:
    schedules: dict  # server: (time, zone)
    sources: dict  # server: one of following.SOURCES
    players: dict  # server: its players, some of whom are in another too
    days: list = field(default_factory=list)
    answers: list = field(default_factory=list)
    room_presses: list = field(default_factory=list)
    downtimes: list = field(default_factory=list)  # when the run kept servers from the bot
    troubles: list = field(default_factory=list)  # when faults may have, for some of the time
    rolled_back: set = field(default_factory=set)  # (server, number) for days that a restore undid
    tournaments: dict = field(default_factory=dict)  # server: those that it holds
    stats: dict = field(default_factory=dict)  # (server, user id): what /stats said at the end

    def kept_days(self):
        return [(number, day) for number, day in enumerate(self.days, 1) if not day.plan.lost]

    def follows(self, server, number):
        """Nobody switches on a day that will be lost, as the restore would switch them back."""
        sources, lost = self.sources[server], sum(d.plan.lost for d in self.days[: number - 1])
        return sources[(number - 1 - lost) % len(sources)] == "s"

    def switches_after(self, server, number):
        return self.follows(server, number) != self.follows(server, number + 1)

    def counts_in(self, answer, server):
        """Whether the answer was to the puzzle that this server had."""
        both_follow = all(self.follows(each, answer.number) for each in (server, answer.server))
        return both_follow or answer.server is server
