import asyncio
import csv
import io
import json
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from bot.core.servers import personal
from tests.support.privacy import delete, my_data
from tests.support.server import DAY, HOUR, ladder_route


async def leave_traces(server, member):
    await member.click(await member.slash("ladder", chain="colx"), "This is a word")
    await member.solve("ladder")
    await member.slash("practice", game="shift")
    await member.slash("challenge", start="cat", end="dog")
    await member.type(await member.click(server.latest("Challenge"), "Play"), "cot dot")


async def test_export_holds_my_data_and_nobody_elses(server, alice):
    await leave_traces(server, alice)
    await server.member("Hatter").solve("shift")
    reply = await alice.slash("privacy export")
    document = await reply.attachment()
    [mine] = json.loads(document)["guilds"]
    assert reply.private and b"Hatter" not in document
    assert mine["profile"] == [{"name": "Alice", "hidden": 0}]
    assert [(r["kind"], r["points"]) for r in mine["results"]] == [
        ("daily", 100),
        ("challenge", 100),
    ]
    assert [appeal["word"] for appeal in mine["appeals"]] == ["colx"]


async def test_export_gives_stored_messages_in_words(server, alice):
    board = await alice.type(await alice.slash("ladder"), "colx")
    await server.moderator.slash("dictionary add", words="zorx")
    [note] = [each["note"] for each in (await my_data(alice))["guilds"][0]["boards"]]
    assert "COLX" in note and note in board.text
    [change] = (await my_data(server.moderator))["guilds"][0]["dictionary_changes"]
    assert change["summary"] in (await server.moderator.slash("dictionary history")).text


@pytest.mark.sqlite_only
async def test_export_does_not_go_through_other_members_practice(server, alice):
    await server.member("Hatter").slash("practice", game="shift")
    with closing(sqlite3.connect(server.database)) as db:
        columns, steps = "series_id, mode, game, start, par, list_id, owner_id", []
        for _ in range(12):
            db.execute(
                f"INSERT INTO puzzles ({columns}) SELECT {columns} FROM puzzles WHERE owner_id"
            )
        db.set_progress_handler(lambda: steps.append(1), 1)
        personal.records(db, server.guild.id, alice.id, 0)
    assert len(steps) < 2**12


async def test_export_has_hints_challenges_and_totals_but_no_race_that_is_yet_to_start(
    server, alice
):
    await alice.slash("hint", game="ladder")
    await leave_traces(server, alice)
    await alice.slash("race", game="ladder")
    [mine] = (await my_data(alice))["guilds"]
    assert [b["hints"][:5] for b in mine["boards"] if b["kind"] == "daily"] == ["cold:"]
    assert {(total["period"], total["played"]) for total in mine["totals"]} == {
        ("all", 1),
        ("2026-01", 1),
    }
    started = {each["kind"]: (each["start"], each["goal"]) for each in mine["puzzles_started"]}
    assert started["challenge"] == ("cat", "dog") and started["race"] == (None, None)
    assert [(b["start"], b["trail"]) for b in mine["boards"] if b["kind"] == "race"] == [
        (None, None)
    ]


@pytest.mark.sqlite_only
async def test_deleted_data_leaves_the_file_and_its_log_at_once(server, alice):
    await leave_traces(server, alice)
    await delete(alice)
    # By another process: closing the file in this one would drop the bot's locks on it.
    files = server.database.parent.glob("doublets.db*")
    assert b"Alice" not in subprocess.check_output(["cat", *files])


@pytest.mark.sqlite_only
async def test_a_purged_server_is_in_no_file(server):
    other = await server.another()
    players = [(server.guild.id, 0x0A1B2C3D4E5F0000 + n, f"Departed {n}") for n in range(300)]

    def fill(db):
        db.executemany("INSERT INTO members (guild_id, user_id, name) VALUES (?, ?, ?)", players)

    await server.bot.runtime.db.write(fill)
    await server.bot.get_guild(server.guild.id).leave()
    await other.restart(down_for=DAY)
    await other.restart(down_for=31 * DAY)
    await other.wait(DAY)  # A long stop looks like a jump of the clock, which is doubted for a day.
    await other.restart(down_for=7 * DAY)
    await other.wait(DAY)
    files = filter(Path.is_file, server.database.parent.rglob("*"))
    everything = subprocess.check_output(["cat", *files])
    assert b"Departed" not in everything and bytes.fromhex("0A1B2C3D4E5F") not in everything


