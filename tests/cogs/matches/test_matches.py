import asyncio
import re

import pytest

from tests.support.server import DAY, ladder_route, lock_word
from tests.support.words import english, english_graph


def ends_of(seen):
    return [word.lower() for word in re.search(r"([A-Z]+) → ([A-Z]+)", seen.text).groups()]


async def test_a_race_shows_progress_without_words_and_ends_by_itself(server, alice):
    hatter, dodo, shy = map(server.member, ("Hatter", "Dodo", "Shy"))
    await shy.slash("privacy hide")
    assert (await alice.slash("race", game="ladder")).private
    assert "already a race" in await hatter.slash("race", game="shift")
    for racer in (hatter, dodo, shy):
        assert "You're in" in await racer.click(server.latest("race"), "Join")
    assert "Alice, Dodo, Hatter and A hidden player" in server.latest("race")
    assert "Only whoever called" in await hatter.click(server.latest("race"), "Start now")

    await server.restart()
    await server.wait(120)
    boards = [
        await racer.click(server.latest("race"), "Play") for racer in (alice, hatter, dodo, shy)
    ]
    [(start, end)] = {tuple(ends_of(board)) for board in boards}
    assert all(board.private for board in boards)
    behind = await alice.more(boards[0])
    assert behind.labels == ["Plain text", "Back", "Give up"]
    boards[0] = await alice.click(behind, "Back")
    best, longer = ladder_route(start, end), ladder_route(start, end, 3)
    await alice.type(boards[0], " ".join(longer))
    await hatter.type(boards[1], " ".join(best))
    await server.wait(60)
    await shy.type(boards[3], " ".join(best))
    await dodo.type(boards[2], best[1])
    live = server.latest("race")
    assert f" 1 Hatter · {len(best) - 1} moves · 0:" in live
    assert f" 2 A hidden player · {len(best) - 1} moves · 1:" in live
    assert "\n 3 Alice" in live and "Dodo · playing ▰" in live
    assert not re.search(r"[A-Z]{4}", live.text)
    await dodo.review("ladder")
    assert "race is on" in await dodo.slash("solve", start=start, end=end)

    await server.restart(down_for=400)
    [final] = server.public("race")
    assert (
        "👑 Hatter won" in final
        and "Dodo · ran out of time" in final
        and final.labels == ["Again", "Play today's ladder"]
    )
    assert "Shy" not in final and "Solution" in final
    assert "race has closed" in await dodo.click(boards[2], "Type")
    assert not any(result["points"] for result in server.export()["results"])


async def test_a_race_ends_early_and_the_first_to_finish_wins(server, alice):
    hatter = server.member("Hatter")
    await alice.slash("race", game="shift", difficulty="easy")
    await hatter.click(server.latest("race"), "Join")
    for _ in range(2):  # Nobody has the puzzle before the others can.
        assert "when it starts" in await alice.click(server.latest("race"), "Start now")
    assert "5 minutes on the clock" in server.latest("race")
    await server.wait(5)
    first, second = [await each.click(server.latest("race"), "Play") for each in (alice, hatter)]
    word = lock_word(re.search(r"([A-Z]+) · Par", first.text)[1].lower())
    await hatter.type(second, word)
    assert "won" not in server.latest("race")
    await server.wait(1)
    await alice.type(first, word)
    assert "👑 Hatter won" in server.latest("race") and " 2 Alice" in server.latest("race")
    assert "race #2 is on" in await hatter.slash("race", game="shift")


