from types import SimpleNamespace

import pytest

from bot.core.play.position import PlayContext, Position
from bot.core.results.boards import Board
from bot.i18n import ENGLISH, render
from bot.puzzles.game import Puzzle
from bot.puzzles.games import GAMES
from bot.puzzles.shift.dial import NO_WRAP
from bot.words.spelling import Spelling
from cogs.games import VIEWS
from tests.support.words import lexicon_of


@pytest.fixture
def first_puzzles(monkeypatch):
    """FIG is the common word at par, beside the rare FIE and GIF."""
    lock = Puzzle("shift", "fjf", None, 2)
    monkeypatch.setattr(GAMES["shift"], "generate", lambda lexicon, order, rng: lock)


async def test_only_a_word_that_is_tried_earns_a_clue_and_can_slip(server):
    alice, bob = server.member("Alice"), server.member("Bob")

    async def turn_to_gig(member):
        board = await member.slash("shift")
        assert "Spot a word" in board and "Try it" not in board.labels
        for index in (0, 2):
            board = await member.click(board, index=index)
        board = await member.click(await member.click(board, "Try it"), "▼ I")
        assert "1 over par" in board and "gives a clue" in board and "stand" not in board
        return board

    tried = await alice.click(await turn_to_gig(alice), "Try it")
    assert "GIG: 2 letters stand as in the closest par word" in tried
    board = await alice.click(await alice.type(tried, "die", "Type a word"), "Reset")
    assert "GIG: 2 letters" in board and "DIE: 1 letter stands" in board
    await alice.slash("shift", word="fig")
    stale = await turn_to_gig(bob)
    await bob.click(await bob.slash("shift"), "▼ H")
    board = await bob.click(stale, "Try it")
    assert "did nothing" in board and "[G] [H] [G]" in board and "stand" not in board
    assert "at par" in await bob.click(await bob.click(board, "▲ I"), "▼ F")
    slips = {int(each["user_id"]): each["slips"] for each in server.export()["results"]}
    assert slips == {alice.id: 2, bob.id: 0}


def test_a_dial_turns_only_from_the_letter_that_its_button_was_drawn_for():
    lock, words = Puzzle("shift", "zat", None, 2), lexicon_of("bat")
    up = VIEWS["shift"].controls(position_at(words, "zat"))[0][1].custom_id.split(":")[2]

    def after(*moves):
        route = ("zat",)
        for move in moves:
            route = GAMES["shift"].move(lock, words, route, move).route
        return route[-1]

    assert after(up, up) == after("0+z", "0-a", up) == "zbt"
    assert after("1+a", "1+b", up) == "zct"


def position_at(lexicon, start, dials=None, wrap=True):
    lock = Puzzle("shift", start, None, 2, () if wrap else (NO_WRAP,))
    stored = SimpleNamespace(id=1, puzzle=lock, **vars(lock))
    board = Board(1, 1, (start, dials or start))
    return Position(PlayContext(None, stored, lexicon, 0), board, None)


def drawn(*lock, **rules):
    """The reels' lines and the buttons' labels."""
    position = position_at(*lock, **rules)
    picture = render(VIEWS["shift"].picture(position), ENGLISH).split("```")[1]
    rows = VIEWS["shift"].controls(position)[:-1]
    return picture.strip("\n").split("\n"), [[each.label for each in row] for row in rows]


def test_reels_show_three_letters_each_way_and_stop_without_wrap():
    assert drawn(lexicon_of("bat"), "yat", "yar", wrap=False) == (
        [
            "     D   U   ▲3",
            "     C  (T)  ▲2",
            " Z   B   S   ▲1",
            "[Y] [A] [R]",
            " X       Q   ▼1",
            " W       P   ▼2",
            " V       O   ▼3",
        ],
        [["▲ Z", "▲ B", "▲ S"], ["▼ X", "▼", "▼ Q"]],
    )
    assert drawn(lexicon_of("bat"), "yat")[0][0] == " B   D   W   ▲3"
    assert max(map(len, drawn(lexicon_of("battle"), "yattle")[0])) <= 25


def test_turning_the_dials_never_lines_up_an_offensive_word_beside_them():
    lines, _ = drawn(lexicon_of("mmmm", offensive=frozenset({"opq"})), "mnna", "mnoa")
    assert lines[1] == " ·   ·   ·   C   ▲2"


def test_a_hebrew_lock_reads_leftwards_with_each_button_under_its_reel():
    lines, labels = drawn(lexicon_of("אבג", spelling=Spelling("אבגדהוזחט")), "בדו")
    assert lines[3].replace("\u200e", "") == "[ו] [ד] [ב]" and lines[3].count("\u200e") > 3
    assert labels[0] == ["▲ ז", "▲ ה", "▲ ג"]
