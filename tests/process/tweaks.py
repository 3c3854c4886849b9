"""Runs inside the bot, to shorten its waits and to hold it at points that Discord can't see.

A point holds while a file with its name is in the working directory, and reports by making
`<name>.reached`.
"""

import asyncio
import json
import os
import pkgutil
import time
from pathlib import Path

from bot.core.outbox import outbox
from bot.core.posting import opening
from bot.workers.workers import Workers

for name, value in json.loads(os.environ["TWEAK_CONSTANTS"]).items():
    module, constant = name.rsplit(".", 1)
    owner = pkgutil.resolve_name(module)
    getattr(owner, constant)  # assigning a name that the bot has dropped would do nothing
    setattr(owner, constant, value)


def is_held(point):
    if held := Path(point).exists():
        Path(f"{point}.reached").touch()
    return held


def hold_before(module, step):
    """The point is `<step>-<guild id>`. Of the deliveries, only a daily stops there."""
    original = getattr(module, step)

    async def held(runtime, subject, *arguments, **options):
        guild_id = getattr(subject, "guild_id", None) or getattr(subject, "series_id", None)
        guild_id = guild_id or subject.id
        is_daily = not hasattr(subject, "subject") or subject.subject.kind == "daily"
        while is_daily and is_held(f"{step}-{guild_id}"):
            await asyncio.sleep(0.01)
        return await original(runtime, subject, *arguments, **options)

    setattr(module, step, held)


def hold_and_break_workers():
    in_thread = Workers.in_thread

    def run(work, *arguments):
        while is_held("workers"):
            time.sleep(0.01)
        if is_held("bug"):
            raise ZeroDivisionError("a planted bug")
        return work(*arguments)

    Workers.in_thread = lambda self, guild_id, *call: in_thread(self, guild_id, run, *call)


hold_before(opening, "open_next_day")
hold_before(outbox, "attempting")
hold_before(opening, "record_post")
hold_before(outbox, "settle")
hold_and_break_workers()
