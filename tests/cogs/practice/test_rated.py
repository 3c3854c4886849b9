"""Rated practice, as players meet it."""

import re

import pytest
from typer.testing import CliRunner

from bot.cli import operate
from bot.errors import Refusal
from bot.features.practice import rated, ratings
from bot.puzzles.dealing import Dealer
from bot.puzzles.game import Puzzle
from bot.puzzles.games import GAMES
from tests.cogs.play.test_spoilers import give_up
from tests.support import databases
from tests.support.privacy import delete, my_data
from tests.support.server import DAY, ladder_route, lock_word, turns
from tests.support.uploading import switch_to
from tests.support.words import bfs_nearest, english

SKIP = "Skip it (a loss)"
NEWEST = "SELECT start, goal FROM puzzles WHERE mode = 'rated' ORDER BY id DESC"


def answer(server, over_par=0):
    start, goal = server.query(NEWEST)[0]
    return " ".join(ladder_route(start, goal, over_par)) if goal else lock_word(start, over_par)


def fix(monkeypatch, puzzle):
    """Every puzzle of its game is this one."""

    def generate(lexicon, *_):
        return puzzle if lexicon.length == len(puzzle.start) else None

    monkeypatch.setattr(Dealer, "choices", lambda _, order: [(len(puzzle.start), order)])
    monkeypatch.setattr(Dealer, "generate", staticmethod(generate))
    monkeypatch.setattr(GAMES[puzzle.game], "generate", generate)


def rating_in(seen):
    rating, change = re.search(r"Rating (\d+) \(([+−]\d+)\)", seen.text).groups()
    return int(rating), int(change.replace("−", "-"))


def outcomes(server):
    return [
        each for (each,) in server.query("SELECT outcome FROM rated_puzzles ORDER BY puzzle_id")
    ]


async def win(member, game="shift"):
    return await member.type(await member.slash("practice", game=game), answer(member.server))


async def test_wins_make_a_run_and_each_kind_of_loss_counts_once(server, alice):
    board, rating = await alice.slash("practice", game="shift"), 1500
    assert "Rated · Your rating is 1500" in board and "first finish, with no hint" in board
    for run in (1, 2):
        done = await alice.type(board, answer(server))
        now, change = rating_in(done)
        assert "Won" in done and f"Run {run}" in done and now == rating + change > rating
        await server.restart()
        reviewed = await alice.click(done, "Review")
        board, rating = await alice.click(reviewed, "Another"), now
        assert f"Your rating is {now} · Run {run}" in board

    over = await alice.type(board, answer(server, 2))
    assert "first finish was over par" in over and "Run" not in over and "counts" not in over
    assert rating_in(over)[0] < rating
    assert rating_in(await alice.type(over, answer(server))) == rating_in(over)

    hinted = await alice.click(await alice.slash("practice", game="shift"), "Hint (a loss)")
    assert "you took a hint" in hinted and rating_in(hinted)[0] < rating_in(over)[0]
    assert "Hint (−15)" in (await alice.more(hinted)).labels
    assert "a loss" not in await alice.click(hinted, "Give up")
    hinted = await alice.click(await alice.more(hinted), "Keep playing")
    assert rating_in(await alice.type(hinted, answer(server))) == rating_in(hinted)

    question = await alice.click(await alice.slash("practice", game="shift"), "Give up")
    which = await alice.slash("hint", game="shift")
    assert "a hint is a loss" in which and "Hint for Shift practice (rated)" in which.labels
    assert "your rating falls" in question
    final = await alice.click(question, "Yes, give up")
    assert "Lost: you gave up" in final and "Another" in final.labels
    assert outcomes(server) == ["won", "won", "over_par", "hint", "gave_up"]
    assert server.query("SELECT sum(results) FROM class_ratings") == [(5,)]

    mine = await alice.slash("stats")
    assert mine.private and f"Rating {rating_in(final)[0]} · Played 5" in mine
    assert "Run 0 · Best run 2" in mine and (await mine.attachment()).startswith(b"\x89PNG")
    assert "Your rating is 1500" in await alice.slash("practice", game="ladder")
    assert not server.export()["results"]


async def test_a_ban_does_not_make_a_rated_win_look_uncounted(server, alice):
    await server.moderator.slash("puzzles ban", member=alice.actor)
    won = await win(alice)
    assert rating_in(won)[1] > 0 and "unranked" not in won


