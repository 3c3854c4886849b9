import argparse
import sys
from pathlib import Path

import pytest

parser = argparse.ArgumentParser(
    prog="python -m tests.weeks",
    description="Play random weeks in a simulated Discord, and compare the bot with a model.",
)
parser.add_argument("--seed", type=int, nargs="+", default=[1], help="one run for each")
parser.add_argument("--weeks", type=float, default=4)
parser.add_argument("--a-day", type=int, default=40, help="steps on an average day")
parser.add_argument("--postgres", action="store_true")
options = parser.parse_args()
if min(options.weeks, options.a_day) <= 0:
    parser.error("--weeks and --a-day must be above 0")


class Parameters:
    def pytest_generate_tests(self, metafunc):
        runs = [(seed, options.weeks, options.a_day) for seed in options.seed]
        metafunc.parametrize("seed, weeks, steps_a_day", runs)


arguments = [str(Path(__file__).with_name("long_run.py")), "-q", "--tb=short", "--assert=plain"]
sys.exit(pytest.main([*arguments, *["--postgres"] * options.postgres], plugins=[Parameters()]))
