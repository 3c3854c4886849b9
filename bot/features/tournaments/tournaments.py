"""Tournaments and their teams."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.core.days import days
from bot.db.connection import Connection
from bot.db.table import Table


@dataclass(frozen=True)
class Tournament:
    id: int
    guild_id: int
    name: str
    first: str
    last: str
    stopped_at: float | None = None
    """When a moderator ended it early. Its last day is then the one that it had reached."""

    @property
    def period(self) -> str:
        """Its key in the running totals."""
        return f"tournament:{self.id}"


class Team(NamedTuple):
    role_id: int
    name: str
    """The role's name when last seen, which outlives the role."""


_table = Table("tournaments", Tournament, "id")
_BEGUN = """EXISTS (SELECT 1 FROM days
    WHERE series_id = guild_id AND date BETWEEN first AND last AND posted = 1)"""


def add(db: Connection, tournament: Tournament, sides: Sequence[Team]) -> Tournament:
    added = _table.add(db, tournament)
    set_teams(db, added, sides)
    return added


def set_teams(db: Connection, tournament: Tournament, sides: Sequence[Team]) -> None:
    db.execute("DELETE FROM teams WHERE tournament_id = ?", (tournament.id,))
    db.executemany(
        "INSERT INTO teams (tournament_id, place, role_id, name) VALUES (?, ?, ?, ?)",
        [(tournament.id, place, *team) for place, team in enumerate(sides, 1)],
    )


def save(db: Connection, changed: Tournament) -> None:
    _table.update(db, changed.id, name=changed.name, first=changed.first, last=changed.last)


def find(db: Connection, tournament_id: int) -> Tournament | None:
    return _table.get(db, tournament_id)


def covering(db: Connection, guild_id: int, date: str) -> list[Tournament]:
    """More than one only if another began on the day that one was stopped."""
    condition = "guild_id = ? AND last >= ? AND first <= ? ORDER BY last, id"
    return _table.where(db, condition, guild_id, date, date)


def covers(guild: str, date: str) -> str:
    """The SQL condition that `covering` finds one, given the query's terms for its arguments."""
    return f"""EXISTS (SELECT 1 FROM tournaments
        WHERE guild_id = {guild} AND last >= {date} AND first <= {date})"""


def unfinished(db: Connection, guild_id: int, date: str) -> list[Tournament]:
    """Those that run on this date or later, soonest first."""
    condition = "guild_id = ? AND last >= ? AND stopped_at IS NULL ORDER BY last"
    return _table.where(db, condition, guild_id, date)


def latest_begun(db: Connection, guild_id: int) -> Tournament | None:
    return _table.first(db, f"guild_id = ? AND {_BEGUN} ORDER BY first DESC, id DESC", guild_id)


def has_begun(db: Connection, tournament: Tournament) -> bool:
    """One of its days was posted. That never happens if a pause or an outage covers them all."""
    return _table.first(db, f"id = ? AND {_BEGUN}", tournament.id) is not None


def is_over(db: Connection, tournament: Tournament, now: float) -> bool:
    """By the dailies: it was stopped, or its last one has closed, or a later one has opened."""
    day = days.latest(db, tournament.guild_id)
    ran_out = day and (day.date, now >= day.closes_at) > (tournament.last, False)
    return bool(tournament.stopped_at or ran_out)


def stop(db: Connection, tournament: Tournament, last: str, now: float) -> None:
    _table.update(db, tournament.id, last=last, stopped_at=now)


def remove(db: Connection, tournament: Tournament) -> None:
    _table.delete(db, tournament)


def teams(db: Connection, tournament_id: int) -> list[Team]:
    """In the order that the moderator gave."""
    query = "SELECT role_id, name FROM teams WHERE tournament_id = ? ORDER BY place"
    return list(map(Team._make, db.execute(query, (tournament_id,))))


def teams_since(db: Connection, date: str) -> list[tuple[Tournament, Team]]:
    """Of the tournaments that run on this date or later, in every server."""
    return [
        (each, team) for each in _table.where(db, "last >= ?", date) for team in teams(db, each.id)
    ]


def rename_team(db: Connection, tournament_id: int, team: Team) -> None:
    query = "UPDATE teams SET name = ? WHERE tournament_id = ? AND role_id = ?"
    db.execute(query, (team.name, tournament_id, team.role_id))
