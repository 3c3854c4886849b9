"""A freeze keeps a streak going over a missed day."""

import pytest

from tests.support.server import DAY

SAVED = "🧊 1 freeze saved your 2-day streak."


@pytest.fixture
def short_weeks(monkeypatch):
    monkeypatch.setattr("bot.puzzles.scoring.DAYS_PER_FREEZE", 2)


async def play(server, member, marks):
    """Each x is a day played and each - a day missed."""
    for mark in marks:
        if mark == "x":
            await member.solve("shift")
        await server.next_day()


async def test_the_seventh_day_earns_a_freeze_and_a_missed_day_spends_it(server, alice):
    await play(server, alice, "xxxxxx")
    assert "Freezes 0 of 2 🧊 · 1 more day earns one" in await alice.slash("stats")
    await play(server, alice, "x")
    assert "Freezes 1 of 2 🧊 · 7 more days earn one" in await alice.slash("stats")
    assert "🧊" not in await alice.slash("ladder")
    await server.next_day()
    assert "1 freeze saved your 7-day streak" in await alice.slash("ladder")
    assert "🧊" not in await alice.slash("practice", game="shift", difficulty="easy")
    await alice.solve("shift")
    assert "🧊" not in await alice.slash("ladder")
    assert "Streak 8 days · Best 8\nFreezes 0 of 2" in await alice.slash("stats")
    await server.next_day()
    assert "Server streak: 1 day" in server.latest("Recap")
    await server.next_day()
    assert "🧊" not in await alice.slash("ladder")
    assert "Streak 0 days · Best 8" in await alice.slash("stats")


async def test_an_outage_spends_none_and_a_void_spends_one_until_lifted(short_weeks, server, alice):
    await play(server, alice, "xxx")
    await server.restart(down_for=DAY)
    assert "Streak 3 days · Best 3\nFreezes 1 of 2" in await alice.slash("stats")
    third = {"member": alice.actor, "game": "shift", "number": 3}
    await server.moderator.slash("puzzles void", **third)
    assert SAVED in await alice.slash("ladder")
    assert "Streak 2 days · Best 2\nFreezes 0 of 2" in await alice.slash("stats")
    await server.moderator.slash("puzzles unvoid", **third)
    assert "🧊" not in await alice.slash("ladder")
    assert "Streak 3 days · Best 3\nFreezes 1 of 2" in await alice.slash("stats")


async def test_a_frozen_shared_streak_holds_everywhere_and_keeps_its_language(short_weeks, home):
    alice = home.member("Alice")
    await play(home, alice, "xx-")
    for place in (alice, alice.in_dm()):
        assert SAVED in await place.slash("ladder")
        assert "Streak 2 days" in await place.slash("stats")
    home.speak("de", alice.id)
    assert "Serie 2 Tage" in await alice.in_dm().slash("stats")


async def test_a_finish_tells_of_a_freeze_earned_or_spent(short_weeks, server, alice):
    assert "🧊" not in await alice.solve("shift")
    await server.next_day()
    assert "You earned a freeze" in await alice.solve("shift")
    await play(server, alice, "x-")
    finish = await alice.solve("shift")
    assert "1 freeze saved your 3-day streak" in finish and "earned" not in finish
