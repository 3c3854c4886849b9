import pytest

from tests.support.server import DAY


@pytest.fixture(autouse=True)
def idle_dms(monkeypatch):
    monkeypatch.setattr("cogs.reminders.sending.LONGEST_SLEEP", DAY)
