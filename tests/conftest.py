import gc
import os
import shutil
import tempfile
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

import pytest
from hypothesis import settings

from bot.app import connect_features
from bot.db.sqlite.migrate import migrate
from bot.db.sqlite.session import Writer
from bot.i18n import catalogues
from tests.support import schema
from tests.support.postgres import Postgres

connect_features()

# SimCord leaves a cycle for each callback, which is cheapest to free while it is young.
gc.set_threshold(1000, 100, 50)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

_IN_MEMORY, _ROOM_NEEDED = Path("/dev/shm"), 4 * 2**30


def pytest_configure(config):
    """Scratch files go in memory where there is room, which spares every backup a disk's wait."""
    roomy = os.access(_IN_MEMORY, os.W_OK) and shutil.disk_usage(_IN_MEMORY).free > _ROOM_NEEDED
    if roomy and "TMPDIR" not in os.environ:
        scratch = tempfile.TemporaryDirectory(prefix="doublets-tests-", dir=_IN_MEMORY)
        config.add_cleanup(scratch.cleanup)
        os.environ["TMPDIR"] = tempfile.tempdir = scratch.name


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")
    parser.addoption("--postgres", action="store_true", help="run what uses a database on that")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since tests spend much of their time waiting."""
    return os.cpu_count() + 1


def _belongs(item, on_postgres):
    if on_postgres:
        stores = {"location", "postgres"} & set(item.fixturenames)
        return bool(stores) and not item.get_closest_marker("sqlite_only")
    return "postgres" not in item.fixturenames


def pytest_collection_modifyitems(config, items):
    """Long tests go first, then those that wait on a real process and leave cores for the rest."""
    items[:] = [item for item in items if _belongs(item, config.getoption("--postgres"))]
    items.sort(key=lambda item: item.path.parent.name not in ("faults", "loopback", "process"))
    items.sort(key=lambda item: not item.get_closest_marker("long"))


def pytest_collection_finish():
    """Or the collector would walk every module again and again."""
    gc.freeze()


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and "skipped" in reporter.stats:
        reporter.write_line("")
        for report in reporter.stats["skipped"]:
            reporter.write_line(f"FAILED by --no-skips: {report.nodeid}", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_report_header():
    if not os.environ.get(schema.VARIABLE):
        return f"{schema.VARIABLE} is not set, so requests are not checked against Discord's schema"
    return None


@pytest.fixture(autouse=True)
def unflushed_commits(monkeypatch):
    """Only a power cut would show the difference. A bot in its own process flushes as ever."""
    monkeypatch.setattr(Writer, "pragmas", (*Writer.pragmas, "synchronous = OFF"))


@cache
def _parsed(catalogue):
    return GNUTranslations(BytesIO(catalogue))


@pytest.fixture(autouse=True)
def catalogues_parsed_once(monkeypatch):
    """Each new bot registers its commands in every language, and the tests start a thousand."""
    monkeypatch.setattr(catalogues, "GNUTranslations", lambda file: _parsed(file.getvalue()))


@pytest.fixture(autouse=True)
def invalid_requests():
    """A request that doesn't fit Discord's schema fails the test, whatever the bot made of it."""
    with schema.checking_requests() as complaints:
        yield complaints
    if complaints:
        pytest.fail("\n".join(["Discord's schema refuses:", *complaints]), pytrace=False)


@pytest.fixture(scope="session")
def postgres():
    """A test that asks for the server runs only with --postgres."""
    in_memory = Path(tempfile.gettempdir()).is_relative_to(_IN_MEMORY)
    with Postgres(under=_IN_MEMORY if in_memory else "/tmp") as server:
        yield server


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "doublets.db"
    migrate(path)
    return path


@pytest.fixture
def location(request, tmp_path, empty_database):
    """An empty database. A test that asks for one runs on SQLite, and again with --postgres."""
    if not request.config.getoption("--postgres"):
        yield shutil.copy(empty_database, tmp_path / "doublets.db")
        return
    server = request.getfixturevalue("postgres")
    yield (url := server.new_database())
    server.drop(url)
