import os
import subprocess
import sys
from datetime import date, datetime
from importlib.resources import files

import pytest

from bot.core.dates.dates import parse_date
from bot.core.dates.zones import _OTHER_NAMES, matching_zones, parse_zone, zone_of
from bot.errors import Refusal

WEDNESDAY = date(2027, 1, 6)
HOURS_AHEAD_IN_JULY = {
    "Pacific": -7,
    "Central": -5,
    "EST": -4,
    "Mountain Standard Time": -6,
    "GMT+2": 2,
    "utc + 2": 2,
    "UTC\N{MINUS SIGN}3:30": -3.5,
    "+0545": 5.75,
    "UTC+5.5": 5.5,
    "GMT-0": 0,
    "GMT": 0,
    "Etc/GMT+2": -2,
    "São Paulo": -3,
    "ZÜRICH": 2,
    "St. John's": -2.5,
    "Port-au-Prince": -4,
    "Mumbai": 5.5,
    "Beijing": 8,
}


@pytest.mark.parametrize(("typed", "hours"), HOURS_AHEAD_IN_JULY.items())
def test_a_zone_means_what_people_mean_by_it(typed, hours):
    stored = parse_zone(typed)
    assert datetime(2027, 7, 1, tzinfo=zone_of(stored)).utcoffset().total_seconds() == hours * 3600
    assert parse_zone(stored) == stored == matching_zones(typed)[0]


def test_every_other_name_leads_to_a_real_zone():
    assert all(parse_zone(zone) == zone for zone in _OTHER_NAMES)
    assert parse_zone("Pacific") == "America/Los_Angeles"


@pytest.mark.parametrize("typed", ["UTC+15", "UTC-13", "UTC+2:75", "time", " ", "Narnia"])
def test_what_is_no_zone_is_refused(typed):
    with pytest.raises(Refusal, match="time zone"):
        parse_zone(typed)


def test_the_hosts_zone_files_are_ignored(tmp_path):
    (tmp_path / "Asia").mkdir()
    (tmp_path / "Asia/Tokyo").write_bytes((files("tzdata") / "zoneinfo/UTC").read_bytes())
    script = "from bot.core.dates.zones import *; print(datetime.now(zone_of('Asia/Tokyo')))"
    env = os.environ | {"PYTHONTZPATH": str(tmp_path)}
    assert b"+09:00" in subprocess.check_output([sys.executable, "-c", script], env=env)


@pytest.mark.parametrize(
    ("typed", "back", "ahead"),
    [
        ("2027-01-04", "2027-01-04", "2027-01-04"),
        ("Tomorrow", "2027-01-07", "2027-01-07"),
        ("friday", "2027-01-01", "2027-01-08"),
        ("wed", "2027-01-06", "2027-01-06"),
        ("4 Jan", "2027-01-04", "2028-01-04"),
        ("December 25th", "2026-12-25", "2027-12-25"),
        ("29 feb", "2024-02-29", "2028-02-29"),
        ("Sept 3, 2025", "2025-09-03", "2025-09-03"),
    ],
)
def test_a_date_is_read_in_either_direction(typed, back, ahead):
    assert [str(parse_date(typed, WEDNESDAY, way)) for way in ("back", "ahead")] == [back, ahead]


@pytest.mark.parametrize("typed", ["4/1", "04.01.2027", "31 Feb", "2027-13-01", "4 ju", ""])
def test_an_unclear_date_is_refused(typed):
    with pytest.raises(Refusal, match="Write it like"):
        parse_date(typed, WEDNESDAY, "back")