async def test_delete_takes_the_reminder_role_in_every_server_even_across_a_restart(server, alice):
    other = await server.another()
    abroad = type(alice)(other, other.guild.add_member(alice.actor.user))
    await other.set_up()
    roles = {}
    for place, member in ((server, alice), (other, abroad)):
        roles[place] = await place.plain_role("Ping", mentionable=True)
        await place.configure(reminder_role=roles[place])
        await member.slash("remind")
    server.bot.scheduler.wake = lambda _: asyncio.create_task(asyncio.sleep(0))
    await delete(alice, everywhere=True)
    assert all(place.holders(role) == {alice.id} for place, role in roles.items())
    waiting = [
        each["waiting_deliveries"] for each in (await my_data(alice, everywhere=True))["guilds"]
    ]
    assert [[each["kind"] for each in kinds] for kinds in waiting] == [["unremind"]] * 2
    await server.restart(down_for=2 * DAY)
    assert not any(place.holders(role) for place, role in roles.items())
    assert not server.mentions_of(alice.id)


async def test_delete_gives_the_last_coop_mover_no_second_move(server, alice):
    await alice.slash("coop")
    route = ladder_route(*server.query("SELECT start, goal FROM puzzles WHERE mode = 'coop'")[0])
    await alice.slash("coop", word=route[1])
    await delete(alice)
    assert "You made the last move" in await alice.slash("coop", word=route[2])


async def test_delete_resets_no_limit(server, alice):
    for word in ("colx", "colq", "colj", "colv", "colz"):
        await alice.click(await alice.slash("ladder", chain=word), "This is a word")
    for start, end in (("cat", "dog"), ("head", "tail"), ("hat", "bed")):
        await alice.slash("challenge", start=start, end=end)
    await delete(alice)
    assert "3 challenges open" in await alice.slash("challenge", start="pig", end="hen")
    board = await alice.slash("practice", game="ladder")
    [(start,)] = server.query("SELECT start FROM puzzles WHERE mode = 'rated'")
    refused = await alice.type(board, start[:-1] + "q")
    assert "5 words a day" in await alice.click(refused, "This is a word")
    await server.restart(down_for=DAY + 60)
    assert not server.query("SELECT * FROM used_limits")


async def test_delete_leaves_nothing_and_gives_no_second_go(server, alice):
    hatter = server.member("Hatter")
    await hatter.solve("ladder")
    await leave_traces(server, alice)
    await alice.click(await alice.slash("privacy delete"), "Cancel")
    assert "Alice" in await hatter.slash("leaderboard")
    assert "is deleted" in await alice.click(await alice.slash("privacy delete"), "Yes, delete")
    assert "Alice" not in server.latest("Challenge") and not server.mentions_of("Alice")
    assert server.mentions_of(alice.id) == {"boards"}
    await server.wait(DAY + 3 * HOUR)
    assert not server.mentions_of(alice.id)
    assert [result["user_id"] for result in server.export()["results"]] == [str(hatter.id)]


async def test_after_delete_the_open_day_cannot_be_played_for_rank(server, alice):
    await alice.slash("hint", game="ladder")
    await alice.click(await alice.slash("privacy delete"), "Yes, delete")
    again = await alice.solve("ladder")
    assert "result was removed" in again and not server.export()["results"]
    await alice.slash("review", game="ladder")
    assert not server.export()["results"]
    await server.next_day()
    assert "100 points" in await alice.solve("ladder")


@pytest.mark.parametrize("everywhere", [False, True])
async def test_delete_reaches_other_servers_only_when_asked(server, alice, everywhere):
    other = await server.another()
    await other.set_up()
    abroad = type(alice)(other, other.guild.add_member(alice.actor.user))
    await abroad.solve("shift")
    await alice.click(await alice.slash("privacy delete", everywhere=everywhere), "Yes, delete")
    assert len(other.export()["results"]) == (not everywhere)


async def test_a_hidden_member_plays_on_but_is_in_no_public_list(server, alice):
    hatter = server.member("Hatter")
    hidden = await alice.slash("privacy hide")
    await alice.solve("ladder")
    await hatter.solve("ladder", over_par=1)
    for command in ("leaderboard", "stats"):
        own = await alice.slash(command)
        assert own.private and "100" in own
    table = await hatter.slash("leaderboard")
    assert " 1 A hidden player" in table and " 2 Hatter" in table
    assert "champion role" in hidden
    assert "private" in await hatter.slash("stats", member=alice.actor)
    await server.next_day()
    assert b"Alice" not in await (await server.moderator.slash("puzzles export")).attachment()
    assert server.public("Recap") and not any("Alice" in seen for seen in server.public())
    await alice.click(hidden, "Show me again")
    assert " 1 Alice" in await hatter.slash("leaderboard")


