"""What happens to the process and its database."""

from copy import deepcopy
from datetime import timedelta
from pathlib import Path

from tests.support import databases

from ..model import days


async def _note_uptime(run):
    """A resumed shard brings a heartbeat. Without one, a stop counts as longer than it was."""
    with run.scene.first.as_the_bot():
        run.scene.first.bot.dispatch("shard_resumed", 0)
    await run.scene.first.wait(1)


async def restart(run):
    run.step(None, None, "at once")
    await _note_uptime(run)
    await run.scene.first.restart()


async def outage(run):
    minutes = run.rng.choice((45, 85, 190, 14 * 60, 50 * 60))
    run.step(None, None, f"for {minutes} minutes")
    await _note_uptime(run)
    until = run.model.now + timedelta(minutes=minutes)
    await run.scene.first.restart(down_for=run.scene.seconds_until(until))
    days.outage(run.model, until, run.scene.deal)


async def back_up(run):
    run.step(None, None, "")
    await _note_uptime(run)
    databases.back_up(run.scene.first.database, run.backup_file)
    run.backup, run.opt_outs = deepcopy(run.model), {}


async def restore(run):
    if not run.backup or run.model.now - run.backup.now < 3 * days.HOUR:
        return
    first, now = run.scene.first, run.model.now
    run.step(None, None, f"the backup of {run.backup.now:%a %d %b %H:%M}")
    await first.stop()
    if by_command := isinstance(first.database, Path):
        run.scene.command_line("restore", str(run.backup_file))
    else:
        databases.restore(run.backup_file, first.database, now.timestamp(), run.monkeypatch)
    await first.restart()
    lost, run.model, run.backup = run.model, run.backup, None
    for opt_out in run.opt_outs.values():
        opt_out(run.model)
    if not by_command:  # The bot can only notice what pg_restore has done.
        run.model.named.clear()
        run.model.reminded.clear()
    days.restore(run.model, lost, run.scene.deal)


WEIGHTS = {restart: 1, outage: 1, back_up: 2, restore: 1}
