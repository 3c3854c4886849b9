import argparse
import asyncio
import sys

from .run import fault_run


def main():
    parser = argparse.ArgumentParser(
        prog="python -m tests.faults",
        description="Kill and obstruct the real bot over many days, then check what it did.",
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--servers", type=int, default=50)
    parser.add_argument("--faults", type=int, default=200, help="at least this many must strike")
    options = parser.parse_args()
    if min(options.servers, options.faults) < 1:
        parser.error("--servers and --faults must be at least 1")
    report = asyncio.run(fault_run(options.seed, options.servers, options.faults))
    print(report)
    return 0 if report.passed else 1


sys.exit(main())
