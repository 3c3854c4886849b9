"""A PostgreSQL server of our own, on loopback, from Debian's package."""

import os
import shutil
import subprocess
import tempfile
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

import psutil

from bot.db.location import read_url
from bot.db.postgres import schema
from bot.db.postgres.connection import PostgresConnection
from tests.support.ports import spare_port

PASSWORD = "correct-horse-battery"
# PostgreSQL refuses to run as root.
_USER = "postgres" if os.geteuid() == 0 else None


def program(name):
    found = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}")) or [shutil.which(name)]
    assert found[-1], "PostgreSQL isn't installed. On Debian: apt-get install postgresql"
    return found[-1]


class Postgres:
    """Unless `durable`, it never waits for the disk, which only a power cut would show."""

    def __init__(self, *, durable=False, under="/tmp"):
        self._durable, self._under, self._numbers = durable, under, count()

    def __enter__(self):
        # Not under TMPDIR, which the server's user may not be able to enter.
        self._folder = Path(tempfile.mkdtemp(prefix="doublets-postgres-", dir=self._under))
        (self._folder / "password").write_text(PASSWORD)
        if _USER:
            shutil.chown(self._folder, _USER)
        self.port = spare_port()
        options = "-N -E UTF8 --locale=C.UTF-8 -U doublets -A md5 --pwfile=password"
        self._run("initdb", *options.split())
        self.start()
        self._as_admin("CREATE DATABASE model")
        with closing(PostgresConnection(self.url("model"))) as db:
            schema.upgrade(db, self.url("model"))
        return self

    def __exit__(self, *_):
        if (self._folder / "data/postmaster.pid").exists():
            self.stop(crash=True)
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder}" + " -F" * (not self._durable)
        self._run("pg_ctl", "start", "-w", "-l", "log", "-o", options)

    def stop(self, *, crash=False):
        self._run("pg_ctl", "stop", "-w", "-m", "immediate" if crash else "fast")

    def processes(self):
        first = psutil.Process(int((self._folder / "data/postmaster.pid").read_text().split()[0]))
        return [first, *first.children()]

    @property
    def log(self):
        return (self._folder / "log").read_text()

    @contextmanager
    def pooled(self, url, mode, **settings):
        """The same database's URL through pgbouncer."""
        port = spare_port()
        settings |= {"listen_addr": "127.0.0.1", "listen_port": port, "unix_socket_dir": ""}
        settings |= {"pool_mode": mode, "auth_type": "any"}
        lines = [
            "[databases]",
            f"* = host=127.0.0.1 port={self.port} user=doublets password={PASSWORD}",
            "[pgbouncer]",
            *(f"{name} = {value}" for name, value in settings.items()),
        ]
        (self._folder / "pgbouncer.ini").write_text("\n".join(lines))
        command = [shutil.which("pgbouncer") or "/usr/sbin/pgbouncer", "pgbouncer.ini"]
        options = {"cwd": self._folder, "user": _USER, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, **options) as pooler:
            try:
                assert any("process up" in line for line in pooler.stderr)
                yield read_url(url.secret.replace(f":{self.port}/", f":{port}/"))
            finally:
                pooler.kill()

    def url(self, name):
        """Its `secret` is what DOUBLETS_DATABASE_URL takes."""
        return read_url(f"postgresql://doublets:{PASSWORD}@127.0.0.1:{self.port}/{name}")

    def new_database(self, *, with_tables=True):
        name = f"test_{next(self._numbers)}"
        self._as_admin(f"CREATE DATABASE {name}" + " TEMPLATE model" * with_tables)
        return self.url(name)

    def drop(self, url):
        self._as_admin(f"DROP DATABASE {url.place.partition('/')[2]} WITH (FORCE)")

    def drop_connections(self):
        self._as_admin(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE backend_type = 'client backend' AND pid != pg_backend_pid()"
        )

    def _as_admin(self, statement):
        with closing(PostgresConnection(self.url("postgres"))) as db:
            db.run(statement)

    def _run(self, name, *arguments):
        command = [program(name), "-D", "data", *arguments]
        done = subprocess.run(command, cwd=self._folder, user=_USER, capture_output=True, text=True)
        assert not done.returncode, done.stderr
