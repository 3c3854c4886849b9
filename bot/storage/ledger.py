"""A file that outlives the database: who it is, how far it got, and its opt-outs."""

import json
import logging
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

from bot.storage.identity import Identity, Version
from bot.storage.tables.opt_outs import OptOut

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Ledger:
    database: Path
    """Where the file is, or would be if the bot weren't on PostgreSQL."""
    backup_folder: Path
    on_postgres: bool = False

    def path(self, folder: Path | None = None) -> Path:
        """Not named as the database's companions are, so that it isn't deleted along with them."""
        real = self.database.resolve()
        name = real.name.removesuffix(".db") + ".postgres" * self.on_postgres
        return (folder or real.parent) / f"{name}.ledger"

    def read(self, folder: Path | None = None) -> Version | None:
        try:
            stored = json.loads(self.path(folder).read_bytes())
            opt_outs = list(map(OptOut._make, stored["opt_outs"]))
            return Version(Identity(**stored["identity"]), int(stored["serial"]), opt_outs)
        except (OSError, ValueError, TypeError, KeyError):
            return None

    def versions(self) -> list[Version]:
        """From the ledgers of both kinds of database, since a transfer keeps the identity."""
        both = (Ledger(self.database, self.backup_folder, each) for each in (False, True))
        found = (each.read(folder) for each in both for folder in (None, self.backup_folder))
        return [version for version in found if version]

    def update(self, version: Version) -> None:
        """Only after the commit, or a crash would leave the database looking like an old copy."""
        try:
            self.write(version)
        except OSError as error:
            log.warning("Can't write %s, so a restore may undo erasures: %s", self.path(), error)

    def write(self, version: Version) -> None:
        if (last := self.read()) and version.kin([last]) and last.serial > version.serial:
            return
        _write(self.path(), version)
        # Backups that are kept elsewhere may be all that is left one day.
        if not self.on_postgres and not self.backup_folder.resolve().is_relative_to(
            self.path().parent
        ):
            _write(self.path(self.backup_folder), version)


def _write(path: Path, version: Version) -> None:
    stored = {
        "identity": vars(version.identity),
        "serial": version.serial,
        "opt_outs": version.opt_outs,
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
