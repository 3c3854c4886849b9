from datetime import date, timedelta
from random import Random

import pytest

from bot.core.days.puzzles import StoredPuzzle
from bot.core.results import results
from bot.core.results.results import Result
from bot.core.servers import series
from bot.features.world import world_scores
from bot.puzzles.modes import DAILY
from tests.support.databases import loosely_connected

PAR, PLAYERS, SHOWN = 4, range(1, 13), 5
# Across the end of a month and a year, and then the end of a week.
DATES = [date(2025, 12, 30) + timedelta(days) for days in (0, 1, 2, 5, 6)]
SAME_PERIOD = {
    "today": lambda day: day,
    "week": lambda day: day - timedelta(day.weekday()),
    "month": lambda day: day.replace(day=1),
    "all": lambda day: None,
}


def _dailies(series_id):
    games = [(day, game) for day in DATES for game in ("ladder", "shift")]
    return [
        StoredPuzzle(n, series_id, DAILY, game, "cold", None, PAR, (), None, 1, None, n, str(day))
        for n, (day, game) in enumerate(games, 1)
    ]


def _random_result(rng, puzzle, user_id):
    moves, slips = rng.choice([None, PAR, PAR, PAR + 1]), rng.choice([0, 0, 1])
    points, ace = 100 * PAR // moves if moves else 0, moves == PAR and not slips
    return Result(puzzle.id, user_id, puzzle.series_id, moves, 0, points, ace, (), slips, ace)


def _summed(standing, period, day, game):
    merits = {}
    for (puzzle, user_id), result in standing.items():
        key = SAME_PERIOD[period]
        if key(date.fromisoformat(puzzle.date)) == key(day) and game in (
            puzzle.game,
            world_scores.BOTH,
        ):
            points, tiebreak = merits.get(user_id, (0, 0))
            gained = -result.slips if period == "today" else result.ace
            merits[user_id] = points + result.points, tiebreak + gained
    return merits


def _check(db, contest, merits, joined):
    assert {each: world_scores.merit_of(db, contest, each) for each in PLAYERS} == {
        each: merits.get(each) for each in PLAYERS
    }
    order = sorted(merits.values(), reverse=True)
    for asked in (order, order[1::4], []):
        assert world_scores.census(db, contest, asked) == (
            len(order),
            {merit: order.index(merit) + 1 for merit in asked},
            {merit: order[::-1].index(merit) for merit in asked},
        )
    named = sorted(sorted(joined & merits.keys()), key=merits.get, reverse=True)[:SHOWN]
    found = world_scores.leaders(db, contest, SHOWN)
    assert [(each.name, each.merit) for each in found] == [(f"P{n}", merits[n]) for n in named]


@pytest.mark.parametrize("seed", range(4))
def test_world_ranks_match_a_plain_sort_whatever_happens(location, seed):
    rng, standing, joined = Random(seed), {}, set()
    with loosely_connected(location) as db:
        series_id = series.ensure_shared(db, "en")
        dailies = _dailies(series_id)
        for _ in range(300):
            puzzle, user_id, luck = rng.choice(dailies), rng.choice(PLAYERS), rng.random()
            old = standing.get((puzzle, user_id))
            if luck < 0.02:
                world_scores.forget(db, series_id, user_id)
                standing = {key: each for key, each in standing.items() if key[1] != user_id}
            elif luck < 0.12:
                world_scores.join(db, user_id, f"P{user_id}")
                joined.add(user_id)
            elif luck < 0.16:
                world_scores.leave(db, user_id)
                joined.discard(user_id)
            elif luck < 0.3 and old:
                results.remove(db, puzzle, standing.pop((puzzle, user_id)))
            else:
                standing[puzzle, user_id] = _random_result(rng, puzzle, user_id)
                results.save(db, puzzle, standing[puzzle, user_id], old)

        for day in DATES:
            for period, key in world_scores.periods_of(str(day))._asdict().items():
                for game in ("ladder", "shift", world_scores.BOTH):
                    merits = _summed(standing, period, day, game)
                    _check(db, world_scores.Contest(series_id, key, game), merits, joined)
        for puzzle in dailies:
            moves = [each.moves for (on, _), each in standing.items() if on == puzzle]
            assert world_scores.par_count(db, puzzle) == (moves.count(PAR), len(moves))

        for user_id in PLAYERS:
            world_scores.forget(db, series_id, user_id)
        assert not db.execute("SELECT * FROM world_counts").fetchall()
