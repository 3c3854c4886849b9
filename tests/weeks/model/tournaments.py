"""A tournament follows the dailies of its dates until it is over, and then keeps what it has."""

from dataclasses import dataclass


@dataclass(eq=False)
class Erased:
    """Stands for a player who has deleted their data."""

    keeps_a_row: bool


def has_begun(server, tournament):
    return any(tournament.first <= day.date <= tournament.last for day in server.days)


def under_way(model, server):
    for each in server.tournaments:
        if not each.stopped and each.first <= server.day.date <= each.last:
            return each if server.day.date < each.last or model.is_open(server) else None
    return None


def planned(server):
    return [each for each in server.tournaments if each.first > server.day.date]


def shown(server):
    """The one under way, or else the last one played, or else the first to come."""
    by_date = sorted(server.tournaments, key=lambda each: each.first)
    begun = [each for each in by_date if has_begun(server, each)]
    coming = [each for each in by_date if each in planned(server)]
    return next(iter(begun[::-1] + coming), None)


def count(model, server):
    if not (tournament := under_way(model, server)):
        return
    for game, entry in server.day.entries.items():
        for player, result in entry.results.items():
            key = server.day, game, player
            if player not in entry.puzzle.seen_by and tournament.scores.get(key) != result:
                if key not in tournament.scores or player not in entry.voided:
                    _join_team(server, tournament, player)
                tournament.scores[key] = result


def _join_team(server, tournament, player):
    """The first team with which they finish a puzzle on a day is theirs for that day."""
    for team in tournament.teams:
        if (player, team) in server.roles:
            tournament.team_of.setdefault((server.day, player), team)


def drop(model, server, game):
    """The open puzzle has been replaced."""
    if tournament := under_way(model, server):
        scores = tournament.scores.items()
        tournament.scores = {key: each for key, each in scores if key[:2] != (server.day, game)}


def counts(server, day, game, player):
    return player not in server.banned | day.entries[game].voided


def erase(model, server, player):
    """Points that count stay with their team. A finished table keeps their row too, unnamed."""
    for tournament in server.tournaments:
        erased = Erased(keeps_a_row=tournament is not under_way(model, server))
        for day, game, _ in [key for key in tournament.scores if key[2] == player]:
            result = tournament.scores.pop((day, game, player))
            if counts(server, day, game, player):
                tournament.scores[day, game, erased] = result
        for day, _ in [key for key in tournament.team_of if key[1] == player]:
            tournament.team_of[day, erased] = tournament.team_of.pop((day, player))
