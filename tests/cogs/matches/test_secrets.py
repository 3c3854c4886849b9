"""What a match or its words may give away."""

from bot.puzzles.game import Puzzle
from bot.puzzles.games import GAMES
from tests.cogs.play.test_spoilers import give_up
from tests.cogs.shared.test_secrets import tells
from tests.support.server import HOUR


async def test_a_crossing_challenge_or_solve_keeps_an_open_one_secret(server, alice):
    hatter = server.member("Hatter")
    await hatter.slash("challenge", start="cat", end="dog")
    first = server.latest("Challenge")
    await hatter.slash("challenge", start="fog", end="cat")
    board = await alice.click(server.latest("Challenge"), "Play")
    assert "crosses it" in await alice.click(board, "Hint (−15)")
    question = await alice.click(board, "Give up")
    assert "can't show the solution yet" in question
    final = await alice.click(question, "Yes, give up")
    assert "crosses it" in final and "Solution" not in final
    assert "crosses it" in await alice.click(final, "Review")
    assert "crosses it" in await alice.slash("solve", start="cot", end="dog")
    assert "the fewest" in await alice.slash("solve", start="pin", end="win")
    assert "Solution: CAT" in await give_up(alice, await alice.click(first, "Play"))


async def test_an_archive_copy_keeps_the_same_challenge_secret(server, alice):
    await server.next_day()
    await server.member("Hatter").slash("challenge", start="warm", end="cold")
    board = await alice.slash("archive", game="ladder", number=1)
    assert "open as a challenge" in await alice.click(board, "Hint (−15)")
    final = await give_up(alice, board)
    assert "open as a challenge" in final and "Solution" not in final
    await give_up(alice, await alice.click(server.latest("Challenge"), "Play"))
    assert "Review" in (await alice.click(final, "Review")).title


async def test_a_race_board_offers_no_review(server, alice):
    await alice.slash("race", game="ladder")
    final = await give_up(alice, await alice.click(server.latest("race"), "Start now"))
    assert "Solution" in final and not final.labels


async def test_a_race_or_practice_that_is_the_same_keeps_its_answer(home, monkeypatch):
    own = await home.another()
    dodo = own.member("Dodo")
    monkeypatch.setattr(GAMES["ladder"], "generate", lambda *_: Puzzle("ladder", "cold", "warm", 4))
    for place in (dodo, dodo.in_dm()):
        board = await place.slash("practice", game="ladder", length=4)
        assert "also today's shared" in await place.click(board, "Hint (−15)")
        assert not tells(await give_up(place, board))
    await dodo.slash("race", game="ladder")
    board = await dodo.click(own.latest("race"), "Start now")
    assert "COLD" in board and "WARM" in await dodo.type(board, "cord card ward warm")
    await own.wait(HOUR)
    assert "COLD" in own.latest("race") and not any(map(tells, own.public()))