async def test_a_racers_time_is_that_of_their_best_finish(server, alice):
    hatter, dodo, bill = map(server.member, ("Hatter", "Dodo", "Bill"))
    await alice.slash("race", game="ladder", minutes=10)
    await alice.click(server.latest("race"), "Start now")
    boards = {
        racer: await racer.click(server.latest("race"), "Play")
        for racer in (alice, hatter, dodo, bill)
    }
    ends = ends_of(boards[alice])
    for racer, over_par in ((alice, 3), (dodo, 3), (hatter, 0), (alice, 0), (dodo, 4)):
        await server.wait(60)
        if "Try again" in boards[racer].labels:
            boards[racer] = await racer.click(boards[racer], "Try again")
        boards[racer] = await racer.type(boards[racer], " ".join(ladder_route(*ends, over_par)))
    table = re.findall(r"(\d) (\w+) · \d+ moves · (\d):", server.latest("race").text)
    assert table == [("1", "Hatter", "3"), ("2", "Alice", "4"), ("3", "Dodo", "2")]


@pytest.mark.parametrize(
    ("seconds", "verdict", "rows"),
    [
        ((67.25, 67.5), "Hatter won", ["1 Hatter · 1:07.25", "2 Dodo · 1:07.50"]),
        ((68.25, 7.5), "Dodo won", ["1 Dodo · 0:07", "2 Hatter · 1:08"]),
        ((None, None), "Dodo and Hatter won", ["1 Dodo", "1 Hatter"]),  # As format 1 stored them.
    ],
)
async def test_a_result_shows_the_times_that_decided_it(server, alice, seconds, verdict, rows):
    await alice.slash("race", game="ladder")
    route = ladder_route(*ends_of(await alice.click(server.latest("race"), "Start now")))
    retime = """UPDATE results SET finished_at = (SELECT starts_at + ? FROM matches)
        WHERE user_id = ?"""
    for racer, taken in zip(map(server.member, ("Hatter", "Dodo")), seconds, strict=True):
        await racer.type(await racer.click(server.latest("race"), "Play"), " ".join(route))
        values = taken, racer.id
        await server.bot.runtime.db.write(lambda db, values=values: db.execute(retime, values))
    await server.wait(100)
    await alice.type(await alice.click(server.latest("race"), "Play"), " ".join(route))
    final = re.sub(r" · \d+ moves", "", server.latest("race").text)
    assert f"👑 {verdict}" in final and "\n ".join([*rows, "3 Alice · 1:"]) in final


async def test_a_race_does_not_wait_for_someone_who_gave_up(server, alice):
    hatter = server.member("Hatter")
    await alice.slash("race", game="ladder")
    board = await alice.click(server.latest("race"), "Start now")
    abandoned = await hatter.click(server.latest("race"), "Play")
    await hatter.click(await hatter.click(abandoned, "Give up"), "Yes, give up")
    await alice.type(board, " ".join(ladder_route(*ends_of(board))))
    assert "👑 Alice won" in server.latest("race") and "- Hatter · gave up" in server.latest("race")


async def test_hidden_racers_places_do_not_follow_their_names(server, alice):
    zed, abe = server.member("Zed"), server.member("Abe")
    await alice.slash("race", game="ladder")
    await alice.click(server.latest("race"), "Start now")
    for racer in (zed, abe):
        await racer.slash("privacy hide")
        board = await racer.click(server.latest("race"), "Play")
    await abe.type(board, ladder_route(*ends_of(board))[1])
    assert "player · playing\n - A hidden player · playing ▰" in server.latest("race")


async def test_a_coop_takes_turns_and_credits_everyone(server, alice):
    hatter, shy = server.member("Hatter"), server.member("Shy")
    await shy.slash("privacy hide")
    await alice.slash("coop")
    assert "already open" in await hatter.slash("coop")
    route = ladder_route(*ends_of(server.latest("Co-op")))
    assert "exactly one word" in await alice.slash("coop", word=" ".join(route[1:3]))
    assert "Step 1" in await alice.slash("coop", word="zzzz")
    await alice.type(server.latest("Co-op"), route[1], "Add a word")
    assert "anyone but Alice" in server.latest("Co-op")
    assert "someone else" in await alice.slash("coop", word=route[2])
    assert "someone else" in await alice.click(server.latest("Co-op"), "Undo")
    await shy.click(server.latest("Co-op"), "Undo")
    assert route[1].upper() not in server.latest("Co-op")

    await server.restart()
    for turn, word in enumerate(route[1:-1]):
        await (alice, hatter)[turn % 2].slash("coop", word=word)
    [done] = server.public("Co-op")
    assert "at par" in done and "Built by Alice, Hatter and A hidden player" in done
    assert done.labels == ["Again", "Play today's ladder"]


