import argparse
import asyncio
import sys
from contextlib import nullcontext

from tests.support.postgres import Postgres

from .run import FAULTS_A_DAY, fault_run


def main():
    parser = argparse.ArgumentParser(
        prog="python -m tests.faults",
        description="Kill and obstruct the real bot over many days, then check what it did.",
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--servers", type=int, default=50)
    parser.add_argument("--faults", type=int, default=200, help="at least this many must strike")
    parser.add_argument("--a-day", type=int, default=FAULTS_A_DAY, help="faults on a troubled day")
    parser.add_argument(
        "--postgres", action="store_true", help="two shards, each with a process and a standby"
    )
    options = parser.parse_args()
    if min(options.servers, options.faults, options.a_day) < 1:
        parser.error("--servers, --faults and --a-day must be at least 1")
    with Postgres() if options.postgres else nullcontext() as postgres:
        run = fault_run(options.seed, options.servers, options.faults, options.a_day, postgres)
        report = asyncio.run(run)
    print(report)
    return 0 if report.passed else 1


sys.exit(main())
