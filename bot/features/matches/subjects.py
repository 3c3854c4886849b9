"""The deliveries of a match's public message."""

from dataclasses import dataclass

from bot.core.outbox.subjects import DAY, Subject
from bot.db.connection import Connection
from bot.db.table import column


@dataclass(frozen=True)
class PostMatch(Subject, kind="match"):
    puzzle_id: int

    urgent = posted_once = True
    lifetime = 30 * DAY

    @property
    def topic(self) -> object:
        return "match", self.puzzle_id

    def channel(self, db: Connection) -> int | None:
        query = "SELECT channel_id FROM matches WHERE puzzle_id = ?"
        return next(iter(column(db, query, self.puzzle_id)), None)

    def owns_button(self, custom_id: str) -> bool:
        """Its buttons change as it goes on, but the first always names its puzzle."""
        return custom_id in {f"{each}:{self.puzzle_id}" for each in ("play", "race", "coopform")}


@dataclass(frozen=True)
class RedrawMatch(Subject, kind="redraw"):
    puzzle_id: int
    occasion: str
    """`start`, `play` or `end`. One of each may be waiting."""

    urgent = is_edit = True

    @property
    def topic(self) -> object:
        return "match", self.puzzle_id
