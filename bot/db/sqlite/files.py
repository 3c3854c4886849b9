"""Where a database's companions and copies are, and keeping them from the host's other users."""

import re
import stat
from contextlib import suppress
from glob import escape
from pathlib import Path

COMPANIONS = ("-wal", "-shm", "-journal")
_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def with_companions(database: Path) -> list[Path]:
    return [database.with_name(database.name + ending) for ending in ("", *COMPANIONS)]


def dated(database: Path, folder: Path) -> list[Path]:
    """The daily backups of any database of that name, oldest first."""
    name = re.compile(rf"{re.escape(database.stem)}-\d{{4}}-\d\d-\d\d(\.\d+)?\.db")
    found = (path for path in folder.glob("*.db") if name.fullmatch(path.name))
    return sorted(found, key=lambda path: path.stem)


def beside(database: Path, *endings: str) -> list[Path]:
    places = {database.absolute(), database.resolve()}
    patterns = ((each.parent, f"{escape(each.name)}.{end}") for each in places for end in endings)
    return sorted({path.resolve() for folder, name in patterns for path in folder.glob(name)})


def make_private(database: Path) -> None:
    """Makes the file if it is missing. SQLite gives a new log the mode of its database."""
    real = database.resolve()
    real.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not real.exists():
        real.touch(mode=0o600)
    for path in (*with_companions(real), *beside(real, "lock", "format-*", "replaced-*")):
        with suppress(OSError):  # Missing, another user's, or on a disk with no modes.
            if (mode := stat.S_IMODE(path.stat().st_mode)) & _OTHERS:
                path.chmod(mode & ~_OTHERS)
