"""Puzzles that are made before their hour."""

import pytest

from bot.core import generation
from bot.core.posting import ahead
from tests.support.server import HOUR


@pytest.fixture
def ahead_seconds():
    return 2 * HOUR  # These tests' scheduler looks only once an hour.


@pytest.fixture
async def made(server, monkeypatch):
    """Tomorrow's puzzles by game, shortly before their hour."""
    found = {}

    async def noted(*arguments, **named):
        puzzle = await generation.make_puzzle(*arguments, **named)
        assert found.setdefault(puzzle.game, puzzle) is puzzle
        return puzzle

    monkeypatch.setattr(ahead, "make_puzzle", noted)
    await server.wait(20.5 * HOUR)
    assert found.keys() == {"ladder", "shift"}
    return found


async def kept(server, made):
    """The games in which the next day has the puzzle that was made ahead."""
    await server.next_day()
    assert len(server.dailies()) == 2
    rows = server.query("SELECT game, start, goal FROM puzzles WHERE series_id > 0 AND number = 2")
    return {game for game, *ends in rows if ends == [made[game].start, made[game].goal]}


async def test_they_are_stored_nowhere_and_open_at_the_hour(server, alice, made):
    ladder = made["ladder"]
    assert len(server.query("SELECT id FROM puzzles")) == 2
    assert not server.mentions_of(repr(made["shift"].start))
    await server.configure(scoring="strict", threads=True)
    assert await kept(server, made) == {"ladder", "shift"}
    stored = server.query("SELECT strict, spent FROM puzzles WHERE number = 2 AND game = 'ladder'")
    assert stored == [(1, " ".join(ladder.spent))]
    assert "100 points" in await alice.solve("ladder")


@pytest.mark.parametrize(
    "change", [{"difficulty": "easy"}, {"ladder_length": 5}, {"wrap": False}, {"language": "es"}]
)
async def test_a_change_of_settings_is_honoured(server, made, change):
    await server.configure(**change)
    await server.next_day()
    starts = server.query("SELECT start FROM puzzles WHERE number = 2")
    assert len(starts) == 2 and not {(each.start,) for each in made.values()} & set(starts)


async def test_a_word_blocked_since_is_not_used(server, made):
    await server.moderator.slash("dictionary block", words=made["ladder"].start)
    assert not await kept(server, made)


async def test_a_ladder_set_as_a_challenge_since_is_not_repeated(server, alice, made):
    await alice.slash("challenge", start=made["ladder"].goal, end=made["ladder"].start)
    assert await kept(server, made) == {"shift"}


async def test_a_replaced_daily_counts_against_the_next(server, made):
    await server.moderator.slash("puzzles replace", game="ladder")
    assert not await kept(server, made)


async def test_a_restart_loses_only_the_work(server, made):
    await server.restart(down_for=HOUR)
    assert len(server.dailies()) == 2


async def test_a_day_and_its_recap_come_with_pictures_in_a_large_bot(new_server, monkeypatch):
    monkeypatch.setattr("cogs.framework.delivery.pictures.MANY_SERVERS", 1)
    await new_server.set_up()
    await (alice := new_server.member("Alice")).solve("ladder")
    await new_server.next_day()
    recap = new_server.latest("Recap of #1")
    assert "par route" in recap and (await recap.attachment()).startswith(b"\x89PNG")
    assert (await (await alice.slash("stats")).attachment()).startswith(b"\x89PNG")
    assert len(new_server.dailies()) == 2
