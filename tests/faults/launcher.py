"""The `doublets` command on a host whose clock is the run's, so that a restore is dated by it."""

import mmap
import os
import sys
import time
from pathlib import Path


def move_the_clock():
    with Path(os.environ["LOOPBACK_CLOCK"]).open("rb") as file:
        offset = memoryview(mmap.mmap(file.fileno(), 8, access=mmap.ACCESS_READ)).cast("d")
    real = time.time
    time.time = lambda: real() + offset[0]


if __name__ == "__main__":
    move_the_clock()
    from bot.cli import main

    sys.exit(main())
