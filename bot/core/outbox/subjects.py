"""How a kind of delivery is declared."""

import json
from dataclasses import dataclass
from math import inf
from typing import ClassVar

from bot.db.connection import Connection

DAY = 24 * 3600
KINDS: dict[str, type["Subject"]] = {}


class Subject:
    """What a delivery is about. Each kind is a frozen dataclass that overrides what it needs.

    Its kind and fields are stored, and nonces are made of its `repr`, so none may be renamed.
    """

    kind: ClassVar[str]
    in_order: ClassVar[bool] = False
    """Such posts appear in the order queued, so one that fails holds back the rest."""
    essential: ClassVar[bool] = False
    """It is never dropped, the next day waits for it, and the ledger notes that it was queued."""
    urgent: ClassVar[bool] = False
    """Someone is waiting for it, so it doesn't queue behind other servers."""
    is_edit: ClassVar[bool] = False
    """New messages go before edits."""
    lifetime: ClassVar[float] = inf
    """The seconds after which it is no longer worth doing."""
    posted_once: ClassVar[bool] = False
    """Its post id is made of its fields, so that an edit keeps it and a restore makes it again.

    Anyone can read a post id, so the fields must not name a person.
    """
    unique_buttons: ClassVar[bool] = False
    """No other post has the same buttons, so they identify a message that has no post id."""

    def __init_subclass__(cls, kind: str) -> None:
        if KINDS.setdefault(kind, cls) is not cls:
            raise TypeError(f"Two subjects have the kind {kind!r}")
        cls.kind = kind

    @property
    def topic(self) -> object:
        """Deliveries with the same topic are never attempted at the same time."""
        return self

    @property
    def post_id(self) -> str:
        """Posted messages bear it, so how it is made must never change."""
        return "_".join(map(str, (self.kind, *vars(self).values())))

    def expires_at(self, db: Connection, guild_id: int, first_due_at: float) -> float:
        return first_due_at + self.lifetime

    def channel(self, db: Connection) -> int | None:
        """Where it is posted, if not in the puzzle channel."""
        return None

    def owns_button(self, custom_id: str) -> bool:
        """Whether a message with no post id, and this for its first button, is its post."""
        return False

    def shows(self, user_id: int) -> bool:
        """Whether it would publish this person's data, so that their erasure cancels it."""
        return False

    def dump(self) -> str:
        """As SQLite writes JSON, so that a migrated subject equals a new one."""
        return json.dumps(vars(self), separators=(",", ":"))


@dataclass(frozen=True)
class Unknown(Subject, kind="unknown"):
    """Stands for a stored kind that nothing declares, as when its feature has been removed."""

    lifetime = -inf


def load(kind: str, fields: str) -> Subject:
    return KINDS[kind](**json.loads(fields)) if kind in KINDS else Unknown()
