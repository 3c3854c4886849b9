"""Which puzzle, language and servers an action belongs to, wherever it is made."""

import pytest

from bot.core.days import puzzles
from bot.puzzles.games import GAMES
from tests.cogs.play.test_skill import PAR
from tests.support.privacy import counted, delete, in_world, my_data
from tests.support.server import HOUR, Member


async def open_the_lock(server, member):
    await member.slash("shift")


async def press_play(server, member):
    await member.click(server.dailies()[-1], "Play ladder")


async def move_in_a_coop(server, member):
    await server.moderator.slash("coop")
    await member.slash("coop", word=(await route_of(server, "coop"))[1])


async def join_a_race(server, member):
    await server.moderator.slash("race", game="shift")
    await member.click(server.latest("race"), "Join")


async def open_a_challenge(server, member):
    await server.moderator.slash("challenge", start="cat", end="dog")
    await member.click(server.latest("Challenge"), "Play")


async def practise(server, member):
    await member.slash("practice", game="shift", difficulty="normal")


async def route_of(server, mode="daily"):
    query = "SELECT max(id) FROM puzzles WHERE series_id = ? AND mode = ? AND game = 'ladder'"
    [(puzzle_id,)] = server.query(query, server.guild.id, mode)
    runtime = server.bot.runtime
    ladder = await runtime.db.read(lambda db: puzzles.find(db, puzzle_id))
    return GAMES["ladder"].solve(ladder.puzzle, await runtime.lexicons.lexicon_of(ladder), set())


@pytest.mark.parametrize(
    "take_part",
    [press_play, open_the_lock, move_in_a_coop, join_a_race, open_a_challenge, practise],
)
async def test_taking_part_in_a_server_makes_results_count_there(home, take_part):
    early, late, onlooker = map(home.member, ("Early", "Latecomer", "Onlooker"))
    await take_part(home, early)
    await onlooker.slash("leaderboard")
    for member in (early, late, onlooker):
        await member.in_dm().chat(PAR)
    assert counted(home) == [(early.id, 100)]
    if take_part is not move_in_a_coop:
        await take_part(home, late)
        assert counted(home) == [(early.id, 100), (late.id, 100)]
    assert "Streak 1 day" in await early.slash("stats")


@pytest.fixture
async def german(home):
    return await (await home.another()).follow(language="de")


def is_german(seen):
    return any(word in seen for word in ("Leiter", "Punkte", "Serie"))


async def test_a_dm_carries_on_with_the_board_of_a_german_server(home, german):
    hans, route = german.member("Hans"), await route_of(german)
    alone, goal = hans.in_dm(), route[-1].upper()
    await hans.slash("ladder", chain=route[1])
    board = await alone.chat(route[2])
    assert route[2].upper() in board and goal in board and is_german(board)
    for place in (alone, hans.installed()):
        assert goal in await place.slash("ladder")
    await alone.slash("remind")
    await alone.chat(" ".join(route))
    assert counted(german) == [(hans.id, 100)]
    await hans.slash("privacy world")
    for place in (hans, alone):
        assert "Hans · 100" in await place.slash("leaderboard", scope="world")
    assert "Hans" not in await home.member("Alice").slash("leaderboard", scope="world")
    stats = await alone.slash("stats")
    assert "100" in stats and is_german(stats)
    assert goal in await alone.review("ladder")

    await german.next_day()
    await german.wait(HOUR)
    daily_dm = alone.messages()[-1]
    assert (await route_of(german))[-1].upper() in daily_dm and is_german(daily_dm)


async def test_a_german_servers_world_table_is_the_german_one(home, german):
    hans, alice = german.member("Hans"), home.member("Alice")
    await hans.slash("ladder", chain=" ".join(await route_of(german)))
    await alice.solve("ladder")
    for member in (hans, alice):
        await member.slash("privacy world")
    table = await german.moderator.slash("leaderboard", scope="world")
    assert "Hans" in table and "Alice" not in table


async def test_a_look_at_a_german_board_costs_no_english_board_or_streak(home, german):
    alice, route = home.member("Alice"), await route_of(german)
    alone, abroad = alice.in_dm(), german.admit(alice)
    await alone.slash("remind")
    await alone.chat("cord")
    await abroad.slash("ladder")
    assert route[-1].upper() in await alone.slash("hint", game="ladder")
    assert "Solved in 4 moves" in await alone.chat("card ward")
    assert "COLD" in await alone.slash("ladder")
    board = await alone.chat(route[1])
    assert route[-1].upper() in board and is_german(board)

    await home.next_day()
    await home.wait(HOUR)
    for seen in (alone.messages()[-1], await alone.slash("ladder")):
        assert (await route_of(home))[-1].upper() in seen and not is_german(seen)


