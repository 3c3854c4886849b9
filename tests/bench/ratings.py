"""Whether ratings sort simulated players, suit them, and recover from a wrong start."""

from itertools import pairwise
from statistics import mean

from bot.puzzles.games import GAMES
from bot.puzzles.rating import Rating
from tests.support.league import League, deal, in_order, shares_won

from .figures import Figure

SEEDS, WRONG_SEEDS = range(100, 120), range(100, 105)
MANY_SEEDS, EXAM_LEVELS = range(200, 300), range(1000, 2200, 6)
TO_SORT, THEN = 30, 100
WRONG_BY, CROWDS, EACH = 300, 10, 40


def _newcomers(league):
    """Whether each is rated below the next after the first puzzles, and what each wins then."""
    players = league.newcomers()
    league.play(players, TO_SORT)
    ordered = in_order(players)
    league.play(players, THEN)
    return ordered, [100 * mean(each.wins[TO_SORT:]) for each in players]


def _figures(start, runs):
    orders, wins = zip(*runs, strict=True)
    pairs = f"{sum(map(sum, orders))} of {sum(map(len, orders))} neighbours"
    work = f"{start}: runs of {len(runs)} with all five in order after {TO_SORT} puzzles"
    yield Figure(work, pairs, "", 100 * mean(map(all, orders)), "≥ 90", "%")
    means = ", ".join(f"{mean(each):.0f}%" for each in zip(*wins, strict=True))
    every = [each for run in wins for each in run]
    detail = f"by strength {means}; all {min(every):.0f}% to {max(every):.0f}%"
    suited = 100 * mean(55 <= each <= 80 for each in every)
    yield Figure(f"Players who win 55% to 80% of the next {THEN}", detail, "", suited, "≥ 90", "%")


def _beside_an_exam(game):
    """People of one strength vary, so even many more results may not put five in order."""
    rng, rated, examined = League(game, "exam").rng, [], []
    exam = [deal(game, Rating(level), {}, rng)[0] for level in EXAM_LEVELS]
    for seed in MANY_SEEDS:
        league = League(game, seed)
        league.play(players := league.newcomers(), TO_SORT)
        rated.append(in_order(players))
        marks = [sum(each.makes_par(puzzle, league.rng) for puzzle in exam) for each in players]
        examined.append(all(a < b for a, b in pairwise(marks)))
    pairs = f"{sum(map(sum, rated))} of {sum(map(len, rated))} neighbours"
    peer = f"by wins on the same {len(exam)} puzzles, {100 * mean(examined):.0f}%"
    yield Figure(
        f"The same, of {len(rated)} runs", pairs, peer, 100 * mean(map(all, rated)), "≥ 90", "%"
    )


def _at_the_ends(game):
    for work, place, value, target in (
        ("The weakest wins, of the easiest puzzles", 0, 0, "≥ 55"),
        ("The strongest wins, of the hardest", -1, 4000, "≤ 50"),
    ):
        wins = []
        for seed in SEEDS:
            league = League(game, seed)
            player = league.newcomers()[place]
            dealt = [deal(game, Rating(value), {}, league.rng)[0] for _ in range(10)]
            wins += [player.makes_par(puzzle, league.rng) for puzzle in dealt]
        yield Figure(work, "", "", 100 * mean(wins), target, "%")


def _from_a_wrong_start(game):
    shares, before, since, runs = shares_won(game, 100), [], [], []
    for seed in WRONG_SEEDS:
        league = League(game, seed)
        league.mislead(lambda _, rng=league.rng: rng.gauss(0, WRONG_BY))
        before.append(league.disorder(shares))
        for _ in range(CROWDS):
            league.play(league.newcomers(), EACH)
        since.append(league.disorder(shares))
        runs += [_newcomers(league), _newcomers(league)]
    work = f"Pairs of classes out of order, {CROWDS * 5 * EACH:,} results after a wrong start"
    peer = f"at the start, {mean(before):.1f}%"
    yield Figure(work, f"{mean(since):.1f}%", peer, mean(since) / mean(before), "≤ 0.5")
    yield from _figures("After that", runs)
    yield f"out of order by the model alone: {League(game, 0).disorder(shares):.1f}%"
    yield f"by seed: {[(round(a), round(b)) for a, b in zip(before, since, strict=True)]}"


def measure():
    for game in GAMES.values():
        yield from _figures(str(game.name).title(), [_newcomers(League(game, s)) for s in SEEDS])
        yield from _beside_an_exam(game)
        yield from _at_the_ends(game)
        yield from _from_a_wrong_start(game)
