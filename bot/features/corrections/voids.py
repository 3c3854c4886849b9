"""Results and streak credit that a moderator struck, kept so that they can be put back."""

from typing import NamedTuple

from bot.core.days import puzzles
from bot.core.days.puzzles import StoredPuzzle
from bot.core.results.results import EXPORTED, Result
from bot.core.servers import personal
from bot.db.connection import Connection
from bot.db.table import WORDS, Table, column

_table = Table("voided_results", Result, "puzzle_id", "user_id", route=WORDS, played=WORDS)


class Void(NamedTuple):
    number: int
    game: str
    user_id: int


def of_server(db: Connection, guild_id: int) -> list[Void]:
    """Newest day first."""
    query = """SELECT number, game, user_id FROM puzzles JOIN voided_results ON puzzle_id = id
            WHERE puzzles.series_id = ?1
        UNION SELECT number, game, user_id FROM voided_credits WHERE guild_id = ?1
        ORDER BY number DESC, game, user_id"""
    return list(map(Void._make, db.execute(query, (guild_id,))))


def keep_result(db: Connection, result: Result) -> None:
    _table.put(db, result)


def take_result(db: Connection, puzzle_id: int, user_id: int) -> Result | None:
    if result := _table.get(db, puzzle_id, user_id):
        _table.delete(db, result)
    return result


def take_results(db: Connection, puzzle_id: int) -> list[Result]:
    found = _table.where(db, "puzzle_id = ?", puzzle_id)
    db.execute("DELETE FROM voided_results WHERE puzzle_id = ?", (puzzle_id,))
    return found


def result(db: Connection, puzzle_id: int, user_id: int) -> Result | None:
    return _table.get(db, puzzle_id, user_id)


def keep_credit(db: Connection, puzzle: StoredPuzzle, user_id: int) -> None:
    query = """INSERT INTO voided_credits (guild_id, user_id, number, game)
        VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"""
    db.execute(query, (puzzle.series_id, user_id, puzzle.number, puzzle.game))


def has_credit(db: Connection, puzzle: StoredPuzzle, user_id: int) -> bool:
    query = """SELECT 1 FROM voided_credits
        WHERE guild_id = ? AND user_id = ? AND number = ? AND game = ?"""
    return bool(column(db, query, puzzle.series_id, user_id, puzzle.number, puzzle.game))


def take_credit(db: Connection, puzzle: StoredPuzzle, user_id: int) -> bool:
    query = """DELETE FROM voided_credits
        WHERE guild_id = ? AND user_id = ? AND number = ? AND game = ?"""
    return bool(db.execute(query, (puzzle.series_id, user_id, puzzle.number, puzzle.game)).rowcount)


personal.declare(
    personal.Fact(
        key="voided_results",
        order=50,
        query=puzzles.export_query("voided_results", EXPORTED),
        erase=(f"DELETE FROM voided_results WHERE {personal.THEIRS_IN_SERIES}",),
    ),
    personal.Fact(
        key="voided_credits",
        order=120,
        query=f"""SELECT number, game FROM voided_credits
            WHERE {personal.THEIRS} ORDER BY number, game""",
        erase=(f"DELETE FROM voided_credits WHERE {personal.THEIRS}",),
    ),
)
