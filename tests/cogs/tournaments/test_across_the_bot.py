"""Tournaments where they meet settings, the queue, the shared daily and privacy."""

import asyncio
import json
from unittest.mock import AsyncMock, MagicMock

import pytest

from bot.db.errors import PostgresError
from cogs.tournaments import commands
from tests.cogs.tournaments.support import create, rows, table
from tests.support.roles import give
from tests.support.server import HOUR
from tests.support.words import english_graph


async def test_changes_name_the_tournaments_that_they_touch(server):
    mod, named = server.moderator, "Cup · Tuesday"
    await create(server, first="tomorrow")
    assert named in await mod.slash("queue list")
    assert "Cup" not in await server.configure(share=False)
    for change, back in (
        ({"games": "ladder"}, {"games": "both"}),
        ({"source": "shared"}, {"source": "own"}),
        ({"timezone": "Paris"}, {"timezone": "UTC"}),
    ):
        assert named in await server.configure(**change)
        await server.configure(**back)
    assert named in await mod.slash("puzzles pause")
    await mod.slash("puzzles resume")
    await server.configure(games="ladder")
    words = "\n".join(sorted(english_graph(4))).encode()
    preview = await mod.slash("dictionary upload", file=("other.txt", words), name="Other")
    assert named in await mod.click(preview, index=0)


async def test_a_recap_leaves_out_whoever_set_the_puzzle_or_is_banned(server, alice):
    mod, cheat, red = server.moderator, server.member("Cheat"), await server.plain_role("Red")
    await create(server, first="tomorrow", team_1=red)
    preview = await mod.slash("queue ladder", date="tomorrow", start="wheat", end="bread")
    await mod.click(preview, "Queue")
    await cheat.solve("ladder")
    await server.next_day()
    for member in (alice, cheat):
        await give(server, member, red)
    for member in (mod, cheat, alice):
        await member.solve("ladder", over_par=member is alice)
    await mod.slash("puzzles ban", member=cheat.actor)
    await server.next_day()
    recap = server.latest("Recap of #2")
    ((points,),) = server.query("SELECT points FROM results WHERE user_id = ?", alice.id)
    assert f"1 Alice · {points}\nTeams\n 1 Red · {points}" in recap
    assert "Cheat" not in recap and "Moderator" not in recap


async def test_teams_follow_play_elsewhere(new_server):
    home = await new_server.follow()
    red, alice = await home.plain_role("Red"), home.member("Alice")
    await create(home, team_1=red)
    await give(home, alice, red)
    await alice.slash("ladder")
    await alice.in_dm().solve("ladder")
    await alice.slash("ladder")
    assert rows(await table(alice), "Teams") == [(1, "Red", 100)]
    await home.next_day()
    await alice.in_dm().solve("ladder")
    assert rows(await table(alice), "Teams") == [(1, "Red", 200)]
    assert "Tournaments belong to a server" in await table(alice.in_dm())


async def test_each_posts_button_shows_the_table(server, alice):
    await create(server, last="today")
    await alice.solve("shift")
    await server.next_day()
    await server.wait(HOUR)
    for title in ("Cup has begun", "Cup is over"):
        assert "Alice" in await alice.click(server.latest(title), "Leaderboard")


async def test_a_players_days_are_exported_and_deleted(server, alice):
    hearts = await server.plain_role("Hearts")
    await create(server, team_1=hearts)
    await give(server, alice, hearts)
    await alice.solve("ladder")
    await server.next_day()
    [stored] = json.loads(await (await alice.slash("privacy export")).attachment())["guilds"]
    assert {day["team"] for day in stored["tournament_days"]} == {"Hearts"}
    warning = await alice.slash("privacy delete")
    assert "Your points stay in your team's total" in warning
    await alice.click(warning, "Yes, delete")
    assert not server.mentions_of(alice.id)


async def test_a_moderator_types_dates_in_the_servers_language(server):
    await server.configure(language="de")
    await server.moderator.slash("tournament create", name="Cup", first="Freitag", last="1. Feb.")
    assert "2026-01-09" in (row := str(server.query("SELECT * FROM tournaments")))
    assert "2026-02-01" in row


@pytest.mark.parametrize(
    ("code", "typed"),
    [("en", "1/15"), ("de", "Do., 15.1.26"), ("es", "15-1"), ("fr", "le 15/01"), ("pt", "15/1/26")],
)
async def test_a_date_in_figures_is_read_when_its_order_is_clear(server, code, typed):
    await server.configure(language=code)
    await server.moderator.slash("tournament create", name="Cup", first=typed, last=typed)
    [planned] = server.query("SELECT * FROM tournaments")
    assert [*planned].count("2026-01-15") == 2


async def test_a_closed_bot_stops_checking_the_names_of_teams(monkeypatch):
    monkeypatch.setattr(commands, "RETRY_AFTER_A_FAILURE", 0)
    bot, database = MagicMock(guilds=[]), AsyncMock(side_effect=PostgresError("closed"))
    bot.runtime.now, bot.runtime.db.read, bot.runtime.db.write = lambda: 0.0, database, database
    bot.is_closed = lambda: database.await_count >= 3
    listeners = dict(commands.Tournaments(bot).get_listeners())
    await asyncio.wait_for(listeners["on_ready"](), 5)
    assert database.await_count == 3
