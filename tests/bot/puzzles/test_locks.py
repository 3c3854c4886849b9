from collections import Counter
from random import Random
from statistics import median
from string import ascii_lowercase

import pytest

from bot.i18n import ENGLISH
from bot.puzzles.game import DIFFICULTIES, Order, Puzzle
from bot.puzzles.games import GAMES
from bot.puzzles.recent import Recent
from bot.puzzles.shift.dial import Dial
from bot.puzzles.shift.effort import effort
from bot.puzzles.shift.search import sweep_words
from bot.words.bundled import LANGUAGES
from tests.support import variety as oracle
from tests.support.words import bfs_nearest, english, english_lexicon, lexicon_of

SHIFT = GAMES["shift"]
DIAL = Dial(ascii_lowercase, True)


def dailies(lexicon, difficulty, count):
    rng, used, recent = Random(1), set(), Recent()
    for _ in range(count):
        lock = SHIFT.generate(lexicon, Order(difficulty, used=used, recent=recent), rng)
        used.add(lock.key)
        recent.words.update(SHIFT.spends(lock, lexicon))
        yield lock


def test_no_word_is_at_par_in_more_than_five_locks_a_year():
    locks = list(dailies(english_lexicon(3), "easy", 365))
    uses = Counter(word for lock in locks for word in bfs_nearest(lock.start, english().accepted))
    assert max(uses.values()) == 5 and {lock.par for lock in locks} == {2, 3}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_daily_has_a_sweep(language):
    for length, wrap in ((None, True), (4, False), (6, True)):
        assert not oracle.check("shift", language, "weekly", 14, length, wrap)[0].amiss


def test_each_par_is_about_equally_likely():
    judge, _ = oracle.check("shift", "en", "normal", 300)
    assert not judge.amiss and all(75 <= judge.pars["normal"][par] <= 125 for par in (3, 4, 5))


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_chosen_word_has_a_sweep(difficulty):
    for word in ("cat", "moon", "heart", "winter"):
        lexicon, order = english_lexicon(len(word)), Order(difficulty)
        for picked in (
            SHIFT.pick(lexicon, order, [word], Random(0)),
            SHIFT.themed(lexicon, order, word, {word}, Random(1)),
        ):
            par, at_par, sweep = oracle.measured("en", picked.puzzle.start)
            assert par == picked.puzzle.par and at_par & sweep == {word} and 3 <= len(sweep) <= 8
            assert sweep_words(picked.puzzle, lexicon).keys() == sweep
            assert sweep_words(picked.puzzle, lexicon, {word}).keys() == sweep - {word}


def test_a_small_dictionary_comes_as_near_to_a_sweep_as_it_can():
    def made(words):
        lexicon = lexicon_of(words)
        lock = SHIFT.generate(lexicon, Order("easy"), Random(0))
        return lock.par, len(sweep_words(lock, lexicon))

    assert made("mmm mmo") in ((2, 2), (3, 2))
    # These are 10 moves apart, so no lock in easy's band is near enough to all three.
    assert made("mmh mmr mhm") == (4, 3)


def test_a_small_dictionary_spreads_its_words_evenly():
    lexicon = lexicon_of("mmm mmo ddd ddf")
    locks = dailies(lexicon, "easy", 28)
    uses = Counter(word for lock in locks for word in SHIFT.spends(lock, lexicon))
    assert len(uses) == 4 and max(uses.values()) - min(uses.values()) <= 1


def test_a_word_is_harder_to_spot_if_far_rare_or_alone():
    def rating(start, *answers):
        return effort(english_lexicon(4), DIAL, start, answers)

    assert rating("wcll", "well") < rating("wall", "well")
    assert rating("wekk", "well") < rating("wekk", "welk")
    assert rating("wcll", "well", "wall") < rating("wcll", "well")


@pytest.mark.parametrize("length", SHIFT.lengths)
def test_difficulties_are_apart_at_any_one_length(length):
    lexicon = english_lexicon(length)

    def rating(lock):
        return effort(lexicon, DIAL, lock.start, SHIFT.solve(lock, lexicon, frozenset()))

    easy, normal, hard = ([*map(rating, dailies(lexicon, each, 12))] for each in DIFFICULTIES)
    assert median(easy) < min(normal) and median(normal) < min(hard)


def test_no_row_of_a_new_lock_holds_an_offensive_word():
    def starts(*offensive):
        words = lexicon_of("mmm mmo", offensive=frozenset(offensive))
        return {SHIFT.generate(words, Order("easy"), Random(seed)).start for seed in range(100)}

    # Three rows below LMN is IJK, and three above it is OPQ.
    assert "lmn" in starts() and "lmn" not in starts("ijk") | starts("pq")


def test_clues_count_letters_of_the_likest_par_word_that_can_be_shown():
    lock, words = Puzzle("shift", "cbt", None, 1), lexicon_of("cat cct dbt dot cot mop sat")

    def clues(*played, blocked=frozenset()):
        return [clue.render(ENGLISH) for clue in SHIFT.clues(lock, words, played, blocked)]

    assert clues("mop", "dot", "cat", "sat") == [
        "**SAT** and **DOT**: 2 letters are in the right place.",
        "**MOP**: 0 letters are in the right place.",
    ]
    assert clues("dot", blocked={"dbt"})[0].startswith("**DOT**: 1 letter is in the right place")
    assert not clues("dot", blocked={"cat", "cct", "dbt"})
