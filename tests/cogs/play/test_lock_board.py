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
        assert "Spell a word" in board and "Try it" not in board.labels
        for place in (0, 2):
            board = await member.turn(board, place)
        board = await member.click(await member.click(board, "Try it"), "2 ▼")
        assert "1 over par" in board and "gives a clue" in board and "right place" not in board
        return board

    tried = await alice.click(await turn_to_gig(alice), "Try it")
    assert "GIG: 2 letters are in the right place" in tried
    board = await alice.click(await alice.type(tried, "die"), "Restart")
    assert "GIG: 2 letters" in board and "DIE: 1 letter is in" in board
    await alice.slash("shift", word="fig")
    stale = await turn_to_gig(bob)
    await bob.click(await bob.slash("shift"), "2 ▼")
    board = await bob.click(stale, "Try it")
    assert "did nothing" in board and "GHG · 4 moves" in board and "right place" not in board
    assert "at par" in await bob.click(await bob.click(board, "2 ▲"), "1 ▼")
    slips = {int(each["user_id"]): each["slips"] for each in server.export()["results"]}
    assert slips == {alice.id: 2, bob.id: 0}


def test_a_dial_turns_only_from_the_letter_that_its_button_was_drawn_for():
    lock, words = Puzzle("shift", "zat", None, 2), lexicon_of("bat")
    up = VIEWS["shift"].keys(position_at(words, "zat"))[0][1].custom_id.split(":")[2]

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
    rows = VIEWS["shift"].keys(position)
    return picture.strip("\n").split("\n"), [[each.label for each in row] for row in rows]


def test_reels_stay_centred_on_the_start_and_stop_without_wrap():
    assert drawn(lexicon_of("bat"), "yat", "yar", wrap=False) == (
        [
            "     D   W   ▲3",
            "     C   V   ▲2",
            " Z   B   U   ▲1",
            "[Y] [A] (T)",
            " X       S   ▼1",
            " W      [R]  ▼2",
            " V       Q   ▼3",
        ],
        [["1 ▲", "2 ▲", "3 ▲"], ["1 ▼", "2 ▼", "3 ▼"]],
    )
    assert drawn(lexicon_of("bat"), "yat")[0][0] == " B   D   W   ▲3"
    assert max(map(len, drawn(lexicon_of("battle"), "yattle")[0])) <= 25


@pytest.mark.parametrize("length", GAMES["shift"].lengths)
def test_each_dial_has_its_down_below_its_up_and_no_row_has_five(length):
    _, rows = drawn(lexicon_of("battle"[:length]), "yattle"[:length])
    ups, downs = ([label for row in half for label in row] for half in (rows[::2], rows[1::2]))
    assert ups == [f"{dial + 1} ▲" for dial in range(length)]
    assert downs == [label.replace("▲", "▼") for label in ups] and max(map(len, rows)) < 5


def test_the_reels_never_spell_an_offensive_word():
    lines, _ = drawn(lexicon_of("mmmm", offensive=frozenset({"opq"})), "mnoa")
    assert lines[1] == " ·   ·   ·   C   ▲2"


def test_a_hebrew_lock_reads_leftwards_with_each_button_under_its_reel():
    lines, labels = drawn(lexicon_of("אבג", spelling=Spelling("אבגדהוזחט")), "בדו")
    assert lines[3].replace("\u200e", "") == "[ו] [ד] [ב]" and lines[3].count("\u200e") > 3
    assert labels[0] == ["3 ▲", "2 ▲", "1 ▲"]
