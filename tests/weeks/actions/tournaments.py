"""Moderators creating and ending tournaments."""

from ..model import days, tournaments
from ..model.days import DAY
from ..model.state import Tournament
from ..scene import TEAMS
from .calendar import coming_date
from .moderators import Moderator


async def create_tournament(run):
    moderator = Moderator(run)
    server, scene = moderator.server, run.scene
    today = run.model.is_open(server) and run.rng.random() < 0.7
    first = server.day.date if today else coming_date(run, server, 1)
    last = first + run.rng.choice((0, 1, 2, 4)) * DAY
    if any(first <= each.last and each.first <= last for each in server.tournaments):
        return
    teams = run.rng.choice([(), TEAMS, TEAMS, TEAMS[::-1]])
    roles = {f"team_{at}": scene.teams[server.name][team] for at, team in enumerate(teams, 1)}
    tournament = Tournament(f"Cup {len(run.log)}", first, last, list(teams))
    dates = {"first": str(first), "last": str(last)}
    await moderator.slash("tournament create", name=tournament.name, **dates, **roles)
    server.tournaments.append(tournament)
    tournaments.count(run.model, server)


async def end_tournament(run):
    """The one under way, or one that is planned."""
    moderator = Moderator(run)
    server = moderator.server
    running = tournaments.under_way(run.model, server)
    today = days.today(run.model, server)
    choices = [*filter(None, [running]), *tournaments.planned(server)]
    if not (choices := [each for each in choices if each.last >= today]):
        return
    tournament = run.rng.choice(choices)
    seen = await moderator.slash("tournament end")
    if tournament.name in seen.labels:
        seen = await moderator.person.click(seen, tournament.name)
    assert tournament.name in seen, f"it doesn't ask about {tournament.name}: {seen}"
    if tournament is running:
        tournament.stopped = await moderator.decide(seen, "End {name}", "Back")
    elif await moderator.decide(seen, "Cancel {name}", "Back"):
        server.tournaments.remove(tournament)


WEIGHTS = {create_tournament: 5, end_tournament: 2}
