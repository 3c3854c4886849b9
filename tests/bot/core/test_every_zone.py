"""A year of posting times in every IANA zone, against the C library's reading of the rules."""

import subprocess
from collections import defaultdict
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from importlib.resources import files
from itertools import pairwise

import pytest

from bot.core.dates.zones import parse_zone, zone_of
from bot.core.days.schedule import Schedule

ZONES = sorted(set((files("tzdata") / "zones").read_text().split()) - {"Factory"})
FOLDER = files("tzdata") / "zoneinfo"
YEAR = [date(2027, 1, 1) + timedelta(days) for days in range(365)]
HALF_HOURS = [time(hour, minute) for hour in range(24) for minute in (0, 30)]
# Typed, these mean their regions, summer time included.
REGIONS = {"EST", "MST"}


def _seconds(clock):
    """From zdump's 02, 0230 or 02:30."""
    digits = clock.replace(":", "").ljust(6, "0")
    return int(digits[:2]) * 3600 + int(digits[2:4]) * 60 + int(digits[4:])


def _as_if_utc(day, clock=time()):
    return datetime.combine(day, clock, UTC).timestamp()


@pytest.fixture(scope="module")
def offsets():
    """For each zone, when each of its offsets from UTC begins."""
    command = ["zdump", "-i", "-c", "2026,2029", *(str(FOLDER / zone) for zone in ZONES)]
    listings = subprocess.check_output(command, text=True).split("TZ=")[1:]
    found = defaultdict(tuple)
    for zone, listing in zip(ZONES, listings, strict=True):
        for line in listing.strip().splitlines()[1:]:
            day, clock, written, *_ = line.split("\t")
            offset = _seconds(written[1:]) * (-1 if written[0] == "-" else 1)
            since = 0 if day == "-" else _as_if_utc(date.fromisoformat(day)) + _seconds(clock)
            found[zone] += ((since - offset, offset),)
    assert len(found) > 590 and len(found["Europe/London"]) == 7
    return found


def expected_opening(changes, day, clock):
    """When clocks first show that time, or would have if they hadn't jumped over it."""
    wall = _as_if_utc(day, clock)
    for (_, offset), (until, next_offset) in pairwise(changes):
        if wall < until + max(offset, next_offset):
            return wall - offset
    return wall - changes[-1][1]


@cache
def expected_year(changes):
    return [expected_opening(changes, day, time(9)) for day in YEAR]


def schedule_in(name, clock):
    return Schedule(clock, zone_of(name if name in REGIONS else parse_zone(name)))


def check(name, changes, clock, days):
    schedule = schedule_in(name, clock)
    for day in days:
        opening = expected_opening(changes, day, clock)
        assert schedule.opening(day) == opening, (name, clock, day)
        either_side = schedule.date_at(opening - 1), schedule.date_at(opening)
        assert either_side == (day - timedelta(1), day), (name, clock, day)


def test_every_day_of_a_year_opens_on_time_in_every_zone(offsets):
    for name, changes in offsets.items():
        assert list(map(schedule_in(name, time(9)).opening, YEAR)) == expected_year(changes), name


def test_every_posting_time_survives_every_change_of_the_clocks(offsets):
    for changes, name in {changes: name for name, changes in offsets.items()}.items():
        nights = [datetime.fromtimestamp(at + offset, UTC).date() for at, offset in changes[1:]]
        days = [night + timedelta(n) for night in nights if night in YEAR for n in (-1, 0, 1)]
        days.append(YEAR[0])
        for clock in (*HALF_HOURS, time(23, 59)):
            check(name, changes, clock, days)
