"""The run's own record of what happened."""

import re
from dataclasses import dataclass, field
from datetime import date, datetime

POINTS = re.compile(r"Solved in.*\n\*\*(\d+) points")


@dataclass
class Answer:
    server: object
    user_id: int
    number: int
    game: str
    interaction: object

    @property
    def confirmed_points(self):
        found = self.interaction.result and POINTS.search(self.interaction.result.text)
        return int(found[1]) if found else None


@dataclass
class Day:
    """One on which the bot ran, and so owes a post."""

    date: date
    calm: bool
    troubled_until: datetime | None = None


@dataclass
class Record:
    schedules: dict  # server: (time, zone)
    plans: dict  # server: one of following.PLANS
    players: dict  # server: its players, some of whom are in another too
    days: list = field(default_factory=list)
    answers: list = field(default_factory=list)
    tournaments: dict = field(default_factory=dict)  # server: those that it holds
    stats: dict = field(default_factory=dict)  # (server, user id): what /stats said at the end

    def follows(self, server, number):
        plan = self.plans[server]
        return plan[(number - 1) % len(plan)] == "s"

    def switches_after(self, server, number):
        return self.follows(server, number) != self.follows(server, number + 1)

    def counts_in(self, answer, server):
        """Whether the answer was to the puzzle that this server had."""
        both_follow = all(self.follows(each, answer.number) for each in (server, answer.server))
        return both_follow or answer.server is server