async def test_a_word_that_the_dials_pass_is_no_finish(server, alice, monkeypatch):
    start = "cbu"
    par = min(bfs_nearest(start, english().accepted).values())
    fix(monkeypatch, Puzzle("shift", start, None, par))
    board = await alice.slash("practice", game="shift")
    for place, direction in turns(start, "bat"):
        board = await alice.turn(board, place, direction)
    assert "would lose" in board and "Another" not in board.labels and outcomes(server) == [None]
    question = await alice.click(board, "Review")
    assert "your rating falls" in question
    board = await alice.click(question, "Keep playing")
    assert "first finish was over par" in await alice.click(board, "Try it")


async def test_only_skipping_leaves_a_puzzle(server, alice, monkeypatch):
    first = await alice.slash("practice", game="ladder")
    unrated = await alice.slash("practice", game="ladder", length=3)
    assert "Rated" not in unrated and "Rating" not in await give_up(alice, unrated)
    again = await alice.slash("practice", game="ladder")
    assert "here it is again" in again and len(server.query(NEWEST)) == 1
    away = await alice.in_dm().slash("practice", game="ladder")
    assert "still open in the server" in away

    async def fail(*_):
        raise Refusal("The dictionary in use has no {game} puzzle to spare.", game="ladder")

    with monkeypatch.context() as patch:
        patch.setattr(rated, "make_rated", fail)
        assert "to spare" in await alice.click(again, SKIP)
    assert outcomes(server) == [None]

    route = answer(server)
    second = await alice.in_dm().click(away, SKIP)
    assert "You left your last rated puzzle" in second and rating_in(second)[1] < 0
    assert "outside servers" in await alice.click(again, SKIP)
    assert "you left it" in await alice.type(first, route)
    assert outcomes(server) == ["left", None]

    await alice.in_dm().slash("practice", game="ladder", length=3)
    assert "Won" in await alice.in_dm().chat(answer(server))
    await alice.slash("practice", game="ladder")
    server.query("UPDATE puzzles SET closes_at = closes_at - ? WHERE mode = 'rated'", 7 * DAY)
    assert "Run 1" in await alice.slash("practice", game="ladder")
    assert outcomes(server) == ["left", "won", None]


async def test_nothing_solves_a_rated_ladder_for_its_player(new_server, monkeypatch):
    alice, bob = new_server.member("Alice"), new_server.member("Bob")
    fix(monkeypatch, Puzzle("ladder", "cat", "dog", 3))
    away = (await new_server.another()).admit(alice)
    board = await away.slash("practice", game="ladder")
    for ends in ({"start": "cat", "end": "dog"}, {"start": "dog", "end": "hat"}):
        assert "your rated puzzle" in await alice.slash("solve", **ends)
        assert "DOG" in await bob.slash("solve", **ends)

    twin = await alice.slash("practice", game="ladder", length=3)
    assert "your rated puzzle" in await alice.click(twin, "Hint (−15)")
    assert "Solution" not in await give_up(alice, twin)

    await alice.slash("challenge", start="dog", end="cat")
    challenge = await alice.click(new_server.latest("Challenge"), "Play")
    final = await give_up(alice, challenge)
    assert "your rated puzzle" in final and "Solution" not in final
    await new_server.wait(DAY + 60)
    assert not re.search("COT|COG|DOT", new_server.latest("Challenge").text)

    assert "Solution" in await give_up(away, board)
    assert "DOG" in await alice.slash("solve", start="cat", end="dog")


async def test_a_queue_preview_keeps_a_rated_route_back(server, monkeypatch):
    moderator, ends = server.moderator, {"date": "tomorrow", "start": "dog", "end": "cat"}
    fix(monkeypatch, Puzzle("ladder", "cat", "dog", 3))
    board = await moderator.slash("practice", game="ladder")
    assert "left out the route" in await moderator.slash("queue ladder", **ends)
    await give_up(moderator, board)
    assert "left out the route" not in await moderator.slash("queue ladder", **ends)


async def test_a_server_that_removes_the_bot_costs_no_loss(server, alice):
    rating, _ = rating_in(await win(alice))
    await alice.slash("practice", game="shift")
    await server.bot.get_guild(server.guild.id).leave()
    await server.env.settle()
    assert f"rating is {rating} · Run 1" in await alice.in_dm().slash("practice", game="shift")
    await server.restart(down_for=40 * DAY)
    assert f"Rating {rating} · Played 1" in await alice.in_dm().slash("stats")


