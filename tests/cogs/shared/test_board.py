"""One board for the shared daily, and a result in each server where its player has played."""

import asyncio
from copy import copy

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.services.play import access, playing
from bot.storage.tables import insights, members
from tests.cogs.commands.test_skill import ONE_OVER, PAR
from tests.cogs.commands.test_tournament import create, give, rows, table
from tests.cogs.delivery.test_room import guests
from tests.support.server import HOUR, Member


async def follow(server, **settings):
    await server.configure(source="shared", **settings)
    await server.set_up()
    return server


@pytest.fixture
async def home(new_server, first_puzzles):
    return await follow(new_server, solvers_room=True)


@pytest.fixture
async def away(home):
    return await follow(await home.another())


def visiting(server, member):
    return Member(server, server.guild.add_member(member.actor.user))


def points(server):
    """The results in a server, having checked that its totals agree."""
    query = "SELECT points FROM results WHERE series_id = ? ORDER BY user_id, puzzle_id"
    found = [each for (each,) in server.query(query, server.guild.id)]
    query = "SELECT total(points) FROM totals WHERE series_id = ? AND period = 'all'"
    assert server.query(query, server.guild.id) == [(sum(found),)]
    return found


def world(server):
    return server.query(
        "SELECT points, played FROM world_scores WHERE period = 'all' AND game != 'both'"
    )


async def test_one_board_counts_and_is_shared_wherever_they_have_played(home, away):
    alice = home.member("Alice")
    abroad, alone = visiting(away, alice), alice.in_dm()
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

    assert await guests(home) == [set()]
    await abroad.click(await abroad.click(await abroad.slash("shift"), "Give up"), "Yes, give up")
    for elsewhere in (alice, alone):
        assert "You gave up" in await elsewhere.slash("shift")
    assert await guests(home) == [{alice.id}]


async def test_two_answers_at_once_from_two_servers_give_one_result(home, away):
    """SimCord runs one interaction at a time, so these go straight to the service."""
    runtime = copy(home.bot.runtime)
    runtime.now = home.env.now().timestamp
    players = [members.Member(each.guild.id, 7, "Alice") for each in (home, away)]
    contexts = [await access.daily_context(runtime, player, "ladder") for player in players]
    await asyncio.gather(*(playing.answer(runtime, each, f"cold {PAR}") for each in contexts))
    assert points(home) == points(away) == [100] and world(home) == [(100, 1)]


async def test_a_void_a_ban_and_a_replacement_stay_in_their_server(home, away):
    alice, bob = home.member("Alice"), home.member("Bob")
    abroad, moderator = visiting(away, alice), home.moderator
    await alice.solve("shift")
    drawn = await alice.slash("ladder", chain=ONE_OVER)
    await abroad.slash("ladder")
    struck = await moderator.slash("puzzles void", member=alice.actor, game="ladder")
    assert "in this server alone" in struck
    board = await alice.slash("ladder")
    assert "won't count here" in board and "Solution" not in board and "Share" not in board.labels
    assert "can't share it here" in await alice.click(drawn, "Share")
    assert "Share" in (await abroad.slash("ladder", chain=f"cold {PAR}")).labels
    await alice.slash("ladder")
    assert (points(home), points(away), await guests(home)) == ([100], [100], [set()])
    assert "locked" not in await moderator.slash(
        "puzzles unvoid", member=alice.actor, game="ladder"
    )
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
    assert (points(home), points(away)) == ([100], [100])


async def test_teams_insights_and_audit_follow_play_elsewhere(home):
    red = await home.plain_role("Red")
    await create(home, team_1=red)
    alice, idler, lurker = map(home.member, ("Alice", "Idler", "Lurker"))
    await give(home, alice, red)
    await alice.slash("ladder", chain="cord")
    await idler.slash("ladder", chain="bold")
    await lurker.slash("ladder")
    for member in (alice, lurker):
        await member.in_dm().slash("ladder", chain=f"cold {PAR}")
    await alice.slash("ladder")
    assert rows(await table(alice), "Teams") == [(1, "Red", 100)]
    turnout = lambda db: insights.turnout(db, home.guild.id, 1, 1)  # noqa: E731
    assert await home.bot.runtime.db.read(turnout) == [(1, 2, 2, 1)]
    assert "has closed" in await home.moderator.slash("puzzles audit", member=alice.actor)

    await home.next_day()
    await alice.in_dm().solve("ladder")
    assert rows(await table(alice), "Teams") == [(1, "Red", 200)]
    assert await home.bot.runtime.db.read(turnout) == [(1, 2, 2, 1)]
    assert "Ladder #1" in await home.moderator.slash("puzzles audit", member=alice.actor)


async def test_a_server_that_posts_late_counts_what_was_played_before(home):
    late, alice = await home.another(), home.member("Alice")
    await visiting(late, alice).slash("practice", game="shift")
    await alice.solve("ladder")
    await follow(late)
    assert points(late) == [100]


async def test_a_day_that_is_never_posted_counts_nothing_and_leaves_the_board(home, away):
    alice = home.member("Alice")
    await visiting(away, alice).solve("ladder")
    silenced = discord.Permissions(send_messages=True).value
    home.env.backend.set_overwrite(away.channel.id, Overwrite(home.bot.user.id, 1, 0, silenced))
    await home.next_day()
    await alice.solve("ladder")
    await away.moderator.slash("puzzles pause")
    home.env.backend.set_overwrite(away.channel.id, Overwrite(home.bot.user.id, 1, 0, 0))
    await home.restart(down_for=HOUR)
    assert away.query("SELECT number FROM days WHERE series_id = ?", away.guild.id) == [(1,)]
    assert points(away) == [100] and "Solved" in await alice.slash("ladder")
