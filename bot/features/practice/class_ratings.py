"""How hard each class of puzzle has proved. These rows belong to everybody, and name nobody.

An uploaded list may be unlike any language's, so uploads share a set of classes of their own.
"""

from typing import NamedTuple

from bot.db.connection import Connection
from bot.puzzles.classes import ClassRatings, PuzzleClass, first_rating
from bot.puzzles.rating import Rating, after

_SAME = "uploaded = ? AND game = ? AND language = ? AND length = ? AND par = ? AND effort = ?"


class _Result(NamedTuple):
    uploaded: bool
    kind: PuzzleClass
    player: Rating
    won: bool


def of_game(db: Connection, game: str, *, uploaded: bool) -> ClassRatings:
    query = """SELECT language, length, par, effort, rating, deviation FROM class_ratings
        WHERE uploaded = ? AND game = ?"""
    rows = db.execute(query, (int(uploaded), game)).fetchall()
    return {PuzzleClass(game, *row[:-2]): Rating(*row[-2:]) for row in rows}


def _get(db: Connection, uploaded: bool, kind: PuzzleClass) -> Rating:
    query = f"SELECT rating, deviation FROM class_ratings WHERE {_SAME}"
    row = db.execute(query, (int(uploaded), *kind)).fetchone()
    return Rating(*row) if row else first_rating(kind)


def play(db: Connection, kind: PuzzleClass, player: Rating, *, uploaded: bool, won: bool) -> Rating:
    """Returns the player's new rating. The class's moves at the commit."""
    db.at_commit(_store, [_Result(uploaded, kind, player, won)])
    return after(player, _get(db, uploaded, kind), won=won)[0]


def _store(db: Connection, results: list[_Result]) -> None:
    for uploaded, kind, player, won in sorted(results, key=lambda each: each[:2]):
        key = (int(uploaded), *kind)
        # Counting comes first, because it locks the row against other processes.
        db.execute(
            """INSERT INTO class_ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, 1)
            ON CONFLICT (uploaded, game, language, length, par, effort)
            DO UPDATE SET results = class_ratings.results + 1""",
            (*key, *first_rating(kind)),
        )
        moved = after(player, _get(db, uploaded, kind), won=won)[1]
        query = f"UPDATE class_ratings SET rating = ?, deviation = ? WHERE {_SAME}"
        db.execute(query, (*moved, *key))
