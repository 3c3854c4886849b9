"""Cloudflare's ban of this host's address, kept where a process can read it before it logs in."""

import json
import socket
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from bot.errors import OperatorError
from bot.storage.errors import PostgresError
from bot.storage.location import Location, Url
from bot.storage.turns import Pause

# Not shown: SQL.
_NOW = "date_part('epoch', statement_timestamp())"
_RECALL = f"SELECT paused_until - {_NOW}, pause_ends_at FROM doublets_turns WHERE name = :name"
_REMEMBER = f"""INSERT INTO doublets_turns VALUES (:name, 0, 0, '{{}}', {_NOW} + :seconds, :ends_at)
    ON CONFLICT (name) DO UPDATE
    SET paused_until = excluded.paused_until, pause_ends_at = excluded.pause_ends_at"""
# Without the record, one refused request tells of the ban again.
_FAILURES = (OSError, ValueError, TypeError, IndexError, OperatorError, PostgresError)


def recall(location: Location) -> Pause:
    with suppress(*_FAILURES):
        if isinstance(location, Path):
            return Pause(*map(float, json.loads(_file(location).read_bytes())))
        return Pause(*_ask(location, _RECALL)[0])
    return Pause()


def remember(location: Location, ban: Pause) -> None:
    with suppress(*_FAILURES):
        if isinstance(location, Path):
            _file(location).write_text(json.dumps(ban))
        else:
            _ask(location, _REMEMBER, **ban._asdict())


def _file(database: Path) -> Path:
    return database.with_name(f"{database.name}.ban")


def _ask(url: Url, query: str, **values: float) -> list[Any]:
    from bot.storage.postgres.connection import PostgresConnection

    with closing(PostgresConnection(url)) as db:
        # Not shown: a name in the database.
        return db.execute(query, {"name": f"ban {socket.gethostname()}", **values})
