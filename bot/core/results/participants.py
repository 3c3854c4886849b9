"""Who has come to a shared daily in a following server. Their board is the original's."""

from dataclasses import dataclass, replace

from bot.db.connection import Connection
from bot.db.table import Table


@dataclass(frozen=True)
class Participant:
    puzzle_id: int
    """Of the server's copy."""
    user_id: int
    began_at: float | None = None
    card_channel_id: int | None = None
    card_message_id: int | None = None
    """The share card in this server, once posted."""
    voided: bool = False
    erased: bool = False

    @property
    def removed(self) -> bool:
        """No result of theirs on this puzzle counts in this server."""
        return bool(self.voided or self.erased)


_table = Table("participants", Participant, "puzzle_id", "user_id")


def find(db: Connection, puzzle_id: int, user_id: int) -> Participant | None:
    return _table.get(db, puzzle_id, user_id)


def save(db: Connection, participant: Participant) -> None:
    _table.put(db, participant)


def note_card(
    db: Connection, puzzle_id: int, user_id: int, channel_id: int, message_id: int
) -> None:
    """They may have played this game elsewhere, and never opened it here."""
    found = find(db, puzzle_id, user_id) or Participant(puzzle_id, user_id)
    save(db, replace(found, card_channel_id=channel_id, card_message_id=message_id))
