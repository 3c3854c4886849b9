"""Tables and stats, worked out afresh from every result."""

from collections import defaultdict
from typing import NamedTuple

from . import streaks, tournaments

PERIODS = ("today", "week", "month", "all")
BEST_OF_A_TEAM = 5


class Row(NamedTuple):
    rank: int
    name: str
    points: int
    tiebreak: int
    """Slips in a day's table, and aces in a longer one."""


def standing(series):
    """Each result that isn't voided, with its day and game, and whether it ranks."""
    return [
        (day, game, player, result, player not in series.banned | entry.puzzle.seen_by)
        for day, game, entry in series.entries()
        for player, result in entry.results.items()
        if player not in entry.voided
    ]


def _ranked(scores, *, by_slips=False):
    """`scores` are names with results. Only those who are equal on both counts share a rank."""
    lots = defaultdict(list)
    for name, results in scores:
        lots[name] += results
    worth = {name: _worth(results, by_slips) for name, results in lots.items()}
    return [
        Row(1 + sum(other > own for other in worth.values()), name, own[0], abs(own[1]))
        for name, own in worth.items()
    ]


def table(series, period, game="both"):
    def span(date):
        spans = (date, date.isocalendar()[:2], (date.year, date.month), None)
        return spans[PERIODS.index(period)]

    scores = [
        (player, [result])
        for day, played, player, result, ranks in standing(series)
        if ranks and game in ("both", played) and span(day.date) == span(series.day.date)
    ]
    return _ranked(scores, by_slips=period == "today")


def tournament_tables(server, tournament, game="both"):
    """The teams' and the players'."""
    players, days = [], defaultdict(lambda: defaultdict(list))
    for (day, played, player), result in tournament.scores.items():
        if game in ("both", played) and tournaments.counts(server, day, played, player):
            players += [(player, [result])] * getattr(player, "keeps_a_row", True)
            days[day, tournament.team_of.get((day, player))][player].append(result)
    teams = [(team, []) for team in tournament.teams]
    for (_, team), members in days.items():
        best_first = sorted(members.values(), key=_worth, reverse=True)
        teams += [(team, results) for results in best_first[:BEST_OF_A_TEAM] if team]
    return _ranked(teams), _ranked(players)


def _worth(results, by_slips=False):
    tiebreak = sum(-each.slips if by_slips else each.ace for each in results)
    return sum(each.points for each in results), tiebreak


def stats(model, series, player):
    results = [
        result
        for day, game, who, result, _ in standing(series)
        if who == player and player not in day.entries[game].puzzle.seen_by
    ]
    places = [
        (row.rank, len(rows), row.points)
        for rows in (table(series, "month"), table(series, "all"))
        for row in rows
        if row.name == player
    ]
    solved, aces = sum(bool(each.moves) for each in results), sum(each.ace for each in results)
    record = len(results), solved, aces
    return {"record": record, "streak": streaks.of(model, series, player), "places": places}
