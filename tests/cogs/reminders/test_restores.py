"""A restore neither repeats nor loses a daily DM."""

import pytest

from tests.cogs.upkeep.conftest import doublets, operator  # noqa: F401
from tests.support.dms import UNTIL_TOMORROW, numbers
from tests.support.server import DAY, HOUR


@pytest.mark.sqlite_only
@pytest.mark.parametrize("days", [1, 3])
async def test_the_days_dms(home, operator, days):  # noqa: F811
    await (zoe := home.stranger("Zoe")).slash("remind")
    await operator.back_up()
    await home.wait(UNTIL_TOMORROW + (days - 1) * DAY + 60)
    await operator.go_back()
    await home.wait(HOUR)
    assert numbers(zoe) == list(range(2, days + 2))
    await home.wait(DAY)
    assert numbers(zoe) == list(range(2, days + 3))


@pytest.mark.sqlite_only
async def test_a_dm_that_the_lost_database_never_sent_still_comes(home, operator):  # noqa: F811
    await (zoe := home.stranger("Zoe")).slash("remind")
    await operator.back_up()
    await home.stop()
    home.env.backend.advance_clock(UNTIL_TOMORROW + HOUR)
    await operator.go_back()
    await home.wait(120)
    assert numbers(zoe) == [2]