@pytest.mark.parametrize(("options", "usual"), [({}, "en"), ({"chain": "qqqq"}, "de")])
async def test_a_refused_word_begins_a_board_but_a_look_does_not(home, german, options, usual):
    hans = german.member("Hans")
    await hans.slash("ladder", **options)
    await home.admit(hans).solve("shift")
    await hans.slash("shift")
    assert (await my_data(hans))["languages"][0]["daily"] == usual


async def test_choosing_a_daily_ends_the_servers_say(home, german):
    hans = german.member("Hans")
    await hans.slash("ladder")
    assert (await my_data(hans))["languages"][0]["daily"] == "de"
    languages = await hans.in_dm().click(await hans.in_dm().slash("help"), index=-1)
    await hans.in_dm().click(languages, "English")
    board = await hans.in_dm().slash("ladder")
    assert "COLD" in board and not is_german(board)


async def test_a_german_app_finishes_the_english_board_that_it_opened(home):
    hans = home.member("Hans")
    home.speak("de", hans.id)
    await hans.slash("ladder")
    board = await hans.in_dm().slash("ladder", chain=PAR)
    assert is_german(board) and counted(home) == [(hans.id, 100)]


async def test_a_deleted_board_ties_nobody_to_its_language(home):
    hans = home.member("Hans").in_dm()
    await hans.slash("ladder", chain="cord")
    home.speak("de", hans.id)
    assert "COLD" in await hans.slash("ladder")
    await hans.click(await hans.slash("privacy delete"), "Ja, löschen")
    assert "COLD" not in await hans.slash("ladder")


async def test_after_deleting_in_a_dm_a_servers_board_shows_what_its_table_counts(home, away):
    alice = home.member("Alice")
    await alice.solve("ladder", over_par=1)
    await delete(alice.in_dm())
    for board in (await alice.slash("ladder"), await alice.solve("ladder")):
        assert "5 moves, 80 points" in board and "removed" not in board and "CARD" not in board
    assert "Alice · 80" in await alice.slash("leaderboard")
    for place in (alice.in_dm(), away.admit(alice)):
        assert "result was removed" in await place.solve("ladder")
    assert counted(home) == [(alice.id, 80)] and not counted(away) and not in_world(home)


async def test_someone_who_has_left_stops_counting_until_they_play_there_again(home):
    leaver, stayer = home.member("Leaver"), home.member("Stayer")
    for member in (leaver, stayer):
        await member.solve("ladder")
    await home.next_day()
    await leaver.in_dm().solve("ladder")
    assert "Leaver" in await stayer.slash("leaderboard", period="today")
    home.guild.remove_member(leaver.actor)
    for _ in range(2):
        await home.next_day()
        for member in (leaver, stayer):
            await member.in_dm().solve("ladder")
        today = await stayer.slash("leaderboard", period="today")
        assert "Stayer" in today and "Leaver" not in today
    assert "Leaver" not in home.latest("Recap")
    assert "Leaver · 200" in await stayer.slash("leaderboard", period="all")
    back = Member(home, home.guild.add_member(leaver.actor.user))
    await back.slash("shift")
    assert "Leaver" in await stayer.slash("leaderboard", period="today")


async def test_a_crowd_that_played_before_a_late_post_is_looked_up_a_few_at_a_time(home):
    def look_ups():
        return sum("/members/" in each.path for each in home.env.http_requests)

    crowd = [home.member(f"Q{index}") for index in range(12)]
    for member in crowd:
        await member.slash("ladder")
    await home.moderator.slash("puzzles pause")
    await home.wait(24 * HOUR)
    for member in crowd:
        await member.in_dm().solve("ladder")
    home.guild.remove_member(crowd.pop().actor)
    await home.moderator.slash("puzzles resume")
    assert len(home.dailies()) == 2 and 0 < look_ups() < len(crowd)
    await home.wait(HOUR)
    assert look_ups() == 12 and "of 11" in await crowd[0].slash("stats")
