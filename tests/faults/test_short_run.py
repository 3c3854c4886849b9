from .run import fault_run


async def test_a_short_fault_run_repeats_misses_and_loses_nothing():
    report = await fault_run(seed=1, servers=5, faults=16)
    assert report.passed, str(report)
    assert report.kills and report.figures["tournament posts owed"]
    checked = ("results confirmed", "recaps owed", "season posts owed", "streaks checked")
    checked += ("switches of source", "shared puzzles answered in two servers at once")
    checked += ("shared puzzles answered in one server for both",)
    for figure in (*checked, "days that had to be excused", "days that had to count"):
        assert report.figures[figure], figure
