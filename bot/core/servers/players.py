"""People apart from any server."""

from collections.abc import Hashable
from dataclasses import dataclass

from bot.core.servers.series import is_shared


def queue_key(series_id: int, user_id: int | None) -> Hashable:
    """The queue that a player's heavy work waits in: their server's, or outside one, their own."""
    return (series_id, user_id) if is_shared(series_id) else series_id


@dataclass(frozen=True)
class Player:
    series_id: int
    """Whose puzzles they get where they are acting: outside a server, a shared series."""
    user_id: int
    name: str

    @property
    def queue_key(self) -> Hashable:
        return queue_key(self.series_id, self.user_id)
