"""What there is to know. Players and servers go by their names, shared series by language."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from .boards import Puzzle

SHARED_ROLLOVER = time(8, tzinfo=ZoneInfo("UTC"))


@dataclass(eq=False)
class Entry:
    """A day's ladder or lock in one series. Following servers share its puzzle, and no more."""

    puzzle: Puzzle
    results: dict = field(default_factory=dict)
    credited: set = field(default_factory=set)
    """Those who finished a puzzle that this one replaced."""
    voided: set = field(default_factory=set)
    struck: dict = field(default_factory=dict)
    """Each result as it was when it was voided. The shared board may have bettered it since."""
    visitors: set = field(default_factory=set)
    barred: set = field(default_factory=set)
    """Those who erased their go at it here."""


@dataclass(eq=False)
class Day:
    number: int
    date: date
    closes: datetime
    entries: dict = field(default_factory=dict)
    excused: bool = False
    downtime: timedelta = timedelta()


@dataclass(frozen=True)
class Queued:
    date: date
    game: str
    language: str
    words: tuple
    """A ladder's ends, or a lock's answer."""


@dataclass(eq=False)
class Tournament:
    name: str
    first: date
    last: date
    teams: list
    stopped: bool = False
    scores: dict = field(default_factory=dict)
    """By day, game and player."""
    team_of: dict = field(default_factory=dict)
    """By day and player."""


@dataclass(eq=False)
class Series:
    name: str
    language: str
    days: list = field(default_factory=list)
    newest_post: tuple = (0, date.min)
    """Its number and date. A restore doesn't take it out of the channel."""
    banned: set = field(default_factory=set)
    hidden: set = field(default_factory=set)
    is_server = paused = False
    follows = True

    @property
    def day(self):
        return self.days[-1]

    @property
    def rollover(self):
        return SHARED_ROLLOVER if self.follows else time(9, tzinfo=ZoneInfo(self.zone))

    def entries(self):
        return [(day, *each) for day in self.days for each in day.entries.items()]


@dataclass(eq=False)
class Server(Series):
    zone: str = "UTC"
    follows: bool = False
    paused: bool = False
    strict: bool = False
    players: set = field(default_factory=set)
    """Those who have played here, whose shared results therefore count here."""
    roles: set = field(default_factory=set)
    """Each a player and a team."""
    queue: dict = field(default_factory=dict)
    """By date and game."""
    previews: list = field(default_factory=list)
    """All that moderators have typed, whether or not they then queued it."""
    seen: dict = field(default_factory=lambda: defaultdict(set))
    """Who has seen the words of each."""
    tournaments: list = field(default_factory=list)
    is_server = True


@dataclass(eq=False)
class Model:
    now: datetime
    series: dict
    apps: dict
    """The language of each player's Discord app."""
    usual: dict
    days_per_freeze: int = 7
    last_opened: dict = field(default_factory=dict)
    named: set = field(default_factory=set)
    """In the world table."""
    reminded: set = field(default_factory=set)
    daily_dms: set = field(default_factory=set)
    """Those sent, each a player and a date."""

    @property
    def servers(self):
        return [each for each in self.series.values() if each.is_server]

    @property
    def shared(self):
        return [each for each in self.series.values() if not each.is_server]

    def is_open(self, series):
        return bool(series.days) and self.now < series.day.closes
