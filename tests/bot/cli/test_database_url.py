"""The operator's commands on PostgreSQL. Every address is the tests' own server."""

import socket

import pytest

from bot.core.outbox.faults import LACKING
from bot.db.postgres.transfer import transfer
from tests.bot.cli.test_operate import FIXTURE
from tests.support.databases import contents, query
from tests.support.postgres import PASSWORD

CONNECTING = [("run",), ("export",), ("doctor",), ("transfer", FIXTURE)]
EVERY = [*CONNECTING, ("backup", "copy.db"), ("restore", FIXTURE)]


@pytest.fixture(autouse=True)
def no_discord(monkeypatch, doublets):
    """`run` opens its database and stops there, and leaves the interpreter as it was."""

    async def start(self, token):
        await self.runtime.open()
        pytest.fail("the database opened")

    monkeypatch.setenv("DISCORD_TOKEN", "token")
    monkeypatch.setenv("DOUBLETS_LOG_LEVEL", "WARNING")
    monkeypatch.setattr("discord.Client.start", start)
    monkeypatch.delattr("discord.http.HTTPClient.request")
    monkeypatch.setattr("platform.libc_ver", lambda: ("", ""))
    for tuning in ("sys.setswitchinterval", "logging.basicConfig"):
        monkeypatch.setattr(tuning, lambda *_, **__: None)


@pytest.fixture
def refused(doublets, monkeypatch, tmp_path, caplog):
    def check(url, cause, commands):
        monkeypatch.setenv("DOUBLETS_DATABASE_URL", url)
        for command in commands:
            caplog.clear()
            outcome = doublets(*command)
            told = outcome.out + outcome.err + caplog.text
            # The server may only be late, so `run` asks to be started again.
            retried = command == ("run",) and "Can't open the database" in told
            assert outcome.status == (1 if retried or command == ("doctor",) else 2), told
            assert sum(cause in line for line in told.splitlines()) == 1, told
            assert "horse" not in told and "battery" not in told
        assert not list(tmp_path.iterdir())

    return check


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.mark.parametrize(
    "start",
    [
        "mysql://me:horse@",
        "me:horse@",
        *(f"postgresql://me:horse{odd}battery@" for odd in ("@", "/", "?", " ", "\n")),
    ],
)
def test_a_misshapen_url_is_explained(refused, closed_port, start):
    refused(f"{start}127.0.0.1:{closed_port}/doublets", "must look like", EVERY)


def test_a_url_that_leads_nowhere_is_explained(refused, closed_port):
    url = f"postgresql://me:horse{{}}battery@127.0.0.1:{closed_port}/doublets"
    for odd in ("%", "%00", "%ff"):
        refused(url.format(odd), "must look like", CONNECTING)
    for fine in ("#", ":", "é", "%40"):
        refused(url.format(fine), "Connection refused", CONNECTING)
    refused(f"postgresql://127.0.0.1:{closed_port}/d?password=horse", "refused", CONNECTING)
    refused(url.format(""), "pg_dump", EVERY[-2:])


def test_a_missing_extra_is_named(refused, closed_port, monkeypatch):
    monkeypatch.setattr("bot.db.location.find_spec", lambda name: None)
    refused(f"postgresql://me:horse@127.0.0.1:{closed_port}/doublets", "postgres extra", EVERY)


def test_what_the_server_refuses_is_explained(refused, postgres):
    url = postgres.new_database(with_tables=False)
    refused(url.secret.replace(PASSWORD, "wrong-horse"), "authentication failed", CONNECTING)
    refused(postgres.url("missing").secret, '"missing" does not exist', CONNECTING)
    refused(url.secret, "is empty", [("export",)])
    query(url, f"CREATE USER guest PASSWORD '{PASSWORD}'")
    query(url, "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    making = [each for each in CONNECTING if each != ("export",)]
    refused(url.secret.replace("//doublets", "//guest"), "database's owner", making)


def test_doctor_examines_postgresql_and_changes_nothing(doublets, postgres, monkeypatch):
    url = postgres.new_database(with_tables=False)
    monkeypatch.setenv("DOUBLETS_DATABASE_URL", url.secret)
    outcome = doublets("doctor")
    assert outcome.status == 0 and "first run" in outcome.out and not contents(url)
    transfer(FIXTURE, url)
    outcome = doublets("doctor")
    assert outcome.status == 0 and "2 lists" in outcome.out and "pg_dump" in outcome.out
    query(url, f"UPDATE guilds SET fault = '{LACKING(names='Embed Links').dump()}'")
    query(url, "UPDATE packed_words SET words = 'x'")
    outcome = doublets("doctor")
    assert outcome.status == 1 and "Embed Links" in outcome.out and "to a dump" in outcome.out
    query(url, "UPDATE doublets_format SET number = 999")
    assert doublets("doctor").out.count("newer release") == 1