async def test_a_coop_shows_unusual_words_as_dots_and_times_out(server, alice):
    while True:
        await alice.slash("coop")
        start, _ = ends_of(server.latest("Co-op"))
        if rare := sorted(set(english_graph(4)[start]) - english().common):
            break
        await server.wait(DAY)
    await alice.slash("coop", word=rare[0])
    post = server.latest("Co-op")
    assert "••••" in post and rare[0].upper() not in post
    form = await server.member("Hatter").click(post, "Add a word")
    assert rare[0].upper() in form.modal["title"]
    await server.wait(DAY)
    assert "Time's up" in server.latest("Co-op") and "Built by Alice" in server.latest("Co-op")


async def test_a_deleted_coop_makes_way_for_a_new_one(server, alice):
    await alice.slash("coop")
    await server.latest("Co-op").message.delete()
    assert "#2 is on" in await alice.slash("coop")


async def test_a_deleted_race_or_challenge_makes_way_for_a_new_one(server, alice):
    await alice.slash("race", game="shift")
    await server.latest("race").message.delete()
    assert "#2 is on" in await alice.slash("race", game="shift")
    for end in ("dog", "pig", "hen"):
        await alice.slash("challenge", start="cat", end=end)
    await server.latest("Challenge").message.delete()
    assert "#4 is on" in await alice.slash("challenge", start="cat", end="fox")


async def test_a_closed_race_that_still_offers_join_is_redrawn(server, alice):
    await alice.slash("race", game="shift")
    server.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50035, times=2)
    await server.wait(600)
    assert "has closed" in await alice.click(server.latest("race"), "Join")
    assert server.latest("race").labels == ["Again", "Play today's shift"]


async def test_deleting_your_data_earns_no_second_move(server, alice):
    await alice.slash("coop")
    route = ladder_route(*ends_of(server.latest("Co-op")))
    await alice.slash("coop", word=route[1])
    await alice.click(await alice.slash("privacy delete"), "Yes, delete")
    assert "someone else" in await alice.slash("coop", word=route[2])
    assert "Your move is in" in await server.member("Hatter").click(server.latest("Co-op"), "Undo")
    assert "Your move is in" in await alice.slash("coop", word=route[1])


async def test_a_setter_has_no_rank_and_a_ladder_is_open_only_once(server, alice):
    hatter = server.member("Hatter")
    await alice.slash("challenge", start="cat", end="dog")
    assert "already open" in await hatter.slash("challenge", start="dog", end="cat")
    for member, chain in ((alice, "cot dot"), (hatter, "bat bag bog")):
        await member.type(await member.click(server.latest("Challenge"), "Play"), chain)
    assert " 1 Hatter · 75 · 4 moves\n - Alice · set it" in server.latest("Challenge")


async def test_a_challenge_has_its_own_table_and_closes_after_a_day(server, alice):
    hatter, dodo = server.member("Hatter"), server.member("Dodo")
    await alice.chat("challenge Cat dog")
    post = server.latest("Challenge")
    assert "CAT → DOG" in post and "Set by Alice · Par 3" in post
    await dodo.type(await dodo.click(post, "Play"), "bat bag bog")
    assert "very ladder" in await hatter.slash("solve", start="dog", end="cat")
    await server.restart()
    await hatter.type(await hatter.click(post, "Play"), "cot dot")
    assert " 1 Hatter · 100 · 3 moves\n 2 Dodo · 75 · 4 moves" in server.latest("Challenge")
    bill = server.member("Bill")
    await bill.type(await bill.type(await bill.click(post, "Play"), "bat"), "cat cot dot")
    await server.wait(10)
    assert "3 moves\n 2 Bill · 100 · 3 moves · 1 slip\n 3 Dodo" in server.latest("Challenge")
    await hatter.slash("privacy hide")
    assert " 1 A hidden player · 100 · 3 moves\n 2 Bill" in server.latest("Challenge")
    assert "Hatter" not in server.latest("Challenge")
    assert "Solution" not in server.latest("Challenge")
    await server.wait(DAY)
    [closed] = server.public("Challenge")
    assert "Solution: CAT" in closed and closed.labels == ["Play today's ladder"]
    assert not server.export()["results"]


