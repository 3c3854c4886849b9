"""When a tournament is announced and brought to its finale, and what those posts tell."""

from dataclasses import dataclass
from datetime import date

from bot.core.days import days
from bot.core.days.days import Day
from bot.core.outbox import deliveries
from bot.core.results import names
from bot.core.results.names import PublicName
from bot.core.runtime import Runtime
from bot.db.connection import Connection
from bot.db.table import column
from bot.features.tournaments import tournaments
from bot.features.tournaments.subjects import AnnounceTournament, PostFinale
from bot.features.tournaments.tables import TeamRow, table
from bot.features.tournaments.tournaments import Team, Tournament

PLACES = 10


@dataclass(frozen=True)
class Place:
    rank: int
    name: PublicName
    points: int
    aces: int


@dataclass(frozen=True)
class Standing:
    """The top of a tournament's table. Only those who scored have a place."""

    tournament: Tournament
    players: int
    places: list[Place]
    teams: list[TeamRow]
    more_winners: bool
    """The tie for first goes on past the last place here."""

    @property
    def winners(self) -> list[Place]:
        return [place for place in self.places if place.rank == 1]

    @property
    def winning_teams(self) -> list[TeamRow]:
        return [team for team in self.teams if team.rank == 1 and team.points]


def day_of(tournament: Tournament, iso: str) -> int:
    """Counted by the calendar, so a day that was never posted keeps its number."""
    return (date.fromisoformat(iso) - date.fromisoformat(tournament.first)).days + 1


def day_opened(db: Connection, _last: Day | None, day: Day) -> None:
    review(db, day.series_id, day.opens_at)


def review(db: Connection, guild_id: int, now: float) -> None:
    """Queue what is owed, after a day opens or a tournament is made or stopped.

    A finale waits for a later day to open, and so follows the last day's recap. A tournament
    none of whose days was posted has no finale.
    """
    if not (day := days.latest(db, guild_id)):
        return
    for tournament_id in _awaiting_finale(db, guild_id, day.date):
        tournament = tournaments.find(db, tournament_id)
        assert tournament
        has_ended = tournament.stopped_at or tournament.last < day.date
        post = PostFinale(tournament_id) if has_ended else AnnounceTournament(tournament_id)
        is_due = tournaments.has_begun(db, tournament) if has_ended else now < day.closes_at
        if is_due and _claim(db, post):
            deliveries.enqueue(db, guild_id, post, now)


def _awaiting_finale(db: Connection, guild_id: int, date: str) -> list[int]:
    """The ids of the tournaments that have begun by this date, earliest first."""
    query = """SELECT id FROM tournaments WHERE guild_id = ? AND first <= ? AND NOT EXISTS
        (SELECT 1 FROM tournament_posts WHERE tournament_id = id AND kind = ?) ORDER BY first, id"""
    return list(column(db, query, guild_id, date, PostFinale.kind))


def _claim(db: Connection, post: AnnounceTournament | PostFinale) -> bool:
    """True only the first time."""
    query = """INSERT INTO tournament_posts (tournament_id, kind) VALUES (?, ?)
        ON CONFLICT DO NOTHING"""
    return bool(db.execute(query, (post.tournament_id, post.kind)).rowcount)


def _release(db: Connection, post: AnnounceTournament) -> None:
    query = "DELETE FROM tournament_posts WHERE tournament_id = ? AND kind = ?"
    db.execute(query, (post.tournament_id, post.kind))


async def to_announce(runtime: Runtime, tournament_id: int) -> tuple[Tournament, list[Team]] | None:
    """None unless one of its days is open. If one opens later, it is announced then."""
    now = runtime.now()

    def check(db: Connection) -> tuple[Tournament, list[Team]] | None:
        tournament = tournaments.find(db, tournament_id)
        if not tournament or tournaments.is_over(db, tournament, now):
            return None
        day = days.latest(db, tournament.guild_id)
        if not day or day.date < tournament.first or now >= day.closes_at:
            _release(db, AnnounceTournament(tournament_id))
            return None
        return tournament, tournaments.teams(db, tournament_id)

    return await runtime.db.write(check)


async def final(runtime: Runtime, tournament_id: int) -> Standing | None:
    tournament = await runtime.db.read(lambda db: tournaments.find(db, tournament_id))
    return await _standing(runtime, tournament) if tournament else None


async def after_day(runtime: Runtime, guild_id: int, iso: str) -> Standing | None:
    """One that was stopped has had its finale, and has no more to tell."""
    covering = await runtime.db.read(lambda db: tournaments.covering(db, guild_id, iso))
    running = next((each for each in covering if not each.stopped_at), None)
    return await _standing(runtime, running) if running else None


async def _standing(runtime: Runtime, tournament: Tournament) -> Standing:
    found = await runtime.db.read(lambda db: table(db, tournament, PLACES + 1))
    scored = [(rank, score) for rank, score in found.players.page if score.points]
    called = await names.of(runtime, tournament.guild_id, (score.user_id for _, score in scored))
    places = [Place(rank, called[s.user_id], s.points, s.tiebreak) for rank, s in scored]
    more_winners = any(place.rank == 1 for place in places[PLACES:])
    return Standing(tournament, found.players.size, places[:PLACES], found.teams, more_winners)
