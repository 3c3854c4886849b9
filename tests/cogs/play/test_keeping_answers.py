"""No answer is shown to someone who could still rank on it. Today's ladder is COLD to WARM."""

import pytest

from bot.puzzles.dealing import Dealer
from bot.puzzles.game import Puzzle
from bot.puzzles.games import GAMES
from tests.cogs.play.test_skill import ONE_OVER, PAR
from tests.cogs.play.test_spoilers import give_up
from tests.cogs.results.test_names import WITHHELD, rename
from tests.support.privacy import counted, delete, my_data
from tests.support.server import HOUR

ALONG = Puzzle("ladder", "cord", "wart", 3)
ELSEWHERE = Puzzle("ladder", "pink", "mint", 2)


def deal(monkeypatch, *ladders):
    """The generator gives these in turn, and then the last for ever."""
    waiting = list(ladders)
    monkeypatch.setattr(
        GAMES["ladder"], "generate", lambda *_: waiting.pop(0) if waiting[1:] else waiting[0]
    )
    monkeypatch.setattr(Dealer, "generate", staticmethod(GAMES["ladder"].generate))


async def correct(server, command, member):
    return await server.moderator.slash(f"puzzles {command}", member=member.actor, game="ladder")


async def queue_lock(moderator, button="Queue"):
    await moderator.click(
        await moderator.slash("queue shift", date="tomorrow", word="star"), button
    )


async def test_a_setter_who_deletes_their_data_keeps_a_streak_and_has_no_rank(server):
    moderator = server.moderator
    await queue_lock(moderator)
    await delete(moderator)
    assert not server.mentions_of(moderator.id)
    await server.next_day()
    assert "unranked" in await moderator.slash("shift", word="star")
    assert "Nobody" in await moderator.slash("leaderboard") and not counted(server)
    assert "Streak 1 day" in await moderator.slash("stats")
    await server.next_day()
    await server.wait(3 * HOUR)
    assert not (await my_data(moderator))["guilds"][0]["answers_seen"]
    assert "Nobody" in await moderator.slash("leaderboard", period="week")


async def test_a_cancelled_preview_costs_the_rank_when_another_queues_the_same(server):
    role = await server.plain_role("Helpers")
    await server.configure(moderator_role=role)
    other = type(server.moderator)(server, server.add_player("Other", role))
    await queue_lock(other, "Cancel")
    await queue_lock(server.moderator)
    await server.next_day()
    assert "unranked" in await other.slash("shift", word="star")
    await server.moderator.slash("puzzles replace", game="shift")
    await other.solve("shift")
    assert counted(server) == [(other.id, 100)]


async def test_a_preview_does_not_solve_todays_ladder(server):
    preview = await server.moderator.slash("queue ladder", date="friday", start="warm", end="cold")
    assert "Queue" in preview.labels and "CORD" not in preview


@pytest.mark.parametrize("erased", [False, True])
async def test_a_removed_result_unlocks_no_solution(server, alice, erased):
    await alice.slash("ladder", chain=ONE_OVER)
    drawn = await alice.slash("review", game="ladder")
    await (delete(alice) if erased else correct(server, "void", alice))
    board = await alice.slash("ladder")
    assert "result was removed" in board and not board.labels
    for seen in (
        board,
        await alice.slash("review", game="ladder"),
        await alice.click(drawn, "Show review"),
        await alice.slash("solve", start="cold", end="warm"),
    ):
        assert "closes" in seen and "WARD" not in seen and "WORD" not in seen


@pytest.mark.parametrize("replacements", [0, 1, 2])
async def test_unvoiding_lets_them_play(server, alice, replacements):
    await alice.slash("ladder", chain=ONE_OVER)
    await correct(server, "void", alice)
    for _ in range(replacements):
        await server.moderator.slash("puzzles replace", game="ladder")
    assert "Solution" not in await alice.solve("ladder") and not counted(server)
    assert "final" not in await correct(server, "unvoid", alice)
    assert "isn't voided" in await correct(server, "unvoid", alice)
    await alice.solve("ladder")
    assert counted(server) == [(alice.id, 100)]


