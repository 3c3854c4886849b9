"""Hand-picked and themed puzzles, against networkx and a plain search."""

from random import Random

import networkx
import pytest

from bot.errors import Refusal
from bot.puzzles.game import Order
from bot.puzzles.games import GAMES
from bot.puzzles.themes import Brief, Dated, Slot, Unfit, plan
from tests.support.themes import THEMES
from tests.support.words import bfs_nearest, english, english_graph, english_lexicon

WEEK = ("easy", "easy", "normal", "normal", "normal", "hard", "hard")
SLOTS = [
    Slot(f"2026-01-0{day}", game, level)
    for day, level in enumerate(WEEK, 1)
    for game in GAMES.values()
]


def pick(game, *words):
    lexicon = english_lexicon(len(words[0])).edited(frozenset(), {"mold"})
    return GAMES[game].pick(lexicon, Order("normal"), words, Random(0))


def planned(words, **more):
    lexicons = {length: english_lexicon(length) for length in range(3, 8)}
    return plan(Brief(set(words), SLOTS, Order("easy"), **more), lexicons, Random(0))


@pytest.mark.parametrize(
    ("game", "words", "cause"),
    [
        ("ladder", "cold hot", "same length"),
        ("ladder", "cold cold", "same word"),
        ("ladder", "cold cord", "too easy"),
        ("ladder", "cold mold", "MOLD is blocked"),
        ("ladder", "cold fuck", "offensive"),
        ("ladder", "cold xqzj", "No word is one letter from XQZJ"),
        ("shift", "santa", "isn't in this server's dictionary"),
        ("shift", "noel", "too unusual"),
    ],
)
def test_a_bad_choice_is_refused_with_its_cause(game, words, cause):
    with pytest.raises(Refusal, match=cause):
        pick(game, *words.split())


def test_an_end_that_the_dictionary_lacks_is_added_for_that_ladder():
    picked = pick("ladder", "santa", "party")
    assert (picked.added, picked.puzzle.par, picked.fair) == ({"santa"}, 4, False)
    assert not english_lexicon(5).accepts("santa") and pick("ladder", "cold", "warm").fair


@pytest.mark.parametrize("name", THEMES)
def test_forty_words_fill_a_week_fairly_and_give_no_lock_away(name):
    words = set(THEMES[name].lower().split()) - {"var"}
    found = planned(words, title=name.lower())
    assert found.made.keys() == set(SLOTS) and not found.repeated
    shown = [name.lower()]
    for slot in SLOTS:
        puzzle, answer = found.made[slot].puzzle, found.made[slot].answer
        assert puzzle.par in slot.game.bands[slot.difficulty].pars and answer[-1] in words
        if puzzle.goal:
            whole = english_graph(len(puzzle.start))
            for graph in (whole, whole.subgraph([puzzle.goal, *english().common])):
                assert networkx.shortest_path_length(graph, puzzle.start, puzzle.goal) == puzzle.par
            shown += answer
        else:
            nearest = bfs_nearest(puzzle.start, english().accepted)
            assert set(nearest) & english().common == {answer[0]}
            assert not any(answer[0] in word for word in shown)
            shown += answer


def test_a_thin_theme_says_what_was_no_use_and_keeps_clear_of_other_dailies():
    words = ["star", "bell", "angel", "tinsel", "santa", "reindeer", "shit"]
    others = {"shown": [Dated("", "angels")], "secrets": [Dated("2026-01-09", "bell")]}
    found = planned(words, title="tinsel time", **others)
    assert found.unfit.items() >= {
        ("santa", Unfit.UNKNOWN),
        ("reindeer", Unfit.LENGTH),
        ("shit", Unfit.BANNED),
    }
    locks = {slot.date: each.answer for slot, each in found.made.items() if not each.puzzle.goal}
    assert list(locks.values()) == [("star",)]
    for slot, each in found.made.items():
        if each.puzzle.goal:
            assert "bell" not in each.answer
            assert "star" not in each.answer or slot.date > min(locks)
