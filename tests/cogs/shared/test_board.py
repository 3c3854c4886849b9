"""One board for the shared daily, and a result in each server where its player has played."""

from unittest.mock import patch

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.features.insights import counts
from tests.cogs.play.test_skill import ONE_OVER, PAR
from tests.support.privacy import delete
from tests.support.rooms import ROOM, guests
from tests.support.server import HOUR, Seen


@pytest.fixture
async def home(new_server, first_puzzles):
    return await new_server.follow(solvers_room=True)


def points(server):
    """The results in a server, having checked that its totals agree."""
    query = "SELECT points FROM results WHERE series_id = ? ORDER BY user_id, puzzle_id"
    found = [each for (each,) in server.query(query, server.guild.id)]
    query = "SELECT coalesce(sum(points), 0) FROM totals WHERE series_id = ? AND period = 'all'"
    assert server.query(query, server.guild.id) == [(sum(found),)]
    return found


def world(server):
    return server.query(
        "SELECT points, played FROM world_scores WHERE period = 'all' AND game != 'both'"
    )


async def test_one_board_counts_and_is_shared_wherever_they_have_played(home, away):
    alice = home.member("Alice")
    abroad, alone = away.admit(alice), alice.in_dm()
    refused = await alice.slash("ladder", chain="cxld")
    assert "same for everyone" in refused and "This is a word" not in refused.labels
    await alone.click(await alone.slash("ladder"), "Hint (−15)")
    assert "💡" in await alice.slash("ladder")
    assert "65 points" in await alone.slash("ladder", chain=ONE_OVER)
    assert (points(home), points(away)) == ([65], [])
    board = await abroad.slash("ladder")
    assert "Shared daily" in board and points(away) == [65]

    await alice.click(await alice.slash("ladder"), "Share")
    assert "Share" not in (await alice.slash("ladder")).labels and not away.public("solved")
    await abroad.click(board, "Share")
    await alone.click(await alone.slash("ladder"), "Share")
    card = alone.messages()[-1]
    assert "Alice solved Ladder #1" in card and "65 points" in card
    assert not any(word in card.text.lower() for word in ONE_OVER.split())

    await alone.slash("ladder", chain=f"cold {PAR}")
    await home.wait(1)
    assert points(home) == points(away) == [85] and world(home) == [(85, 1)]
    for server in (home, away):
        [card] = server.public("solved")
        assert "85 points" in card

    assert "Shift #1" in await alice.click(await alice.slash("ladder"), ROOM)
    assert not any(await guests(home))
    await abroad.click(await abroad.click(await abroad.slash("shift"), "Give up"), "Yes, give up")
    for elsewhere in (alice, alone):
        assert "You gave up" in await elsewhere.slash("shift")
    await alice.click(await alice.slash("ladder"), ROOM)
    assert await guests(home) == [{alice.id}]


async def at_once(server, *actions):
    """SimCord runs one action at a time, so the bot hears of none until all have been sent."""
    backend, held = server.env.backend, []
    with patch.object(backend, "emit", lambda *event, **named: held.append((event, named))):
        answers = [await action for action in actions]
    for event, named in held:
        backend.emit(*event, **named)
    await server.env.settle()
    return [Seen(each.response) for each in answers]


async def test_presses_at_once_from_three_places_give_one_hint_and_one_result(home, away):
    alice = home.member("Alice")
    places = (alice, away.admit(alice), alice.in_dm())
    boards = [await place.more(await place.slash("ladder")) for place in places]
    await home.wait(5)  # Any sooner, they would be double taps.
    hints = [next(b for b in board.buttons if b.label == "Hint (−15)") for board in boards]
    presses = (
        place.actor.click(board.message, custom_id=hint.custom_id)
        for place, board, hint in zip(places, boards, hints, strict=True)
    )
    assert all("💡" in each for each in await at_once(home, *presses))
    chain = {"chain": f"cold {PAR}"}
    answers = [place.actor.slash(place.channel, "ladder", **chain) for place in places[:2]]
    seen = await at_once(home, *answers, places[2].actor.slash("ladder", **chain))
    assert all("85 points" in each for each in seen)
    assert points(home) == points(away) == [85] and world(home) == [(85, 1)]


async def test_a_result_counts_only_where_they_have_played_in_whatever_order(home, away):
    alice, late = home.member("Alice"), await home.another()
    for server in (away, late):
        await server.configure(reminder_role=await server.plain_role("Ping"))
    abroad = away.admit(alice)
    for place in (abroad, late.admit(alice)):
        await place.slash("remind")
    await alice.in_dm().solve("shift")
    await late.follow()
    assert points(home) == points(away) == points(late) == []
    await alice.slash("ladder", chain="cord")
    assert (points(home), points(away)) == ([100], [])

    await delete(alice)
    await alice.slash("shift")
    assert not home.query("SELECT * FROM members WHERE guild_id = ?", home.guild.id)


