"""Downtime and clocks cost players nothing."""

import sqlite3
from unittest.mock import Mock

import pytest

from bot.cli.doctor import examine
from bot.db import metadata
from tests.support.server import DAY, HOUR, MONDAY_NOON


async def streak(member):
    return int((await member.slash("stats")).text.split("Streak ")[1].split()[0])


@pytest.fixture
def idle_timers():
    """The bot's own, since downtime is measured by them."""


def dispatch(server, event, subject):
    """SimCord has no outages."""
    with server.as_the_bot():
        server.bot.dispatch(event, subject)


@pytest.fixture
async def day_two(server, alice):
    """A minute into day 2, with day 1 solved."""
    await alice.solve("shift")
    await server.restart(down_for=21 * HOUR + 60)
    assert len(server.dailies()) == 2


@pytest.mark.parametrize(
    ("spans", "kept"),
    [
        ([(0, 24 * HOUR)], True),
        ([(HOUR, 1.1 * HOUR), (HOUR, HOUR)], True),
        ([(23.9 * HOUR, 600)], True),
        ([(HOUR, 1.8 * HOUR)], False),
        ([(23.9 * HOUR, 60)], False),
    ],
)
async def test_two_hours_down_or_the_close_excuses_a_day(server, alice, day_two, spans, kept):
    for up, down in spans:
        await server.wait(up)
        await server.restart(down_for=down)
    if len(server.dailies()) == 2:
        await server.next_day()
    await alice.solve("shift")
    assert await streak(alice) == 1 + kept


async def test_a_day_posted_hours_late_is_excused(server, alice):
    await alice.solve("shift")
    await server.restart(down_for=24 * HOUR)
    await server.next_day()
    assert await streak(alice) == 1


async def test_a_paused_servers_last_day_is_excused_too(server, alice, day_two):
    await server.moderator.slash("puzzles pause")
    await server.restart(down_for=DAY)
    assert await streak(alice) == 1


async def test_failing_writes_excuse_the_day(server, alice, day_two, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr("cogs.upkeep.heartbeat.RETRY_SECONDS", 300)
    with monkeypatch.context() as disk:
        disk.setattr(metadata, "remember", full)
        await server.wait(2.1 * HOUR)
    await server.next_day()
    assert await streak(alice) == 1


async def test_a_disconnected_shard_excuses_the_day(server, alice, day_two):
    dispatch(server, "shard_disconnect", 0)
    await server.wait(2.1 * HOUR)
    dispatch(server, "shard_resumed", 0)
    await server.next_day()
    assert await streak(alice) == 1


async def test_an_unavailable_server_is_excused_and_its_neighbour_is_not(server, alice):
    other = await server.another()
    await other.set_up()
    cached = server.bot.get_guild(server.guild.id)
    for event in ("guild_unavailable", "guild_available"):
        cached.unavailable = event == "guild_unavailable"
        dispatch(server, event, cached)
        await server.wait(2.1 * HOUR)
    assert server.query("SELECT series_id FROM days WHERE excused = 1") == [(server.guild.id,)]


async def test_the_first_day_has_todays_date_and_lasts_until_tomorrow(new_server):
    server = new_server
    await server.restart(down_for=26 * DAY + 20 * HOUR + 50 * 60)
    await server.set_up()
    await server.wait(HOUR)
    assert [post.title for post in server.dailies()] == ["Doublets #1 · Sunday 1 February"]
    await server.moderator.slash("puzzles pause")
    await server.restart(down_for=3 * DAY - 4 * HOUR)
    await server.moderator.slash("puzzles resume")
    await server.wait(4 * HOUR)
    assert server.dailies()[-1].title == "Doublets #2 · Wednesday 4 February"


async def test_a_change_of_time_leaves_an_hour_and_says_when(new_server):
    server, alice = new_server, new_server.member("Alice")
    await server.set_up(time="6pm")
    await server.restart(down_for=DAY)
    reply = await server.configure(time="9am")
    [(closes_at,)] = server.query("SELECT closes_at FROM days")
    assert f"#1 closes: <t:{int(closes_at)}:f>" in reply
    await server.wait(HOUR - 5)
    assert len(server.dailies()) == 1 and "100 points" in await alice.solve("shift")
    await server.wait(120)
    assert len(server.dailies()) == 2


async def test_the_reply_shows_the_time_in_the_chosen_zone(new_server):
    reply = await new_server.set_up(timezone="GMT+5:30")
    assert "UTC+05:30, where it is now Monday 17:30" in reply


def set_clock_back(server, monkeypatch, seconds):
    true_now = server.bot.runtime.now
    monkeypatch.setattr(server.bot.runtime, "now", lambda: true_now() - seconds)


async def test_posting_recovers_from_a_clock_that_was_a_year_ahead(server, alice, monkeypatch):
    await alice.solve("shift")
    await server.restart(down_for=365 * DAY)
    await alice.solve("shift")
    set_clock_back(server, monkeypatch, 365 * DAY)
    assert "dated in the future" in await server.moderator.slash("puzzles status")
    await server.wait(301)
    assert "clock on my host was ahead" in await server.moderator.slash("puzzles status")
    assert not server.query("SELECT * FROM champions")
    assert "Alice · 200" in await alice.slash("leaderboard", period="month")
    await server.wait(DAY)
    await server.wait(22 * HOUR)
    assert [post.title for post in server.dailies()] == [
        "Doublets #1 · Monday 5 January",
        "Doublets #2 · Tuesday 6 January",
        "Doublets #3 · Wednesday 7 January",
    ]
    assert "No problems" in await server.moderator.slash("puzzles status")
    assert await streak(alice) == 2


async def test_a_season_that_the_clock_ended_early_ends_again_in_time(server, alice, monkeypatch):
    await alice.solve("shift")
    await server.restart(down_for=365 * DAY)
    set_clock_back(server, monkeypatch, 365 * DAY)
    await server.wait(301)
    await alice.solve("shift")
    set_clock_back(server, monkeypatch, -27 * DAY)
    await server.wait(301)
    early, final = server.public("January 2026 season is over")
    assert "100 points" in early and "200 points" in final


async def test_a_clock_that_steps_back_doubles_no_post(server, day_two, monkeypatch):
    set_clock_back(server, monkeypatch, HOUR)
    await server.wait(2 * HOUR)
    assert server.query("SELECT date FROM days") == [("2026-01-05",), ("2026-01-06",)]
    assert len(server.dailies()) == 2


@pytest.mark.sqlite_only
async def test_doctor_names_a_day_dated_in_the_future(server, monkeypatch, capsys):
    monkeypatch.setenv("DOUBLETS_DATABASE", str(server.database))
    monkeypatch.setattr("bot.cli.doctor.time", Mock(time=lambda: MONDAY_NOON.timestamp() - 2 * DAY))
    examine()
    assert "FAIL  Clock: Days are dated in the future in 1 server" in capsys.readouterr().out
