import pytest

from tests.cogs.tournaments.support import create, end, rows, table
from tests.support.roles import give
from tests.support.server import DAY, HOUR

pytestmark = pytest.mark.usefixtures("simulated_retries")


def names(server):
    return [name for (name,) in server.query("SELECT name FROM tournaments ORDER BY id")]


def trophies(server):
    return [post.title for post in server.public("🏆")]


async def erase(member):
    await member.click(await member.slash("privacy delete"), "Yes, delete")


async def two_teams(server):
    """Ann plays for Red and Bob for Blue."""
    red, blue = await server.plain_role("Red"), await server.plain_role("Blue")
    ann, bob = server.member("Ann"), server.member("Bob")
    await give(server, ann, red)
    await give(server, bob, blue)
    return ann, bob, {"team_1": red, "team_2": blue}


async def standing(member):
    seen = await table(member)
    return rows(seen, "Teams"), rows(seen, "Players")


async def test_ending_asks_which_and_confirms(server):
    mod, helper, role = server.moderator, server.member("Helper"), await server.plain_role("Mods")
    await server.configure(moderator_role=role)
    await give(server, helper, role)
    await create(server, "Cup", "today", "today")
    await create(server, "Tpyo", "20 Jan", "21 Jan")
    await create(server, "Soon", "tomorrow", "friday")
    await mod.slash("tournament end")
    asked = await mod.slash("tournament end")
    assert names(server) == ["Cup", "Tpyo", "Soon"] and trophies(server) == ["🏆 Cup has begun"]
    assert asked.labels == ["Cup", "Soon", "Tpyo", "Back"]
    planned = "Tpyo · Tuesday 20 January to Wednesday 21 January · planned"
    assert planned in asked and planned in await mod.slash("queue list")

    async def ask(name, member=mod):
        return await member.click(await member.slash("tournament end"), name)

    assert "under way" in await mod.click(await ask("Cup"), "Back")

    theirs = await helper.slash("tournament end")
    their_yes = await ask("Cup", helper)
    await give(server, helper)
    assert "for moderators" in await helper.click(theirs, "Cup")
    assert "for moderators" in await helper.click(their_yes, "End Cup")

    once, twice = await ask("Tpyo"), await ask("Tpyo")
    assert "Tpyo hadn't begun, and is cancelled" in await mod.click(once, "Cancel Tpyo")
    assert "nothing changed" in await mod.click(twice, "Cancel Tpyo")
    cup, soon = await ask("Cup"), await ask("Soon")
    await server.next_day()
    assert "nothing changed" in await mod.click(cup, "End Cup")
    again = await mod.click(soon, "Cancel Soon")
    assert "End Soon now?" in again and names(server) == ["Cup", "Soon"]
    assert "Soon is over" in await mod.click(again, "End Soon")
    assert len(server.public("Soon is over")) == 1


async def test_earlier_points_count_for_their_teams_though_discord_falters(server):
    ann, bob, teams = await two_teams(server)
    gone = server.member("Gone")
    await give(server, gone, teams["team_2"])
    for member, game in ((ann, "ladder"), (ann, "shift"), (bob, "ladder"), (gone, "ladder")):
        await member.solve(game)
    await server.bot.get_guild(server.guild.id).kick(gone.actor.user)
    server.env.inject_error("GET", f"/guilds/{server.guild.id}/members/{bob.id}", status=503)
    assert "Tournament created" in await create(server, **teams)
    await server.wait(5)
    assert (await standing(ann))[0] == [(1, "Red", 200), (2, "Blue", 100)]


async def test_a_crowd_that_scored_earlier_is_looked_up_to_the_last(server):
    ann, _, teams = await two_teams(server)
    for number in range(21):
        await server.member(f"P{number}").solve("shift")
    await ann.solve("shift")
    await create(server, **teams)
    assert (await standing(ann))[0] == [(1, "Red", 100), (2, "Blue", 0)]
    assert not server.query("SELECT * FROM tournament_scores WHERE role_id IS NULL")


async def test_points_from_a_dm_count_for_the_team_held_now(new_server):
    server = await new_server.follow()
    ann, _, teams = await two_teams(server)
    await ann.solve("shift")
    await create(server, first="tomorrow", **teams)
    await server.next_day()
    await ann.in_dm().solve("ladder")
    await server.wait(5)
    assert (await standing(ann))[0] == [(1, "Red", 100), (2, "Blue", 0)]


@pytest.mark.parametrize("in_dm", [False, True])
async def test_a_day_with_no_team_gets_one_by_a_finish_and_not_by_a_look(new_server, in_dm):
    server = await new_server.follow()
    _, _, teams = await two_teams(server)
    await create(server, **teams)
    late = server.member("Late")
    await late.solve("shift")
    await give(server, late, teams["team_1"])
    await late.slash("shift")
    assert (await standing(late))[0] == [(1, "Red", 0), (1, "Blue", 0)]
    await (late.in_dm() if in_dm else late).solve("ladder")
    await server.wait(5)
    assert (await standing(late))[0] == [(1, "Red", 200), (2, "Blue", 0)]


