"""The world's scores and counts, made again from the results."""

from collections import Counter, defaultdict
from datetime import date
from itertools import product

_RESULTS = """SELECT results.series_id, user_id, date, game, points, slips, ace, moves, par
    FROM results JOIN puzzles ON id = puzzle_id WHERE results.series_id < 0"""
_SCORES = """SELECT series_id, period, game, user_id, points, tiebreak, played, at_par
    FROM world_scores"""
_COUNTS = "SELECT series_id, period, game, points, tiebreak, players, at_par FROM world_counts"


def recount(stage):
    """The rows that the two tables should have, for every day, week and month, and all time."""
    sums, counts = defaultdict(Counter), defaultdict(Counter)
    for series_id, user_id, day, game, points, slips, ace, moves, par in stage.rows(_RESULTS):
        week = f"{date.fromisoformat(day):%G-W%V}"
        for period, games in product((day, week, day[:7], "all"), (game, "both")):
            tiebreak = -slips if period == day else ace
            sums[series_id, period, games, user_id].update(
                points=points, tiebreak=tiebreak, played=1, at_par=int(moves == par)
            )
    for (*contest, _), score in sums.items():
        merit = score["points"], score["tiebreak"]
        counts[*contest, *merit].update(players=1, at_par=score["at_par"])
    return [{(*key, *row.values()) for key, row in table.items()} for table in (sums, counts)]


def errors(stage):
    for owed, query in zip(recount(stage), (_SCORES, _COUNTS), strict=True):
        kept = set(stage.rows(query))
        yield from (f"missing: {row}" for row in owed - kept)
        yield from (f"not owed: {row}" for row in kept - owed)
