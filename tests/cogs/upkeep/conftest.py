import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.db.location import read_url
from tests.bot.cli.conftest import doublets  # noqa: F401
from tests.support import databases


class Operator:
    """Runs the command line on the server's database, by the server's clock."""

    def __init__(self, server, command_line, monkeypatch):
        self.server, self.run, self._monkeypatch = server, command_line, monkeypatch
        self._place = server.database
        for name, value in databases.environment(self._place).items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr("bot.cli.operate.time", SimpleNamespace(time=self._now))

    def _now(self):
        return self.server.env.now().timestamp()

    def _administer(self, statement):
        """On PostgreSQL, from another database of the same server."""
        url, name = self._place.secret.rsplit("/", 1)
        databases.query(read_url(f"{url}/postgres"), statement.format(name))

    async def back_up(self, way="backup"):
        """A snapshot is the database byte for byte, so nothing in it says that it is a copy."""
        if way != "snapshot":
            databases.back_up(self._place, Path("copy.db"))
            return
        await self.server.stop()
        if isinstance(self._place, Path):
            shutil.copy(self._place, "copy.db")
        else:
            self._administer("CREATE DATABASE {0}_snapshot TEMPLATE {0}")
        await self.server.restart()

    async def go_back(self, way="backup", down_for=60):
        await self.server.stop()
        if not isinstance(self._place, Path):
            if way == "snapshot":
                self._administer("DROP DATABASE {0} WITH (FORCE)")
                self._administer("ALTER DATABASE {0}_snapshot RENAME TO {0}")
            else:
                databases.restore(Path("copy.db"), self._place, self._now(), self._monkeypatch)
        elif way == "backup":
            assert self.run("restore", "copy.db").status == 0
        else:
            shutil.copy("copy.db", self._place)
        await self.server.restart(down_for=down_for)


@pytest.fixture
def operator(new_server, doublets, monkeypatch):  # noqa: F811
    return Operator(new_server, doublets, monkeypatch)
