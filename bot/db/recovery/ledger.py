"""A file that outlives the database: who it is, how far it got, and its opt-outs."""

import json
import logging
import os
import tempfile
from dataclasses import dataclass
from functools import cache
from glob import escape
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from bot.db.location import Url
from bot.db.recovery.identity import Identity, OptOut, Version

log = logging.getLogger(__name__)


class Entry(NamedTuple):
    version: Version
    place: str
    """The file or URL that it was written for."""


@dataclass(frozen=True)
class Ledger:
    database: Path
    """Where the file is, or would be if the bot weren't on PostgreSQL."""
    backup_folder: Path
    url: Url | None = None

    @property
    def place(self) -> str:
        return str(self.url or self.database.resolve())

    @property
    def backs_up_elsewhere(self) -> bool:
        return not self.backup_folder.resolve().is_relative_to(self.database.resolve().parent)

    @property
    def _stem(self) -> str:
        return self.database.resolve().name.removesuffix(".db")

    def path(self, folder: Path | None = None) -> Path:
        """Not named as the database's companions are, so that it isn't deleted along with them."""
        name = self._name_for_place() if self.url else f"{self._stem}.ledger"
        return (folder or self.database.resolve().parent) / name

    def _name_for_place(self) -> str:
        """For a folder that other databases may use too."""
        return f"{self._stem}.{sha256(os.fsencode(self.place)).hexdigest()[:8]}.ledger"

    def _paths(self) -> list[Path]:
        """Backups that are kept elsewhere may be all that is left one day."""
        copy = self.backup_folder / self._name_for_place()
        return [self.path(), copy] if self.backs_up_elsewhere and not self.url else [self.path()]

    def read(self, folder: Path | None = None) -> Version | None:
        return entry.version if (entry := _read(self.path(folder))) else None

    def own(self) -> list[Version]:
        return [entry.version for entry in map(_read, self._paths()) if entry]

    def others(self) -> list[Entry]:
        """Those of other places: the database may have come from one, or gone to one."""
        folders = (self.path().parent, self.backup_folder)
        names = (f"{escape(self._stem)}{tag}.ledger" for tag in ("", "." + "[0-9a-f]" * 8))
        paths = {path for name in names for folder in folders for path in folder.glob(name)}
        return list(filter(None, map(_read, sorted(paths.difference(self._paths())))))

    def versions(self) -> list[Version]:
        """A copy in another place, such as a trial restore, says nothing of one that stayed."""
        own = self.own()
        stayed = [each for each in own if not each.identity.transferred_to]
        return own + [each.version for each in self.others() if not each.version.kin(stayed)]

    def update(self, version: Version) -> None:
        """Only after the commit, or a crash would leave the database looking like an old copy."""
        try:
            self.write(version)
        except OSError as error:
            _warn_once(self.path(), error.strerror)

    def write(self, version: Version) -> None:
        if (last := self.read()) and version.kin([last]) and last.serial > version.serial:
            return
        for path in self._paths():
            _write(path, Entry(version, self.place))


@cache
def _warn_once(path: Path, reason: str | None) -> None:
    log.warning("Can't write %s or its copy, so a restore may undo erasures: %s", path, reason)


def _read(path: Path) -> Entry | None:
    try:
        stored = json.loads(path.read_bytes())
        opt_outs = list(map(OptOut._make, stored["opt_outs"]))
        version = Version(Identity(**stored["identity"]), int(stored["serial"]), opt_outs)
        return Entry(version, stored["place"])
    except (OSError, ValueError, TypeError, KeyError):
        return None


def _write(path: Path, entry: Entry) -> None:
    stored = {
        "place": entry.place,
        "identity": vars(entry.version.identity),
        "serial": entry.version.serial,
        "opt_outs": entry.version.opt_outs,
    }
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(".partial", f"{path.name}.", path.parent)
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(json.dumps(stored))
            file.flush()
            os.fsync(file)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
