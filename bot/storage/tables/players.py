"""People apart from any server."""

from collections.abc import Hashable
from dataclasses import dataclass

from bot.storage.tables.series import is_shared


@dataclass(frozen=True)
class Player:
    series_id: int
    """Whose puzzles they get where they are acting: outside a server, a shared series."""
    user_id: int
    name: str

    @property
    def turn(self) -> Hashable:
        """Whose turn their heavy work takes: their server's, or outside one, their own."""
        return (self.series_id, self.user_id) if is_shared(self.series_id) else self.series_id
