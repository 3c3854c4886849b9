"""The two databases, as the run reads and obstructs them. It uses none of the bot's queries."""

import asyncio
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import psycopg

from bot.db.location import read_url
from bot.db.postgres.locks import SHARD
from tests.support.postgres import program
from tests.support.relay import Relay

from . import trespass


async def _run(*command, **options):
    done = await asyncio.to_thread(
        subprocess.run, command, capture_output=True, text=True, **options
    )
    assert not done.returncode, f"{command}: {done.stderr}"


class Store:
    def __init__(self):
        self._troubles, self._mended_at = 0, 0
        self._being_replaced = False
        self.mutex = asyncio.Lock()  # Faults of the database come one at a time.

    async def restore(self, file):
        self._being_replaced = True
        await self._restore(file)
        self._being_replaced = False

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
                if not self._being_replaced:
                    return read(*arguments)
            await asyncio.sleep(0.1)

    async def until(self, read, *arguments):
        while not await self.ask(read, *arguments):
            await asyncio.sleep(0.05)


class SqliteStore(Store):
    name, keeps_opt_ins = "SQLite", True

    def __init__(self, discord):
        super().__init__()
        self._path, self._clock = discord.directory / "doublets.db", discord.clock

    async def back_up(self, file):
        await self._doublets("backup", file)

    async def _restore(self, file):
        await self._doublets("restore", file)

    async def _doublets(self, *arguments):
        env = {k: v for k, v in os.environ.items() if not k.startswith(("DISCORD_", "DOUBLETS_"))}
        env |= {"DOUBLETS_DATABASE": self._path, "LOOPBACK_CLOCK": self._clock.path}
        launcher = Path(__file__).with_name("launcher.py")
        await _run(sys.executable, "-P", launcher, *arguments, env=env, cwd=self._path.parent)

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
    name, keeps_opt_ins = "PostgreSQL", False

    def __init__(self, server, shards):
        super().__init__()
        self.server, self._shards = server, shards
        self._url, self._db = server.new_database(), None
        self._relays = ExitStack()
        with self._connect() as db:
            db.execute(trespass.triggers(shards))

    def teams(self):
        return [[self._options(shard) for _ in range(2)] for shard in range(self._shards)]

    def _options(self, shard):
        """Each process has a relay of its own. Its URL tells the triggers whose it is."""
        relay = self._relays.enter_context(Relay(self._url))
        url = read_url(f"{relay.url.secret}?options=-c{trespass.SETTING}%3D{shard}")
        return {"database": url, "shard_ids": shard, "relay": relay}

    async def back_up(self, file):
        # What the triggers have seen must outlive the restore.
        await _run(program("pg_dump"), "-Fc", "-N", "witness", "-f", file, self._url.secret)

    async def _restore(self, file):
        options = "--clean", "--if-exists", "--no-owner", "--single-transaction"
        await _run(program("pg_restore"), *options, "-d", self._url.secret, file)

    def rows(self, query, *values):
        if not self._db or self._db.closed:
            self._db = self._connect()
        return self._db.execute(query.replace("?", "%s"), values or None).fetchall()

    def refused(self, status, last_words):
        return status == 1 and "Can't open the database " in last_words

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
        self.rows(query, SHARD, shard)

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
        self._relays.close()
        if self._db:
            self._db.close()

    def _connect(self):
        return psycopg.connect(self._url.secret, autocommit=True)
