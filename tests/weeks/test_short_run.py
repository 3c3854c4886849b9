from datetime import timedelta

import pytest


@pytest.mark.long
@pytest.mark.parametrize("seed", [1])
async def test_a_random_week_agrees_with_the_model(run, location):
    run.earn_freezes_every(1)
    await run.live(timedelta(days=6), steps_a_day=12)
    assert run.steps.total() > 50 and not run.untried()
    assert run.compared["streaks saved by a freeze"]
