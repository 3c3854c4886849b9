"""People apart from any server."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Player:
    series_id: int
    """Whose puzzles they get where they are acting: outside a server, a shared series."""
    user_id: int
    name: str
