import os

import pytest
from hypothesis import settings

from tests.support import schema

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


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
