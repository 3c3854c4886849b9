from bot.db.errors import OutageError
from bot.features.tournaments import tournaments
from tests.cogs.tournaments.support import create, end, rows, table
from tests.support.roles import give
from tests.support.server import DAY


async def test_bad_input_names_its_cause_and_changes_nothing(server, alice):
    red = await server.plain_role("Red")
    assert "no tournament yet" in await table(alice)
    assert "No tournament" in await server.moderator.slash("tournament end")
    assert "for moderators" in await alice.slash("tournament create", name="A", first="x", last="y")
    assert "for moderators" in await alice.slash("tournament end")
    assert "Friday 9 January to Monday 12 January" in await create(server, "Cup", "fri", "monday")
    for cause, options in (
        ("in the past", {"first": "yesterday"}),
        ("2026-01-04, is in the past", {"first": "4 Jan"}),
        ("before the first", {"first": "20 Jan", "last": "tomorrow"}),
        ("before the first", {"last": "0001-01-01"}),
        ("overlaps Cup", {}),
        ("is 32 days", {"first": "1 Mar", "last": "1 Apr"}),
        ("too far off", {"first": "9999-12-31", "last": "9999-12-31"}),
        ("can't read that date", {"last": "soon"}),
        ("61 characters", {"name": "x" * 61}),
        ("a name", {"name": "\u200b \u200b"}),
        ("Red is there twice", {"team_1": red, "team_8": red}),
        ("can't be a team", {"team_2": server.guild.default_role}),
    ):
        assert cause in await create(server, **options)
    assert server.query("SELECT name FROM tournaments") == [("Cup",)]
    assert "hasn't begun" in await table(alice)
    assert "cancelled" in await end(server)
    assert not server.query("SELECT * FROM tournaments")


async def test_the_table_stays_right_from_start_to_stop(server):
    red, blue = await server.plain_role("Red"), await server.plain_role("**Blue** @here")
    moderator, early = server.moderator, server.member("Early")
    await early.solve("ladder")
    await create(server, "@everyone *Cup*", team_1=red, team_2=blue)
    reds = [server.member(f"R{number}") for number in range(6)]
    for member in reds:
        await give(server, member, blue, red)
        await member.solve("ladder")
    bea = server.member("Bea")
    await give(server, bea, blue)
    await bea.solve("ladder")
    await give(server, bea, red)
    await bea.solve("shift")

    async def teams(**options):
        return [points for _, _, points in sorted(rows(await table(bea, **options), "Teams"))]

    seen = await table(bea)
    assert await teams() == [500, 200] and await teams(game="shift") == [100, 0]
    assert rows(seen, "Players")[:3] == [(1, "Bea", 200), (2, "Early", 100), (2, "R0", 100)]
    assert "You last played for **Blue** @here" in seen and "@everyone *Cup*" in seen
    assert "@everyone" not in seen.raw and "@here" not in seen.raw
    await moderator.slash("puzzles void", member=reds[0].actor, game="ladder")
    await reds[3].slash("privacy hide")
    assert await teams() == [500, 200] and "A hidden player" in await table(bea)
    await moderator.slash("puzzles ban", member=reds[1].actor)
    assert await teams() == [400, 200] and "R1" not in await table(bea)
    assert "banned you" in await table(reds[1])
    await reds[4].click(await reds[4].slash("privacy delete"), "Yes, delete")
    assert await teams() == [400, 200] and "tournament_scores" not in server.mentions_of(reds[4].id)
    await moderator.slash("puzzles unban", member=reds[1].actor)
    await give(server, early, red)
    await early.chat(f"shift {server.answer('shift')}")
    assert await teams() == [600, 200] and await teams(game="ladder") == [500, 100]

    await server.env.advance_time(DAY)
    await bea.solve("ladder", over_par=1)
    part = dict(row[1:] for row in rows(await table(bea), "Players"))["Bea"] - 200
    assert 0 < part < 100 and await teams() == [600 + part, 200]
    discord_guild = server.bot.get_guild(server.guild.id)
    await discord_guild.get_role(blue.id).edit(name="Navy")
    await server.env.settle()
    await discord_guild.get_role(blue.id).delete()
    assert rows(await table(bea), "Teams")[1] == (2, "Navy", 200)

    assert "is over" in await end(server)
    await bea.solve("ladder")
    await reds[2].solve("shift")
    assert await teams() == [600 + part, 200] and "is over" in await table(bea)
    await moderator.slash("puzzles void", member=bea.actor, game="ladder")
    assert await teams() == [600, 200]
    assert rows(await table(bea), "Players")[0] == (1, "Bea", 200)
    await moderator.slash("puzzles unvoid", member=bea.actor, game="ladder")
    await moderator.slash("puzzles unvoid", member=reds[0].actor, game="ladder", number=1)
    assert await teams() == [600 + part, 200] and await teams(game="ladder") == [500 + part, 100]
    assert rows(await table(bea), "Players")[0] == (1, "Bea", 200 + part)
    assert "R0" in await table(bea)
    posted = await bea.click(await table(bea), "Post to channel")
    assert not posted.private and "Navy" in posted and "You last" not in posted


async def test_a_result_voided_before_it_began_can_be_restored_after_it_ends(server, alice):
    moderator, which = server.moderator, {"member": alice.actor, "game": "ladder"}
    await alice.solve("ladder")
    await alice.solve("shift")
    await moderator.slash("puzzles void", **which)
    await create(server, team_1=await server.plain_role("Red"))
    await end(server)
    assert rows(await table(alice), "Players") == [(1, "Alice", 100)]
    await moderator.slash("puzzles unvoid", **which)
    assert rows(await table(alice), "Players") == [(1, "Alice", 200)]


async def test_a_rename_is_followed_once_the_database_is_back(server, alice, monkeypatch):
    red, blue = await server.plain_role("Red"), await server.plain_role("Blue")
    await create(server, team_1=red, team_2=blue)
    await give(server, alice, blue)
    await alice.solve("ladder")
    failures, teams_since = [OutageError("away")], tournaments.teams_since

    def away_at_first(*arguments):
        if failures:
            raise failures.pop()
        return teams_since(*arguments)

    monkeypatch.setattr(tournaments, "teams_since", away_at_first)
    await server.bot.get_guild(server.guild.id).get_role(blue.id).edit(name="Navy")
    await server.env.settle()
    await server.env.advance_time(11)
    assert not failures and rows(await table(alice), "Teams")[0] == (1, "Navy", 100)
