"""Run only by `python -m tests.weeks`, which gives the parameters."""

from datetime import timedelta


async def test_random_weeks_agree_with_the_model(run, location, weeks, steps_a_day, capsys):
    await run.live(timedelta(weeks=weeks), steps_a_day)
    with capsys.disabled():
        print(f"\n{run}")
