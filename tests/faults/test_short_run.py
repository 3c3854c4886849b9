from .run import fault_run

CHECKED = (
    *("results confirmed", "recaps owed", "season posts owed", "tournament posts owed"),
    *("switches of source", "shared puzzles answered in two servers at once"),
    *("shared puzzles answered in one server for both", "world counts recounted"),
    *("days that had to be excused", "days that had to count", "streaks checked"),
    *("players let into a solvers' room", "daily DMs", "erasures before a restore"),
)


def assert_passed(report, figures):
    assert report.passed, str(report)
    assert report.kills
    assert sum(name.startswith("restore") for name in report.faults) == 2
    for figure in figures:
        assert report.figures[figure], f"No {figure}:\n{report}"


async def test_a_short_fault_run_repeats_misses_and_loses_nothing():
    assert_passed(await fault_run(seed=1, servers=5, faults=16, pool=False), CHECKED)


async def test_nor_does_one_with_two_shards_on_postgres(postgres):
    report = await fault_run(seed=1, servers=5, faults=18, a_day=16, postgres=postgres, pool=False)
    shared = ("shared puzzles answered on two shards at once",)
    traced = ("requests traced to a process", "changed rows traced to a process")
    assert_passed(report, (*CHECKED, *shared, *traced))
    assert any(name.endswith("restart") for name in report.faults)
    assert any("database until the standby had taken over" in name for name in report.faults)