@pytest.mark.parametrize("replacements", [0, 1, 2])
async def test_a_second_void_says_that_it_is_one(server, alice, replacements):
    await alice.slash("ladder", chain=ONE_OVER)
    await correct(server, "void", alice)
    for _ in range(replacements):
        await server.moderator.slash("puzzles replace", game="ladder")
    assert "already voided" in await correct(server, "void", alice)


async def test_unvoiding_unlocks_only_a_board_whose_solution_they_have_not_seen(server, alice):
    await give_up(alice, await alice.slash("ladder"))
    await correct(server, "void", alice)
    assert "stays final" in await correct(server, "unvoid", alice)
    assert "You gave up" in await alice.solve("ladder")
    await correct(server, "void", alice)
    await server.moderator.slash("puzzles replace", game="ladder")
    assert "can play" in await correct(server, "unvoid", alice)
    assert "100 points" in await alice.solve("ladder")


async def test_deleting_bars_no_replacement_and_sheds_no_void(server, alice):
    cheat = server.member("Cheater")
    for member in (alice, cheat):
        await member.solve("ladder")
    await correct(server, "void", cheat)
    for member in (alice, cheat):
        await delete(member)
    await server.moderator.slash("puzzles replace", game="ladder")
    for member in (alice, cheat):
        await member.solve("ladder")
    assert counted(server) == [(alice.id, 100)]


@pytest.mark.parametrize("command", ["practice", "race", "coop"])
@pytest.mark.parametrize("place", ["here", "another server"])
async def test_nothing_is_dealt_along_an_open_daily(server, alice, monkeypatch, command, place):
    await alice.slash("ladder", chain="cord")
    player = alice if place == "here" else (await server.another()).admit(alice)
    deal(monkeypatch, ALONG, ELSEWHERE)
    await player.slash(command, **({} if command == "coop" else {"game": "ladder"}))
    mode = "rated" if command == "practice" else command
    assert server.query("SELECT start FROM puzzles WHERE mode = ?", mode) == [("pink",)]


async def test_a_new_name_that_could_be_a_middle_rung_is_withheld(server, alice):
    await alice.solve("shift")
    for nickname, withheld in (("CARD", True), ("worm", True), ("Pink", False)):
        await rename(server, alice, nickname)
        assert (WITHHELD in await alice.slash("stats")) == withheld


async def test_an_ordinary_name_is_printed_beside_a_long_ladder(new_server, monkeypatch):
    deal(monkeypatch, Puzzle("ladder", "milk", "wine", 7))
    await new_server.configure(games="ladder")
    await new_server.set_up()
    for name in ("Mark", "Rose", "Bill", "dark wolf"):
        assert name in await new_server.member(name).slash("stats")


async def test_a_third_hint_for_one_move_says_that_there_is_none(server, alice):
    for _ in range(3):
        board = await alice.slash("hint", game="ladder")
    assert "no more hints for this move" in board and "💡" in board
    assert "70 points" in await alice.slash("ladder", chain=PAR)


@pytest.mark.parametrize("retry", [ONE_OVER, "cord word ward", "bold", "zzzz"])
async def test_nothing_sent_after_an_ace_takes_it_off_the_board(server, alice, retry):
    await alice.slash("ladder", chain=PAR)
    await alice.slash("ladder", chain=retry)
    board = await alice.slash("ladder", chain=PAR if retry == "zzzz" else retry)
    for seen in (board, await alice.slash("ladder")):
        assert "100 points · ⭐ Ace" in seen and "slip" not in seen


async def test_a_worse_word_after_an_ace_leaves_the_lock_an_ace(server, alice):
    await alice.solve("shift")
    board = await alice.slash("shift", word="cat")
    assert "the sweep stops at 3" in board
    board = await alice.click(board, "Back")
    assert "100 points · ⭐ Ace" in board and "slip" not in board


async def test_unvoiding_nothing_says_why_without_naming_a_release(server, alice):
    reply = await correct(server, "unvoid", alice)
    assert "nothing to restore" in reply and "release" not in reply
