"""The two databases, as the run reads and obstructs them. It uses none of the bot's queries."""

import asyncio
import sqlite3
import time
from contextlib import closing, contextmanager, suppress

import psycopg

from bot.storage.location import read_url
from bot.storage.postgres.locks import _SHARD

from . import trespass


class Store:
    def __init__(self):
        self._troubles, self._mended_at = 0, 0

    @contextmanager
    def trouble(self):
        self._troubles += 1
        try:
            yield
        finally:
            self._troubles, self._mended_at = self._troubles - 1, time.monotonic()

    def troubled_since(self, instant):
        return bool(self._troubles) or self._mended_at > instant

    async def ask(self, read, *arguments):
        """For reading while faults strike: it waits for the database to come back."""
        while True:
            with suppress(psycopg.OperationalError):
                return read(*arguments)
            await asyncio.sleep(0.1)

    async def until(self, read, *arguments):
        while not await self.ask(read, *arguments):
            await asyncio.sleep(0.05)


class SqliteStore(Store):
    name = "SQLite"

    def __init__(self, directory):
        super().__init__()
        self._path = directory / "doublets.db"

    def teams(self):
        return [[{"database": self._path}]]

    def rows(self, query, *values):
        # Read-only and brief, so that recovering from a kill is left to the bot.
        uri = f"{self._path.as_uri()}?mode=ro"
        with closing(sqlite3.connect(uri, uri=True, timeout=60)) as db:
            return db.execute(query, values).fetchall()

    def refused(self, status, last_words):
        return status == 2 and last_words.endswith("database is locked.")

    def lock(self, seconds):
        with closing(sqlite3.connect(self._path, isolation_level=None, timeout=60)) as db:
            db.execute("BEGIN IMMEDIATE")
            time.sleep(seconds)

    def damage(self):
        found = self.rows("PRAGMA integrity_check") + self.rows("PRAGMA foreign_key_check")
        return [row for row in found if row != ("ok",)]

    def close(self):
        pass


class PostgresStore(Store):
    name = "PostgreSQL"

    def __init__(self, server, shards):
        super().__init__()
        self.server, self._shards = server, shards
        self._url, self._db = server.new_database(), None
        with self._connect() as db:
            db.execute(trespass.triggers(shards))

    def teams(self):
        """For each shard, two processes. Their URL tells the triggers whose they are."""
        url = f"{self._url.secret}?options=-c{trespass.SETTING}%3D"
        return [
            [{"database": read_url(f"{url}{shard}"), "shard_ids": shard}] * 2
            for shard in range(self._shards)
        ]

    def rows(self, query, *values):
        if not self._db or self._db.closed:
            self._db = self._connect()
        return self._db.execute(query.replace("?", "%s"), values or None).fetchall()

    def refused(self, status, last_words):
        return status == 1 and f"Can't open the database {self._url}: " in last_words

    def lock(self, seconds):
        with self._connect() as db, db.transaction():
            # One table, since a second could deadlock with the bot.
            db.execute("LOCK TABLE deliveries IN EXCLUSIVE MODE")
            time.sleep(seconds)

    def end_session_of_holder(self, shard):
        """What the server does to a holder that has been silent for too long."""
        query = """SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_database ON oid = database
            WHERE datname = current_database() AND locktype = 'advisory' AND objsubid = 2
            AND classid = ? AND objid = ?"""
        self.rows(query, _SHARD, shard)

    def damage(self):
        """Each index against its table. The server itself enforces foreign keys."""
        query = """SELECT bt_index_parent_check(indexrelid, true) FROM pg_index
            JOIN pg_class ON oid = indrelid WHERE relnamespace = 'public'::regnamespace"""
        with self._connect() as db:
            db.execute("CREATE EXTENSION amcheck")
            try:
                assert db.execute(query).fetchall()
            except psycopg.InternalError as error:
                return [str(error)]
        return []

    def close(self):
        if self._db:
            self._db.close()

    def _connect(self):
        return psycopg.connect(self._url.secret, autocommit=True)