async def test_a_finished_table_changes_only_by_a_void_or_a_ban(server):
    ann, bob, teams = await two_teams(server)
    mod = server.moderator
    await create(server, **teams)
    await ann.solve("ladder")
    await ann.solve("shift")
    await bob.solve("ladder", over_par=1)
    await end(server)
    final = await standing(bob)
    part = final[1][1][2]
    assert final[0] == [(1, "Red", 200), (2, "Blue", part)] and 0 < part < 100

    await bob.solve("ladder")
    await mod.slash("puzzles replace", game="ladder")
    await bob.solve("ladder")
    await server.bot.get_guild(server.guild.id).get_role(teams["team_1"].id).edit(name="Pink")
    await server.env.settle()
    assert await standing(bob) == final
    await erase(ann)
    unnamed = (final[0], [(1, "A hidden player", 200), (2, "Bob", part)])
    assert await standing(bob) == unnamed
    assert not {"tournament_scores", "totals", "members"} & server.mentions_of(ann.id)

    without_bob = ([(1, "Red", 200), (2, "Blue", 0)], unnamed[1][:1])
    for strike, lift, options in (("void", "unvoid", {"game": "ladder"}), ("ban", "unban", {})):
        await mod.slash(f"puzzles {strike}", member=bob.actor, **options)
        assert await standing(mod) == without_bob
        await mod.slash(f"puzzles {lift}", member=bob.actor, **options)
        assert await standing(mod) == unnamed


async def test_erasure_under_way_leaves_the_team_its_points_unless_they_were_struck(server):
    ann, bob, teams = await two_teams(server)
    mod, cheat = server.moderator, server.member("Cheat")
    await give(server, cheat, teams["team_2"])
    await create(server, last="today", **teams)
    for member in (ann, bob, cheat):
        await member.solve("ladder")
    await ann.solve("shift")
    await mod.slash("puzzles ban", member=cheat.actor)
    await erase(cheat)
    await erase(ann)
    assert await standing(bob) == ([(1, "Red", 200), (2, "Blue", 100)], [(1, "Bob", 100)])
    await mod.slash("puzzles replace", game="shift")
    await bob.solve("shift")
    await server.next_day()
    await erase(bob)
    final = ([(1, "Blue", 200), (2, "Red", 100)], [(1, "A hidden player", 200)])
    assert await standing(mod) == final


async def test_a_team_wins_though_all_who_scored_for_it_are_erased(server):
    ann, _, teams = await two_teams(server)
    await create(server, **teams)
    await ann.solve("ladder")
    await erase(ann)
    await end(server)
    assert "Winning team\nRed · 100 points" in server.latest("Cup is over")


async def test_a_table_that_ran_its_course_outlasts_erasure_and_follows_a_void(server):
    ann, bob = server.member("Ann"), server.member("Bob")
    await create(server, last="today")
    for member, game in ((ann, "ladder"), (ann, "shift"), (bob, "ladder")):
        await member.solve(game)
    await server.next_day()
    await erase(ann)
    await ann.solve("ladder")
    final = [(1, "A hidden player", 200), (2, "Bob", 100)]
    assert rows(await table(bob), "is over.") == final
    which = {"member": bob.actor, "game": "ladder", "number": 1}
    await server.moderator.slash("puzzles void", **which)
    assert rows(await table(bob), "is over.") == final[:1]
    await server.moderator.slash("puzzles unvoid", **which)
    assert rows(await table(bob), "is over.") == final


async def test_a_tournament_partly_in_a_pause_is_announced_on_resuming(server, alice):
    await server.moderator.slash("puzzles pause")
    assert "paused" in await create(server, "Cup", "tomorrow", "wednesday")
    await server.wait(2 * DAY)
    assert not trophies(server)
    await server.moderator.slash("puzzles resume")
    await alice.solve("ladder")
    await server.next_day()
    assert trophies(server) == ["🏆 Cup has begun", "🏆 Cup is over"]
    assert "Alice · 100 points" in server.latest("Cup is over")


@pytest.mark.parametrize("online", [True, False])
async def test_a_tournament_wholly_in_a_pause_posts_nothing(server, alice, online):
    await create(server, "Cup", "tomorrow", "wednesday")
    await server.moderator.slash("puzzles pause")
    await (server.wait(3 * DAY) if online else server.restart(down_for=3 * DAY))
    await server.moderator.slash("puzzles resume")
    assert len(server.dailies()) == 2 and not trophies(server)
    assert "Cup" not in await table(alice)


@pytest.mark.parametrize(
    ("source", "zone", "hours"),
    [("shared", "Pacific/Honolulu", 21), ("shared", "Pacific/Kiritimati", 0), ("own", "UTC", 20)],
)
async def test_today_is_the_open_day_whatever_the_clock_says(new_server, source, zone, hours):
    server = new_server
    await (server.follow(timezone=zone) if source == "shared" else server.set_up())
    await server.wait(hours * HOUR + 60)
    day = server.dailies()[-1].title.partition(" · ")[2]
    assert f"Cup · {day} · under way" in await create(server, last="today")
    refused = await server.moderator.slash("queue shift", date="today", word="gift")
    assert f"{server.today('shift')['date']} are already made" in refused
