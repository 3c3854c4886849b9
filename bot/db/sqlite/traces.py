"""What the files at a database's path say of the databases that have run there."""

from dataclasses import dataclass, replace
from pathlib import Path

from bot.db import metadata
from bot.db.recovery.identity import Identity, Version, opt_outs
from bot.db.recovery.ledger import Ledger
from bot.db.sqlite import files
from bot.db.sqlite.connection import SqliteConnection
from bot.db.sqlite.migrate import as_stored
from bot.db.table import column
from bot.errors import OperatorError

_ROOTS = """SELECT id || ' ' || start || ' ' || date FROM puzzles
    WHERE id IN (SELECT min(id) FROM puzzles WHERE date IS NOT NULL GROUP BY {})
    ORDER BY id LIMIT 50"""


@dataclass(frozen=True)
class Traces:
    in_place: list[Version]
    """The database that is there and the ledger beside it, if they can be read."""
    backups: dict[Path, Version | None]
    versions: list[Version]
    """All of those, and ledgers in folders that other databases may use too."""

    def strangers_to(self, own: Version) -> list[Version]:
        return [each for each in self.in_place if not each.identity.is_same(own.identity)]


def find(ledger: Ledger, source: Path | None = None) -> Traces:
    """`source` is a file that is to take the database's place."""
    database, folder = ledger.database, ledger.backup_folder
    replaced = read(database) if source and source.resolve() != database.resolve() else None
    in_place = [each for each in (ledger.read(), replaced) if each]
    paths = (*files.beside(database, "format-*.bak"), *files.dated(database, folder))
    backups = {path: read(path) for path in paths}
    versions = [*in_place, *ledger.versions()]
    versions += [replace(each, is_backup=True) for each in backups.values() if each]
    if source and (brought_along := ledger.read(source.parent)):
        versions.append(brought_along)
    return Traces(in_place, backups, versions)


def read(path: Path) -> Version | None:
    """None if the file is missing, empty, damaged or not a database of this release's."""
    try:
        with as_stored(path) as db:
            return version_of(db)
    except (OperatorError, OSError, ValueError, TypeError):
        return None


def version_of(db: SqliteConnection) -> Version:
    """In any format."""
    facts = dict(db.execute(f"SELECT name, value FROM {metadata_table(db)}"))
    identity = Identity.load(facts.get(metadata.IDENTITY))
    # A bot leaves its database in this mode for good, and no release has made a backup in it.
    is_backup = column(db, "PRAGMA journal_mode") != ["wal"]
    last_puzzle = sum(column(db, "SELECT seq FROM sqlite_sequence WHERE name = 'puzzles'"))
    if identity.id:
        serial = int(facts[metadata.SERIAL])
        return Version(identity, serial, opt_outs(db), last_puzzle, is_backup)
    series = "guild_id" if metadata_table(db) == "facts" else "series_id"
    identity = replace(identity, roots=column(db, _ROOTS.format(series)))
    return Version(identity, 0, [], last_puzzle, is_backup)


def metadata_table(db: SqliteConnection) -> str:
    return "facts" if column(db, "PRAGMA user_version") == [1] else "metadata"
