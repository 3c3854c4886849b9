"""The shared series' days, and the servers that follow it."""

from datetime import time
from math import inf

import pytest

from bot.config import load_settings
from bot.core.posting import opening
from bot.core.servers.guilds import Guild
from bot.core.setup import membership, settings
from bot.core.upkeep import expiry
from bot.errors import OperatorError
from tests.cogs.posting.test_outages import set_clock_back, streak
from tests.support.server import DAY, HOUR

UNTIL_ROLLOVER = 20 * HOUR + 60


def shared_days(server, columns="date, excused"):
    return server.query(f"SELECT {columns} FROM days WHERE series_id < 0 ORDER BY number")


def is_shared(server, game):
    return server.today(game)["start"] == server.shared_today(game)["start"]


def titles(server):
    return [post.title.removeprefix("Doublets ") for post in server.dailies()]


@pytest.fixture
async def follower(new_server):
    return await new_server.follow()


async def test_a_server_follows_from_its_next_puzzle_and_can_go_back(server, alice):
    assert not shared_days(server) and "shared" not in server.dailies()[0]
    await alice.solve("shift")
    reply = await server.configure(source="shared", scoring="strict", wrap=False)
    assert "turns at 08:00 UTC" in reply and "dictionary edits and queue don't apply" in reply
    assert "#1 is this server's own" in reply
    await server.wait(UNTIL_ROLLOVER)
    other = await server.another()
    await other.configure(source="shared", games="shift")
    assert "Posting the shared daily" in await other.set_up(time="18:00")
    assert titles(server)[1:] + titles(other) == [f"#{n} · Tuesday 6 January" for n in (2, 1)]
    assert is_shared(server, "ladder") and is_shared(server, "shift") and is_shared(other, "shift")
    assert other.dailies()[0].labels == ["Play shift", "Leaderboard", "Remind me"]
    assert "🌍 shared" in server.dailies()[1] and "strict" not in server.dailies()[1]
    await alice.solve("shift")

    reply = await server.configure(source="own", time="03:00")
    assert "#2 is the shared daily" in reply
    await server.wait(23 * HOUR)
    assert len(titles(server)) == 2, "the shared puzzle stays open until the day turns"
    await server.wait(HOUR)
    assert titles(server)[2] == "#3 · Wednesday 7 January"
    assert "shared" not in server.dailies()[2] and "strict" in server.dailies()[2]
    assert is_shared(other, "shift") and await streak(alice) == 2


async def test_edits_and_the_queue_dont_apply_but_a_blocked_word_is_never_posted(new_server):
    server, moderator = new_server, new_server.moderator
    await server.stranger("Sam").slash("ladder")
    await server.configure(source="shared")
    blocked = server.shared_today("ladder")["start"]
    assert "edits don't apply" in await moderator.slash("dictionary block", words=blocked)
    await server.set_up()
    assert blocked not in (server.today("ladder")["start"], server.today("ladder")["end"])
    assert is_shared(server, "shift") and server.dailies()[0].text.count("🌍 shared") == 1

    await moderator.slash("dictionary rollback")
    preview = await moderator.slash("queue ladder", date="tomorrow", start="cold", end="warm")
    assert "queue isn't used" in preview
    assert "queue isn't used" in await moderator.click(preview, "Queue")
    await server.wait(UNTIL_ROLLOVER)
    assert is_shared(server, "ladder")
    assert "was following the shared daily" in await moderator.slash("queue list")


