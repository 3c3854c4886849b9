"""Which database this is and how far it has got, so that a stranger or a stale copy is known."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot import hooks
from bot.db import metadata
from bot.db.connection import Connection
from bot.db.recovery import restored
from bot.hooks import Hook


class OptOut(NamedTuple):
    """Something that a person asked the bot to forget or stop. No restore may undo it."""

    who: str
    kind: str
    guild_id: int
    hidden_id: int | None
    token: str


catching_up = Hook[[Connection, list[OptOut], float], None]()
"""These are the newest opt-outs known, and the database may lack some."""
first_known = Hook[[Connection], None]()
"""The database is about to be given its id."""


@dataclass(frozen=True)
class Identity:
    id: str | None = None
    """Given when the bot first runs on it."""
    roots: list[str] = field(default_factory=list)
    """Its servers' first puzzles, by which copies from before it had an id are known."""
    known_since: int = 0
    """Every opt-out made after this serial is on record."""
    transferred_to: str | None = None

    def is_same(self, other: "Identity") -> bool:
        if self.id and other.id:
            return self.id == other.id
        return not set(self.roots).isdisjoint(other.roots)

    @property
    def is_blank(self) -> bool:
        """Nothing was ever played on it, so nothing tells whose it is."""
        return not self.id and not self.roots

    def owns(self, backup: "Identity") -> bool:
        return self.is_same(backup) or backup.is_blank

    def dump(self) -> str:
        return json.dumps(vars(self))

    @classmethod
    def load(cls, stored: str | None) -> "Identity":
        return cls(**json.loads(stored or "{}"))


@dataclass(frozen=True)
class Version:
    """A database at one time, as a file or a ledger tells of it."""

    identity: Identity
    serial: int = 0
    opt_outs: list[OptOut] = field(default_factory=list)
    last_puzzle: int = 0
    is_backup: bool = False

    @property
    def progress(self) -> tuple[int, int]:
        """Puzzles order the copies that have no serial."""
        return self.serial, 0 if self.serial else self.last_puzzle

    def kin(self, versions: Sequence["Version"]) -> list["Version"]:
        return [each for each in versions if each.identity.is_same(self.identity)]

    def is_stale(self, versions: Sequence["Version"]) -> bool:
        """A backup that was put in place, or the database itself as it was some time ago."""
        kin = self.kin(versions)
        is_behind = any(each.progress > self.progress for each in kin)
        # One from before ids may be the only one there is, however it was copied here.
        has_run_since = self.identity.id or any(not each.is_backup for each in kin)
        return is_behind or (self.is_backup and bool(has_run_since))

    def lacks_no_opt_out(self, versions: Sequence["Version"]) -> bool:
        """Whether they tell of every opt-out since this one. A backup can't: more may have come."""
        kin = self.kin(versions)
        newest = max(kin, key=lambda each: (each.progress, not each.is_backup), default=None)
        return bool(
            self.identity.id
            and newest
            and not newest.is_backup
            and newest.identity.known_since <= self.serial <= newest.serial
            and not any(each.identity.transferred_to for each in (self, *kin))
        )


def opt_outs(db: Connection) -> list[OptOut]:
    return list(map(OptOut._make, db.execute(f"SELECT {', '.join(OptOut._fields)} FROM opt_outs")))


def current(db: Connection) -> Version:
    identity = Identity.load(metadata.recall(db, metadata.IDENTITY))
    return Version(identity, int(metadata.recall(db, metadata.SERIAL) or 0), opt_outs(db))


def carry_on(
    db: Connection,
    own: Version,
    versions: Sequence[Version],
    now: float,
    *,
    gap: bool,
    strangers: Sequence[Version] = (),
) -> None:
    """Take over the identity and opt-outs of the newest version. `gap`: some may be unknown.

    `strangers` ran here in its place, and what people asked of them was asked of the same bot.
    """
    hooks.require_connected()
    newest = max((own, *own.kin(versions)), key=lambda each: each.progress)
    catching_up(db, [each for one in (*strangers, newest) for each in one.opt_outs], now)
    known, serial = newest.identity, newest.serial + 1
    if not known.id:
        first_known(db)
    if gap:
        restored.opt_outs_lost(db)
        serial = max(serial, int(now * 1000))  # Past any ledger that is out of sight.
    if gap or not known.id:
        known = replace(known, id=known.id or secrets.token_hex(8), known_since=serial)
    metadata.remember(db, metadata.SERIAL, str(serial))
    metadata.remember(db, metadata.IDENTITY, replace(known, transferred_to=None).dump())