async def test_a_bad_challenge_is_refused_without_repeating_its_words(server, alice):
    slur = min(word for word in english().offensive if len(word) == 4)
    causes = {
        ("cold", "head"): "today's puzzle words",
        ("tail", "warm"): "today's puzzle words",
        ("head", slur): "end word isn't allowed",
        ("xxxx", "head"): "start word isn't in",
        ("doux", "head"): "too unusual",
        ("sushi", "house"): "No ladder",
        ("cat", "cot"): "too easy",
        ("cat", "horse"): "same length",
    }
    for (start, end), cause in causes.items():
        refusal = await alice.chat(f"challenge {start} {end}")
        assert cause in refusal and not {start, end} & set(refusal.text.lower().split())
    assert not server.public("Challenge")


async def test_one_member_cannot_flood_the_channel(alice):
    for end in ("dog", "pig", "hen"):
        assert "is on" in await alice.slash("challenge", start="cat", end=end)
    assert "3 challenges open" in await alice.slash("challenge", start="cat", end="fox")
    replies = [await alice.slash("race", game="shift") for _ in range(7)]
    assert "Try again in" in replies[-1]


@pytest.mark.parametrize(
    ("setting", "command", "options"),
    [
        ("races", "race", {"game": "ladder"}),
        ("coop", "coop", {}),
        ("challenges", "challenge", {"start": "cat", "end": "dog"}),
    ],
)
async def test_moderators_can_turn_each_off(server, alice, setting, command, options):
    await server.configure(**{setting: False})
    assert "turned off" in await alice.slash(command, **options)
    await server.configure(**{setting: True})
    assert "is on" in await alice.slash(command, **options)


async def test_a_challenge_gives_no_help_at_the_dailys_length_until_that_is_final(server, alice):
    await server.member("Friend").slash("challenge", start="cord", end="ward")
    board = await alice.click(server.latest("Challenge"), "Play")
    assert "once your score is final" in await alice.click(board, "Hint (−15)")
    board = await alice.click(await alice.click(board, "Give up"), "Yes, give up")
    assert "Solution" not in board and "once your score is final" in board
    assert "once your score is final" in await alice.click(board, "Review")
    await alice.review("ladder")
    assert "Solution: CORD" in await alice.click(server.latest("Challenge"), "Play")


async def test_an_ending_reaches_a_thread_that_has_archived_itself(server, alice):
    await server.configure(threads=True)
    await server.next_day()
    [alice.channel] = server.channel.threads
    await alice.slash("challenge", start="cat", end="dog")
    server.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    await server.wait(DAY + 1)
    [post] = server.public("Challenge", alice.channel)
    assert "closed" in post


async def test_blocking_a_word_takes_down_a_challenge_that_shows_it(server, alice):
    await alice.slash("challenge", start="cat", end="dog")
    await server.moderator.slash("dictionary block", words="dog")
    [post] = server.public("Challenge")
    assert "DOG" not in post and post.labels == ["Play today's ladder"]


async def test_a_coop_that_discord_rejects_does_not_hold_the_channel(server, alice):
    server.env.inject_error("POST", "/channels/*/messages", status=400, code=200000)
    assert "hasn't taken the post" in await alice.slash("coop")
    assert "is on" in await alice.slash("coop")


async def test_a_race_does_not_queue_behind_other_servers_posts(server, alice):
    server.bot.scheduler.slots = asyncio.Semaphore(0)
    assert "is on" in await alice.slash("race", game="shift")
