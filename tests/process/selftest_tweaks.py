"""Runs inside a forked bot, to make it a self-test with short waits."""

import json
import os
import sys

from bot.cli.selftest import cleanup, posts, presses, run

sys.argv[1:] = json.loads(os.environ["SELFTEST_ARGUMENTS"])
for module, name, seconds in (
    (posts, "NONCE_WAIT", 0.3),
    (presses, "DEFERRED_FOR", 0.1),
    (presses, "PRESS_WAIT", float(os.environ["SELFTEST_PRESS_WAIT"])),
    (cleanup, "SECONDS_TO_LAND", 30),
    (run, "SECONDS_FOR_A_CHECK", float(os.environ.get("SELFTEST_CHECK_WAIT", 30))),
):
    getattr(module, name)  # assigning a name that the bot has dropped would do nothing
    setattr(module, name, seconds)
