from datetime import date, timedelta
from itertools import islice, product, takewhile
from random import Random
from string import ascii_lowercase

import networkx
import pytest

from bot.puzzles.game import DIFFICULTIES, Order, fallbacks
from bot.puzzles.games import GAMES
from bot.puzzles.shift.dial import NO_WRAP
from tests.support.words import (
    bfs_nearest,
    english,
    english_graph,
    english_lexicon,
    lexicon_of,
    lock_bfs,
    oracle_graph,
)

TABLE = {
    "ladder": {"easy": ({4}, {3, 4}), "normal": ({4}, {5, 6}), "hard": ({4, 5}, {7, 8, 9})},
    "shift": {"easy": ({3}, {2, 3}), "normal": ({4}, {3, 4, 5}), "hard": ({5}, {4, 5, 6})},
}


@pytest.mark.parametrize(
    ("difficulty", "length"), [("easy", 4), ("normal", 4), ("hard", 4), ("hard", 5), ("normal", 3)]
)
def test_ladders_are_fair(difficulty, length):
    rng = Random(1)
    for _ in range(25):
        puzzle = GAMES["ladder"].generate(english_lexicon(length), Order(difficulty), rng)
        ends = (puzzle.start, puzzle.goal)
        assert set(ends) <= english().ends
        assert puzzle.par == networkx.shortest_path_length(english_graph(length), *ends)
        assert puzzle.par in TABLE["ladder"][difficulty][1]
        routes = list(networkx.all_shortest_paths(english_graph(length, "common"), *ends))
        assert len(routes[0]) == puzzle.par + 1
        if difficulty != "easy":
            assert len(routes) >= 2 and puzzle.par > sum(map(str.__ne__, *ends))


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("wrap", [True, False])
def test_locks_are_fair(difficulty, wrap):
    (length,), pars = TABLE["shift"][difficulty]
    rng, words = Random(1), english()
    for _ in range(60 // length**2 + 2):
        puzzle = GAMES["shift"].generate(
            english_lexicon(length), Order(difficulty, () if wrap else (NO_WRAP,)), rng
        )
        near = bfs_nearest(puzzle.start, words.accepted, wrap, slack=2)
        common = sorted(moves for word, moves in near.items() if word in words.common)
        assert puzzle.par == min(near.values()) == common[0] and puzzle.par in pars
        assert 3 <= len(common) <= 8
        assert not any(word in puzzle.start for word in words.offensive)
        for state, moves in lock_bfs(puzzle.start, wrap):
            if moves > puzzle.par:
                break
            assert state not in words.offensive


def test_no_lock_holds_or_nears_an_offensive_or_blocked_word():
    words = lexicon_of("mmm mmo", offensive=frozenset({"mmk"}))
    lexicon, rng = words.edited(frozenset(), frozenset({"ln"})), Random(0)
    for _ in range(100):
        puzzle = GAMES["shift"].generate(lexicon, Order("easy"), rng)
        reach = takewhile(lambda step, par=puzzle.par: step[1] <= par, lock_bfs(puzzle.start))
        assert "mmk" not in dict(reach) and "ln" not in puzzle.start


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.long
def test_five_years_of_dailies_stay_in_band_without_a_repeat(name):
    game, rng, history = GAMES[name], Random(5), []
    for day in range(5 * 365 + 2):
        weekday = (date(2027, 1, 1) + timedelta(day)).weekday()
        difficulty = "easy" if weekday == 0 else "normal" if weekday < 5 else "hard"
        length, used = next(fallbacks(game, difficulty, None, history, rng))
        puzzle = game.generate(english_lexicon(length), Order(difficulty, used=used), rng)
        lengths, pars = TABLE[name][difficulty]
        assert length in lengths and puzzle.par in pars
        history.append(puzzle.key)
    assert len({frozenset(key.split()) for key in history}) == len(history)


def test_a_small_dictionary_gives_the_nearest_fair_ladder_and_then_runs_out():
    lexicon, used, pars = lexicon_of("cold cord card ward warm"), set(), []
    while puzzle := GAMES["ladder"].generate(lexicon, Order("hard", used=used), Random(0)):
        used.add(puzzle.key)
        pars.append(puzzle.par)
    assert pars == [4, 3, 3, 2, 2, 2]


def test_other_lengths_come_before_repeats_unless_a_length_was_chosen():
    def first_tries(length):
        tries = fallbacks(GAMES["shift"], "easy", length, ["old", "new"], Random(0))
        return [(size, len(used)) for size, used in islice(tries, 5)]

    assert first_tries(None) == [(3, 2), (4, 2), (5, 2), (6, 2), (3, 1)]
    assert first_tries(6) == [(6, 2), (6, 1), (6, 0), (5, 2), (4, 2)]


def test_the_ladder_count_is_exact_for_a_small_list():
    words = list(english_lexicon(3).words.common)[:120]
    distances = networkx.all_pairs_shortest_path_length(oracle_graph(words))
    expected = sum(moves in (3, 4) for _, row in distances for moves in row.values()) // 2
    assert GAMES["ladder"].count_puzzles(lexicon_of(words), Order("easy"), Random(0)) == expected


def test_the_lock_count_is_close_to_the_truth():
    words, expected = ["bat", "cat", "eat", "fat", "cot", "cut", "dot", "got"], 0
    for start in product(ascii_lowercase, repeat=3):
        gaps = ([abs(ord(a) - ord(b)) for a, b in zip(start, w, strict=True)] for w in words)
        par, _, third, *_ = sorted(sum(min(gap, 26 - gap) for gap in row) for row in gaps)
        expected += par in (2, 3) and third <= par + 2
    estimate = GAMES["shift"].count_puzzles(lexicon_of(words), Order("easy"), Random(0))
    assert estimate == pytest.approx(expected, rel=0.15)


def test_no_lock_spells_an_offensive_word_in_the_rows_beside_it():
    def starts(offensive):
        words = lexicon_of("mmm mmo", offensive=frozenset(offensive))
        made = (GAMES["shift"].generate(words, Order("easy"), Random(seed)) for seed in range(200))
        return {puzzle.start for puzzle in made}

    assert "lmn" in starts([]) and "lmn" not in starts(["klm"])
