"""Keeping a match's public message in step with its puzzle."""

from collections.abc import Iterable

from bot.core.days import puzzles
from bot.core.days.puzzles import StoredPuzzle
from bot.core.outbox import deliveries
from bot.db.connection import Connection
from bot.features.matches.subjects import RedrawMatch


def close_at(db: Connection, puzzle: StoredPuzzle, instant: float) -> StoredPuzzle:
    redraw(db, puzzle, instant, "end")
    return puzzles.close_at(db, puzzle, instant)


def redraw(db: Connection, puzzle: StoredPuzzle, at: float, occasion: str = "play") -> None:
    """Changes that come faster than Discord takes them become one edit."""
    subject = RedrawMatch(puzzle.id, occasion)
    deliveries.enqueue(db, puzzle.series_id, subject, at)


def redraw_all(db: Connection, guild_id: int, now: float, blocked: Iterable[str] = ()) -> None:
    """One that starts or ends on a newly blocked word is closed."""
    for puzzle in puzzles.open_to_all(db, guild_id, now):
        if not puzzle.mode.is_match:
            continue
        if puzzle.ends.isdisjoint(blocked):
            redraw(db, puzzle, now)
        else:
            close_at(db, puzzle, now)