async def test_replacing_pausing_and_leaving_touch_nobody_else(follower):
    other, moderator = await follower.another(), follower.moderator
    await other.follow()
    ann, bob = follower.member("Ann"), other.member("Bob")
    await ann.solve("shift")
    await bob.solve("shift")
    assert "in this server alone" in await moderator.slash("puzzles replace", game="shift")
    assert not is_shared(follower, "shift") and is_shared(other, "shift")
    assert follower.dailies()[0].text.count("🌍 shared") == 1

    await moderator.slash("puzzles pause")
    await moderator.slash("puzzles resume")
    await moderator.slash("puzzles pause")
    await follower.wait(DAY)
    await follower.wait(DAY)
    await moderator.slash("puzzles resume")
    assert titles(follower) == ["#1 · Monday 5 January", "#2 · Wednesday 7 January"]
    await ann.solve("shift")
    assert await streak(ann) == 2 and len(titles(other)) == 3

    world = "SELECT * FROM puzzles LEFT JOIN results ON puzzle_id = id WHERE puzzles.series_id < 0"
    before, runtime = follower.query(world), follower.bot.runtime
    await membership.removed(runtime, follower.guild.id)
    await runtime.db.write(lambda db: expiry.purge_some(db, follower.guild.id, inf))
    assert not follower.mentions_of(follower.guild.id) and follower.query(world) == before


async def test_the_day_turns_by_itself_and_is_excused_by_an_outage(new_server):
    server = new_server
    await server.stranger("Sam").slash("ladder")
    await server.wait(UNTIL_ROLLOVER)
    assert shared_days(server, "opens_at")[1][0] % DAY == pytest.approx(8 * HOUR, abs=70)
    await server.wait(DAY)
    await server.restart(down_for=3 * HOUR)
    assert shared_days(server)[1:] == [("2026-01-06", False), ("2026-01-07", True)]


@pytest.mark.parametrize(("old", "new"), [("shared", "own"), ("own", "shared")])
async def test_a_switch_as_a_post_goes_out_doesnt_change_whether_it_was_late(
    new_server, monkeypatch, old, new
):
    async def switch_first(runtime, *post, record=opening.record_post):
        await settings.change(runtime, new_server.guild.id, Guild.source.to(new))
        await record(runtime, *post)

    await new_server.configure(source=old)
    await new_server.set_up(time="03:00")
    monkeypatch.setattr(opening, "record_post", switch_first)
    await new_server.restart(down_for=DAY + UNTIL_ROLLOVER)
    query = """SELECT source, posted, excused FROM days JOIN guilds ON id = series_id
        WHERE number = 2"""
    assert new_server.query(query) == [(new, True, old == "own")]


async def test_an_outage_across_the_turn_costs_no_day_and_no_streak(follower):
    ann = follower.member("Ann")
    await ann.solve("shift")
    await follower.wait(UNTIL_ROLLOVER)
    await follower.restart(down_for=DAY + 3 * HOUR)
    assert titles(follower)[1:] == ["#2 · Tuesday 6 January", "#3 · Wednesday 7 January"]
    await ann.in_dm().solve("shift")
    assert is_shared(follower, "shift") and await streak(ann) == await streak(ann.in_dm()) == 2


async def test_shared_days_recover_from_a_clock_that_was_a_year_ahead(follower, monkeypatch):
    ann = follower.member("Ann")
    await ann.solve("shift")
    await follower.restart(down_for=365 * DAY)
    await ann.solve("shift")
    set_clock_back(follower, monkeypatch, 365 * DAY)
    await follower.wait(HOUR + 1)
    await follower.wait(DAY)
    await follower.wait(20 * HOUR)
    assert [day for day, _ in shared_days(follower)] == [f"2026-01-0{n}" for n in (5, 6, 7)]
    assert titles(follower)[1:] == ["#2 · Tuesday 6 January", "#3 · Wednesday 7 January"]
    assert is_shared(follower, "shift")
    assert await streak(ann) == await streak(ann.in_dm()) == 2


def test_the_shared_time_is_a_time_of_day_in_utc(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert load_settings().shared_time == time(8)
    monkeypatch.setenv("DOUBLETS_SHARED_TIME", "6:30")
    assert load_settings().shared_time == time(6, 30)
    for wrong in ("8", "24:00", "08:00+02:00", "noon"):
        monkeypatch.setenv("DOUBLETS_SHARED_TIME", wrong)
        with pytest.raises(OperatorError, match=r"DOUBLETS_SHARED_TIME is wrong.*such as 08:00"):
            load_settings()
