"""Posted puzzles and counted results, as JSON for operators."""

from collections.abc import Iterator
from typing import Any

from bot.core.days import puzzles
from bot.core.results import results
from bot.core.servers import guilds, series
from bot.db.connection import Connection
from bot.db.database import snapshot
from bot.db.location import Location
from bot.errors import OperatorError


def guild_documents(database: Location, guild_id: int | None) -> Iterator[dict[str, Any]]:
    """One server at a time, so that a large database needn't fit in memory."""
    with snapshot(database) as db:
        ids = guilds.all_ids(db)
        if guild_id is not None and guild_id not in ids:
            raise OperatorError(f"The database has no server with the id {guild_id}.")
        for each in ids if guild_id is None else [guild_id]:
            yield {"id": str(each), **_document(db, each)}


def shared_documents(database: Location) -> Iterator[dict[str, Any]]:
    """One for each language whose shared daily has been played or followed."""
    with snapshot(database) as db:
        for series_id, language in series.all_shared(db).items():
            yield {"language": language, **_document(db, series_id)}


def _document(db: Connection, series_id: int) -> dict[str, Any]:
    dailies = puzzles.posted_dailies(db, series_id)
    return {
        "puzzles": [
            {
                "game": puzzle.game,
                "number": puzzle.number,
                "date": puzzle.date,
                "start": puzzle.start,
                "end": puzzle.goal,
                "par": puzzle.par,
            }
            for puzzle in dailies
        ],
        "results": [
            {
                "game": puzzle.game,
                "number": puzzle.number,
                "user_id": str(result.user_id),
                "moves": result.moves,
                "hints": result.hints,
                "points": result.points,
                "slips": result.slips,
            }
            for puzzle in dailies
            for result in results.ranked_of_puzzle(db, puzzle.id)
        ],
    }
