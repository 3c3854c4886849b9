import csv
import io
import json

import pytest

from tests.support.server import DAY, HOUR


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
    assert " 1 Hatter" in await hatter.slash("leaderboard")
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
    assert "no result" in await moderator.slash("puzzles void", **strike)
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
