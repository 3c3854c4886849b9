"""No daily repeats another within a month of it."""

from itertools import product
from random import Random

import pytest

from bot.puzzles import month
from bot.puzzles.dailies import first_choices
from bot.puzzles.game import Order, Puzzle
from bot.puzzles.games import GAMES
from bot.puzzles.month import Daily
from bot.puzzles.recent import Recent, Use
from bot.words.bundled import LANGUAGES
from tests.support import variety as oracle
from tests.support.dailies import dailies_in_a_row
from tests.support.words import lexicon_of

LADDER, SHIFT = GAMES["ladder"], GAMES["shift"]
TODAY = "2026-01-31"


def ladders(*dated):
    found = [
        Daily(day, Puzzle("ladder", words[0], words[-1], len(words) - 1), words)
        for day, route in dated
        for words in [route.split()]
    ]
    return month.around(found, "ladder", TODAY)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_five_weeks_of_each_language_keep_every_rule(game, language):
    assert not oracle.check(game, language, "weekly", 35)[0].amiss


@pytest.mark.parametrize(("game", "level"), [("ladder", "hard"), ("shift", "easy")])
async def test_a_server_remembers_its_month_where_words_are_scarce(game, level):
    judge = oracle.Judge("de")
    async for made, _ in dailies_in_a_row(game, level, 33, "de"):
        judge.add(made.puzzle, level)
    assert not judge.amiss.keys() - {"swept"}


def test_the_oracle_sees_a_repeat():
    judge = oracle.Judge()
    for start, goal, par in (("cold", "warm", 4), ("warm", "cold", 4)):
        judge.add(Puzzle("ladder", start, goal, par), "easy")
    assert judge.amiss["along"] == judge.amiss["twice"] == 1


def test_a_repeat_is_four_words_either_way_on_any_route_at_par_within_thirty_days():
    words = "aaaa baaa bbaa bbba bbbb"
    lexicon = lexicon_of(f"{words} aaab aabb abbb", common=words)
    puzzle = Puzzle("ladder", "aaaa", "bbbb", 4)

    def repeats(route, day="2026-01-01"):
        return LADDER.repeats(puzzle, lexicon, ladders((day, route)))

    assert repeats("bbba bbaa baaa aaaa") and repeats("aaaa baaa xxxx bbba bbbb", "2026-03-02")
    assert repeats("abbb aabb aaab aaaa")
    assert not repeats("bbba bbaa baaa caaa")
    assert not repeats(words, "2025-12-31") and not repeats(words, "2026-03-03")


def test_todays_answer_does_not_run_along_another_par_route_of_a_queued_ladder():
    lexicon = lexicon_of("aaaa baaa bbaa bbba bbbb aaab aabb abbb")
    queued = Daily("2026-02-01", Puzzle("ladder", "aaaa", "bbbb", 4), planned=True)
    traced = month.traced(queued, LADDER, lexicon)
    assert "baaa" not in traced.words
    puzzle = Puzzle("ladder", "baaa", "bbbb", 3)
    assert LADDER.repeats(puzzle, lexicon, month.around([traced], "ladder", TODAY))


def test_a_small_dictionary_leaves_the_band_or_repeats_the_farthest_day():
    one, other = "aaa baa bba bbb", "xxx yxx yyx yyy"
    lexicon, neighbours = lexicon_of(f"{one} {other}"), ladders(("2026-01-30", one))
    for seed in range(10):
        assert (
            LADDER.generate(lexicon, Order("easy", neighbours=neighbours), Random(seed)).key
            == "xxx yyy"
        )
    order = Order("easy", neighbours=ladders(("2026-01-30", one), ("2026-01-02", other)))
    assert LADDER.generate(lexicon, order, Random(0)).par == 2

    lexicon, lock = lexicon_of("mmm mmo"), Puzzle("shift", "mmn", None, 1)
    had = [Daily("2026-01-30", lock, ["mmm"]), Daily("2026-01-10", lock, ["mmo"])]
    order = Order("easy", neighbours=month.around(had, "shift", TODAY))
    for seed in range(10):
        assert SHIFT.spends(SHIFT.generate(lexicon, order, Random(seed)), lexicon) == ["mmo"]


@pytest.mark.parametrize("seed", range(3))
def test_the_last_ladder_within_the_caps_is_found_among_many_dead_ends(seed):
    chain = ["ooooo", "poooo", "ppooo", "pppoo", "ppppo", "ppppp", "qpppp", "qqppp"]
    tired = [word.translate(str.maketrans("opq", "xyz")) for word in chain]
    # A check letter keeps any two of these more than one move apart.
    codes = ((*code, sum(code) % 6) for code in product(range(6), repeat=4))
    alone = ["".join("abcdef"[digit] for digit in code) for code in codes]
    lexicon, rng = lexicon_of(" ".join(chain + tired + alone)), Random(seed)
    order = Order("hard", recent=Recent.of([Use(tired[0], tired[-1], tired)] * 3))
    tries = (each for size, each in first_choices(LADDER, order, None, 1, rng) if size == 5)
    puzzle = next(filter(None, (LADDER.generate(lexicon, each, rng) for each in tries)))
    assert {puzzle.start, puzzle.goal} == {"ooooo", "qqppp"}