async def test_void_strikes_points_and_streak_and_allows_no_replay(server, alice):
    moderator, strike = server.moderator, {"member": alice.actor, "game": "ladder"}
    await alice.solve("ladder")
    await server.next_day()
    await alice.solve("ladder")
    assert "for moderators" in await alice.slash("puzzles void", **strike)
    assert "Struck Alice's result on Ladder #2" in await moderator.slash("puzzles void", **strike)
    assert "already voided" in await moderator.slash("puzzles void", **strike)
    assert "result was removed" in await alice.solve("ladder")
    assert "Alice · 100" in await alice.slash("leaderboard")
    await moderator.slash("puzzles void", **strike, number=1)
    assert "Nobody" in await alice.slash("leaderboard", period="all")
    assert "no ladder puzzle #9" in await moderator.slash("puzzles void", **strike, number=9)


async def test_the_csv_has_closed_days_only_and_no_formulas(server, alice):
    names = ["=1+1", "+SUM(A1)", "@cmd", "-2", 'a";=1+1', "Zoë, Ann"]
    for name in names:
        await server.member(name).solve("ladder")
    await server.next_day()
    await alice.solve("shift")
    assert "for moderators" in await alice.slash("puzzles export")
    sheet = (await (await server.moderator.slash("puzzles export")).attachment()).decode(
        "utf-8-sig"
    )
    rows = list(csv.DictReader(io.StringIO(sheet)))
    assert [row["name"] for row in rows] == [
        "'=1+1",
        "'+SUM(A1)",
        "'@cmd",
        "'-2",
        "a\";'=1+1",
        "Zoë, Ann",
    ]
    assert {(row["number"], row["start"], row["points"]) for row in rows} == {("1", "cold", "100")}


async def test_only_the_member_who_exports_too_often_must_wait(server, alice):
    for _ in range(5):
        assert await my_data(alice)
    assert "a lot at once" in await alice.slash("privacy export")
    assert await my_data(server.member("Hatter"))


async def test_exports_and_deletion_cover_the_queue_and_corrections(server, alice):
    moderator, hatter, dodo = server.moderator, server.member("Hatter"), server.member("Dodo")
    queen = server.member("Queen")
    for date, start, end in (("tomorrow", "cat", "dog"), ("friday", "wolf", "lamb")):
        preview = await moderator.slash(
            "queue ladder", date=date, start=start, end=end, title="Zoo"
        )
        await moderator.click(preview, "Queue")
    await server.next_day()
    for member in (moderator, alice, hatter, queen):
        await member.solve("ladder")
    await queen.solve("shift")
    await dodo.slash("hint", game="ladder")
    await moderator.slash("puzzles ban", member=alice.actor)
    await moderator.slash("puzzles void", member=hatter.actor, game="ladder")

    async def stored(member):
        return (await my_data(member))["guilds"][0]

    hers = await stored(queen)
    assert all(each["began_at"] <= each["finished_at"] for each in hers["results"])
    await moderator.slash("puzzles pause")
    await server.restart(down_for=DAY + 2 * HOUR)
    assert [each["points"] for each in (await stored(hatter))["voided_results"]] == [100]
    assert [each["number"] for each in (await stored(dodo))["unfinished"]] == [2]
    setter = await stored(moderator)
    assert [(each["date"], each["state"]) for each in setter["puzzles_queued"]] == [
        ("2026-01-06", "opened"),
        ("2026-01-09", "waiting"),
    ]

    sheet = (await (await moderator.slash("puzzles export")).attachment()).decode("utf-8-sig")
    ranked = {row["name"]: row["ranked"] for row in csv.DictReader(io.StringIO(sheet))}
    assert ranked == {"Moderator": "0", "Alice": "0", "Queen": "1"}
    assert {result["user_id"] for result in server.export()["results"]} == {str(queen.id)}
    assert "lamb" not in f"{setter} {sheet}"
    assert len(server.export()["puzzles"]) == 4

    for member in (moderator, alice, hatter, dodo, queen):
        await delete(member)
        assert server.mentions_of(member.id) == ({"bans"} if member is alice else set())
    assert (await stored(alice))["ban_kept_after_deleting"] == [{"banned": 1}]
    assert "LAMB" in await moderator.slash("queue list")


async def test_a_setter_cannot_rank_on_the_open_day_by_deleting_their_data(server):
    moderator = server.moderator
    preview = await moderator.slash("queue ladder", date="tomorrow", start="head", end="tail")
    await moderator.click(preview, "Queue")
    await server.next_day()
    await delete(moderator)
    await moderator.solve("ladder")
    assert not server.export()["results"]
