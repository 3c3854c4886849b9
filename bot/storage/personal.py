"""Everything that is stored about one member of one server."""

from typing import Any

from bot.storage import boards, puzzles
from bot.storage.boards import Board
from bot.storage.database import Connection
from bot.storage.table import column

_THEIRS = "guild_id = ?1 AND user_id = ?2"
_THEIRS_BY_PUZZLE = "user_id = ?2 AND puzzle_id IN (SELECT id FROM puzzles WHERE guild_id = ?1)"
_WITH_PUZZLE = """SELECT kind, game, number, date, start, {} FROM {}
    JOIN puzzles ON puzzles.id = puzzle_id WHERE {} ORDER BY puzzle_id"""
_RECORDS = {
    "profile": f"SELECT name, hidden FROM members WHERE {_THEIRS}",
    "results": _WITH_PUZZLE.format(
        "moves, hints, points, first_at_par, trail", "results", f"results.{_THEIRS}"
    ),
    "boards": _WITH_PUZZLE.format("trail, locked, shared, note", "boards", _THEIRS_BY_PUZZLE),
    "coop_moves": _WITH_PUZZLE.format("turn, trail", "coop_moves", _THEIRS_BY_PUZZLE),
    # Not their words: a race that they called may not have started.
    "puzzles_started": """SELECT kind, game, number FROM puzzles
        WHERE guild_id = ?1 AND owner_id = ?2 ORDER BY id""",
    "streak_credits": f"SELECT number, game FROM streak_credits WHERE {_THEIRS}",
    "seasons_won": f"SELECT month, points FROM champions WHERE {_THEIRS}",
    "champion_roles": f"SELECT CAST(role_id AS TEXT) AS role_id FROM role_holders WHERE {_THEIRS}",
    "appeals": f"SELECT name AS dictionary, word, made_at, open FROM appeals WHERE {_THEIRS}",
    "dictionary_changes": f"SELECT number, summary, made_at FROM revisions WHERE {_THEIRS}",
}
_ERASURES = (
    *(
        f"DELETE FROM {table} WHERE {_THEIRS}"
        for table in ("results", "totals", "streak_credits", "champions", "appeals", "members")
    ),
    f"DELETE FROM boards WHERE {_THEIRS_BY_PUZZLE}",
    "DELETE FROM puzzles WHERE guild_id = ?1 AND owner_id = ?2 AND kind IN ('practice', 'archive')",
    "DELETE FROM deliveries WHERE guild_id = ?1 AND kind = 'share' AND subject LIKE '%:' || ?2",
    "UPDATE puzzles SET owner_id = NULL WHERE guild_id = ?1 AND owner_id = ?2",
    f"UPDATE coop_moves SET user_id = NULL WHERE {_THEIRS_BY_PUZZLE}",
    f"UPDATE revisions SET user_id = NULL WHERE {_THEIRS}",
)


def guilds_of(db: Connection, user_id: int) -> list[int]:
    query = """SELECT guild_id FROM members WHERE user_id = ?1
        UNION SELECT guild_id FROM revisions WHERE user_id = ?1"""
    return column(db, query, user_id)


def records(db: Connection, guild_id: int, user_id: int) -> dict[str, list[dict[str, Any]]]:
    found = {}
    for name, query in _RECORDS.items():
        rows = db.execute(query, (guild_id, user_id))
        columns = [description[0] for description in rows.description]
        found[name] = [dict(zip(columns, row, strict=True)) for row in rows]
    return found


def erase(db: Connection, guild_id: int, user_id: int, now: float) -> None:
    """An empty, locked board stays on each open puzzle they had begun, until it closes."""
    begun = [
        puzzle
        for puzzle in puzzles.open_to_all(db, guild_id, now)
        if boards.table.get(db, puzzle.id, user_id)
    ]
    for statement in _ERASURES:
        db.execute(statement, (guild_id, user_id))
    for puzzle in begun:
        boards.table.put(db, Board(puzzle.id, user_id, puzzle.start, locked=True))
