from .run import fault_run


async def test_a_short_fault_run_repeats_misses_and_loses_nothing():
    report = await fault_run(seed=1, servers=5, faults=16)
    assert report.passed, str(report)
    assert report.kills and report.figures["results confirmed"]
