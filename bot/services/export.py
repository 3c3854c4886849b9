"""Posted puzzles and counted results, for operators."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bot.errors import Refusal
from bot.storage import guilds, puzzles, results
from bot.storage.database import Connection
from bot.storage.migrate import snapshot


def guild_documents(database: Path, guild_id: int | None) -> Iterator[dict[str, Any]]:
    """One server at a time, so that a large database needn't fit in memory."""
    with snapshot(database) as db:
        ids = guilds.all_ids(db)
        if guild_id is not None and guild_id not in ids:
            raise Refusal(f"The database has no server with the id {guild_id}.")
        for each in ids if guild_id is None else [guild_id]:
            yield _document(db, each)


def _document(db: Connection, guild_id: int) -> dict[str, Any]:
    dailies = puzzles.posted_dailies(db, guild_id)
    return {
        "id": str(guild_id),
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
            }
            for puzzle in dailies
            for result in results.of_puzzle(db, puzzle.id)
        ],
    }
