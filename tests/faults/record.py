"""The run's own record of what happened."""

import re
from dataclasses import dataclass, field
from datetime import date, datetime

POINTS = re.compile(r"Solved in.*\n\*\*(\d+) points")


@dataclass
class Answer:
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
    players: dict  # server: its players
    days: list = field(default_factory=list)
    answers: list = field(default_factory=list)
    tournaments: dict = field(default_factory=dict)  # server: those that it holds
    stats: dict = field(default_factory=dict)  # user id: what /stats said at the end
