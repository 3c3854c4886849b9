"""Cloudflare's ban of this host's address, kept where a process can read it before it logs in."""

import json
import socket
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import NamedTuple

from bot.db import metadata
from bot.db.connection import Connection
from bot.db.errors import PostgresError
from bot.db.location import Location, Url
from bot.errors import OperatorError

# Without the record, one refused request tells of the ban again.
_FAILURES = (OSError, ValueError, TypeError, OperatorError, PostgresError)


class Ban(NamedTuple):
    seconds: float = 0
    ends_at: float = 0


def recall(location: Location) -> Ban:
    with suppress(*_FAILURES):
        if isinstance(location, Path):
            stored = _file(location).read_text()
        else:
            with _connected(location) as db:
                stored = metadata.recall(db, _name()) or "[]"
        return Ban(*map(float, json.loads(stored)))
    return Ban()


def remember(location: Location, ban: Ban) -> None:
    with suppress(*_FAILURES):
        if isinstance(location, Path):
            _file(location).write_text(json.dumps(ban))
        else:
            with _connected(location) as db:
                metadata.remember(db, _name(), json.dumps(ban))


def _file(database: Path) -> Path:
    return database.with_name(f"{database.name}.ban")


def _name() -> str:
    # Not shown: a name in the database.
    return f"ban {socket.gethostname()}"


def _connected(url: Url) -> AbstractContextManager[Connection]:
    from bot.db.postgres.session import connected

    return connected(url)