async def test_a_puzzle_that_comes_round_again_is_unrated(new_server):
    await switch_to(new_server, b"cold cord card ward")
    alice = new_server.member("Alice")
    for _ in range(3):  # The list has no more ladders.
        assert "Lost" in await give_up(alice, await alice.slash("practice", game="ladder"))
    repeat = await alice.slash("practice", game="ladder")
    assert "this is unrated" in repeat
    assert "Par" in await alice.click(await give_up(alice, repeat), "Another")
    assert new_server.query("SELECT sum(results) FROM class_ratings") == [(3,)]
    assert outcomes(new_server) == ["gave_up"] * 3


async def test_nobody_else_sees_a_rating(server, alice):
    await alice.solve("shift")
    rating, _ = rating_in(await win(alice))
    for mine in (
        await alice.slash("stats"),
        await alice.click(await alice.chat("stats"), "Open"),
        await alice.in_dm().slash("stats"),
    ):
        assert mine.private and f"Rating {rating}" in mine
    assert "Rating" not in await server.member("Bob").slash("stats", member=alice.actor)
    assert len(server.public("Alice")) == 3
    assert not any("Rating" in each for each in server.public())


async def test_a_german_follower_and_a_dm_share_a_rating_but_no_class(new_server):
    await new_server.follow(language="de")
    alice = new_server.member("Alice")
    for place in (alice, alice.in_dm()):
        seen = await place.more(await place.slash("practice", game="shift"))
        for _ in ("give up", "yes"):
            seen = await place.click(seen, index=seen.indexes("giveup")[0])
    assert new_server.query("SELECT played FROM ratings") == [(2,)]
    assert new_server.query("SELECT language FROM class_ratings ORDER BY 1") == [("de",), ("en",)]


async def test_uploads_have_classes_of_their_own(new_server):
    await switch_to(new_server, b"cold cord card ward warm word worm")
    alice = new_server.member("Alice")
    await give_up(alice, await alice.slash("practice", game="ladder"))
    await give_up(alice.in_dm(), await alice.in_dm().slash("practice", game="ladder"))
    counted = "SELECT uploaded, results FROM class_ratings ORDER BY 1"
    assert new_server.query(counted) == [(0, 1), (1, 1)]


@pytest.mark.parametrize("last", ["outside", "everywhere"])
async def test_ratings_are_bounded_exported_and_erased(server, alice, monkeypatch, last):
    monkeypatch.setattr(ratings, "KEPT_PER_GAME", 2)
    rating = [rating_in(await win(alice))[0] for _ in range(3)]
    mine = await my_data(alice)
    assert [each["rating_after"] for each in mine["guilds"][0]["rated_puzzles"]] == rating[1:]
    assert [(round(r["rating"]), r["best_run"]) for r in mine["ratings"]] == [(rating[-1], 3)]
    await delete(alice)
    assert not server.mentions_of(alice.id)

    await win(alice.in_dm())
    await alice.slash("practice", game="shift")
    await delete(alice)
    assert server.query("SELECT played, run FROM ratings") == [(2, 0)]
    await alice.slash("practice", game="shift")
    await (delete(alice.in_dm()) if last == "outside" else delete(alice, everywhere=True))
    assert not server.query("SELECT 1 FROM ratings") and not outcomes(server)


@pytest.mark.sqlite_only
async def test_erased_ratings_stay_erased_after_a_restore(server, alice, tmp_path):
    bob, backup = server.member("Bob"), tmp_path / "copy.db"
    for member in (alice, bob, bob.in_dm()):
        await win(member)
    databases.back_up(server.database, backup)
    assert databases.query(backup, "SELECT count(*) FROM ratings") == [(2,)]
    await delete(alice)
    await server.stop()
    for command in (["erase", str(bob.id)], ["restore", str(backup)]):
        done = CliRunner().invoke(operate.app, command, env=databases.environment(server.database))
        assert not done.exit_code, done.output
        assert not server.query("SELECT 1 FROM ratings") and not outcomes(server)
    assert server.query("SELECT sum(results) FROM class_ratings") == [(3,)]
    await server.restart()