async def test_a_closed_days_boards_are_cleared_in_batches(home, monkeypatch):
    monkeypatch.setattr("bot.core.upkeep.expiry.ROWS_AT_ONCE", 2)
    people = [home.stranger(f"P{number}") for number in range(5)]
    for person, chain in zip(people, ("cord", PAR, "cord", "cord", PAR), strict=True):
        await person.slash("ladder", chain=chain)
    await home.wait(23 * HOUR)
    assert not home.query("SELECT * FROM boards") and world(home) == [(100, 1)] * 2
    unfinished = home.query("SELECT user_id FROM unfinished ORDER BY user_id")
    assert unfinished == [(people[at].id,) for at in (0, 2, 3)]


async def test_a_void_a_ban_and_a_replacement_stay_in_their_server(home, away):
    alice, bob = home.member("Alice"), home.member("Bob")
    abroad, moderator = away.admit(alice), home.moderator
    await alice.solve("shift")
    drawn = await alice.slash("ladder", chain=ONE_OVER)
    await abroad.slash("ladder")
    struck = await moderator.slash("puzzles void", member=alice.actor, game="ladder")
    assert "in this server alone" in struck
    board = await alice.slash("ladder")
    assert "won't count here" in board and "Solution" not in board and "Share" not in board.labels
    assert "can't share it here" in await alice.click(drawn, "Share")
    assert "Share" in (await abroad.slash("ladder", chain=f"cold {PAR}")).labels
    await alice.click(await alice.slash("shift"), ROOM)
    assert (points(home), points(away)) == ([100], [100, 100]) and not any(await guests(home))
    assert "final" not in await moderator.slash("puzzles unvoid", member=alice.actor, game="ladder")
    await alice.click(await alice.click(await alice.slash("shift"), ROOM), "Join anyway")
    assert (points(home), await guests(home)) == ([100, 100], [{alice.id}])

    await moderator.slash("puzzles ban", member=alice.actor)
    assert "banned" in await alice.slash("ladder") and "banned" not in await abroad.slash("ladder")
    assert "Alice" in await abroad.slash("leaderboard")
    await moderator.slash("puzzles unban", member=alice.actor)

    await bob.slash("ladder", chain=ONE_OVER)
    await moderator.slash("puzzles void", member=alice.actor, game="ladder")
    await moderator.slash("puzzles replace", game="ladder")
    assert "result was removed" in await alice.slash("ladder")
    assert "Shared daily" not in await bob.slash("ladder")
    assert "Solved in 5 moves" in await bob.in_dm().slash("ladder")
    await bob.in_dm().slash("ladder", chain=f"cold {PAR}")
    assert (points(home), points(away)) == ([100], [100, 100])


async def test_insights_and_audit_follow_play_elsewhere(home):
    alice, idler, lurker = map(home.member, ("Alice", "Idler", "Lurker"))
    await alice.slash("ladder", chain="cord")
    await idler.slash("ladder", chain="bold")
    await lurker.slash("ladder")
    for member in (alice, lurker):
        await member.in_dm().slash("ladder", chain=f"cold {PAR}")
    await alice.slash("ladder")
    turnout = lambda db: counts.turnout(db, home.guild.id, 1, 1)  # noqa: E731
    assert await home.bot.runtime.db.read(turnout) == [(1, 3, 3, 2)]
    assert "has closed" in await home.moderator.slash("puzzles audit", member=alice.actor)

    await home.next_day()
    await alice.in_dm().solve("ladder")
    assert await home.bot.runtime.db.read(turnout) == [(1, 3, 3, 2)]
    assert "Ladder #1" in await home.moderator.slash("puzzles audit", member=alice.actor)


async def test_a_server_that_posts_late_counts_what_was_played_before(home):
    late, alice = await home.another(), home.member("Alice")
    await late.admit(alice).slash("practice", game="shift")
    await alice.solve("ladder")
    await late.follow()
    assert points(late) == [100]


async def test_a_day_that_is_never_posted_counts_nothing_and_leaves_the_board(home, away):
    alice = home.member("Alice")
    await away.admit(alice).solve("ladder")
    silenced = discord.Permissions(send_messages=True).value
    home.env.backend.set_overwrite(away.channel.id, Overwrite(home.bot.user.id, 1, 0, silenced))
    await home.next_day()
    await alice.solve("ladder")
    await away.moderator.slash("puzzles pause")
    home.env.backend.set_overwrite(away.channel.id, Overwrite(home.bot.user.id, 1, 0, 0))
    await home.restart(down_for=HOUR)
    assert away.query("SELECT number FROM days WHERE series_id = ?", away.guild.id) == [(1,)]
    assert points(away) == [100] and "Solved" in await alice.slash("ladder")
