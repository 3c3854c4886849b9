import gc
import os

import pytest
from hypothesis import settings

from tests.support import schema

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since tests spend much of their time waiting."""
    return os.cpu_count() + 1


def pytest_collection_finish():
    """Or the collector would walk every module and cached word graph again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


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
def invalid_requests():
    """A request that doesn't fit Discord's schema fails the test, whatever the bot made of it."""
    with schema.checking_requests() as complaints:
        yield complaints
    if complaints:
        pytest.fail("\n".join(["Discord's schema refuses:", *complaints]), pytrace=False)
