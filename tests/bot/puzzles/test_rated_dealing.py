"""Rating, and dealing near a level. `make bench ARGS=ratings` is the full simulation."""

from dataclasses import replace
from itertools import pairwise, product
from random import Random
from statistics import mean

import networkx
import pytest

from bot.core.days import puzzles
from bot.core.generation import make_rated
from bot.puzzles.classes import PuzzleClass, first_rating
from bot.puzzles.game import Order
from bot.puzzles.games import GAMES
from bot.puzzles.ladder import related
from bot.puzzles.modes import RATED
from bot.puzzles.rating import Rating, after
from bot.puzzles.shift.dial import NO_WRAP
from bot.words.wordlist import WordList
from tests.support.league import League, deal
from tests.support.one_server import one_server
from tests.support.words import english, english_graph, english_lexicon

LEVELS = 0, 1300, 1600, 1900, 4000
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def test_a_result_moves_the_less_certain_side_more():
    # By hand, from algorithm 1 of Weng and Lin: c = 418.5, and each side's chance is a half.
    player, kind = after(Rating(), Rating(1500, 150), won=True)
    assert (*player, *kind) == pytest.approx((1646.3, 317.9, 1473.1, 147.6), abs=0.1)
    assert after(Rating(), Rating(1500, 150), won=False)[0].value == pytest.approx(1353.7, abs=0.1)
    player, kind = after(Rating(1500, 70), Rating(1500, 30), won=True)
    assert (player.deviation, kind.deviation) == (70, 30)


def test_rated_ladders_are_fair_at_every_level():
    rng, pars = Random(0), set()
    for level in LEVELS * 5:
        puzzle, kind = deal(GAMES["ladder"], Rating(level), {}, rng)
        ends = puzzle.start, puzzle.goal
        assert set(ends) <= english().ends and puzzle.key not in related.pairs()
        assert kind.par == networkx.shortest_path_length(english_graph(kind.length), *ends)
        routes = list(networkx.all_shortest_paths(english_graph(kind.length, "common"), *ends))
        assert len(routes[0]) == puzzle.par + 1
        assert puzzle.par < 5 or (len(routes) > 1 and puzzle.par > sum(map(str.__ne__, *ends)))
        pars.add(puzzle.par)
    assert (min(pars), max(pars)) == (2, 8)


@pytest.mark.parametrize(("par", "options"), [(1, ()), (8, ()), (8, (NO_WRAP,))])
def test_the_easiest_and_hardest_locks_are_fair(par, options):
    def moves(word):
        gaps = [abs(ord(a) - ord(b)) for a, b in zip(word, puzzle.start, strict=True)]
        return sum(gap if options else min(gap, 26 - gap) for gap in gaps)

    def nearest(words):
        return sorted(moves(word) for word in words if len(word) == 6)

    game, lexicon = GAMES["shift"], english_lexicon(6)
    puzzle = next(game.draw(lexicon, Order("normal", options), par, Random(0)))
    first, second, *_ = nearest(english().common)
    assert puzzle.par == par == first == nearest(english().accepted)[0] and second <= par + 2
    assert nearest(english().offensive)[0] > par
    assert game.hints(puzzle, lexicon, (puzzle.start,), set())


@each_game
def test_simulated_players_are_sorted_and_suited(game):
    league = League(game, 0)
    players = league.newcomers()[::2]
    league.play(players, 30)
    weak, middling, strong = (each.rating.value for each in players)
    assert weak < middling < strong
    league.play(players, 50)
    assert all(0.55 <= mean(each.wins[30:]) <= 0.8 for each in players)


@pytest.mark.parametrize(
    ("name", "easy", "hard"), [("ladder", (3, 3, 3), (4, 7, 10)), ("shift", (3, 2, 4), (6, 6, 11))]
)
def test_results_correct_classes_that_start_the_wrong_way_round(name, easy, hard, monkeypatch):
    """With only two classes, a few results are enough. Each starts where the other should."""
    game = GAMES[name]
    monkeypatch.setattr(game, "grades", [each for each in game.grades if each in (easy, hard)])
    efforts = {grade.par: grade.effort for grade in game.grades}
    monkeypatch.setattr(game, "effort", lambda puzzle, _: efforts[puzzle.par])
    league = League(game, 0)
    easy, hard = (PuzzleClass(name, "en", *grade) for grade in (easy, hard))

    def gap():
        return league.rating_of(hard).value - league.rating_of(easy).value

    right = gap()
    league.mislead(lambda kind: right if kind.par == easy.par else -right)
    assert gap() < -600
    for _ in range(5):
        league.play(league.newcomers(), 15)
    assert gap() > 200


def only(words):
    return WordList(*[frozenset(words)] * 3)


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("es", lambda: None),
        ("en", lambda: only(word for word in english().common if len(word) == 6)),
        ("en", lambda: only(map("".join, product("abcdef", repeat=3)))),
    ],
    ids=["bundled", "one unusual length", "dense"],
)
async def test_any_dictionary_deals_fresh_puzzles_clear_of_the_dailies(language, words):
    async with one_server(language, words := words()) as (runtime, style, dailies):
        for game, daily in dailies.items():
            keys, values, parts = {daily.puzzle.key}, [], pairwise if daily.goal else iter
            lexicon = await runtime.lexicons.lexicon_of(daily)
            secret = set(parts(GAMES[game].solve(daily.puzzle, lexicon, set())))
            for level in LEVELS:
                made, kind = await make_rated(runtime, style, RATED, game, 2, Rating(level), {})
                lexicon = await runtime.lexicons.lexicon_of(made)
                assert kind[:4] == (game, "" if words else language, len(made.start), made.par)
                assert made.puzzle.key not in keys and not made.ends & daily.ends
                answer = GAMES[game].solve(made.puzzle, lexicon, set())
                assert answer and set(parts(answer)).isdisjoint(secret)
                keys.add(made.puzzle.key)
                values.append(first_rating(kind).value)
                owned = replace(made, owner_id=2)
                await runtime.db.write(lambda db, owned=owned: puzzles.add(db, owned))
            assert values[0] < max(values[1:])
