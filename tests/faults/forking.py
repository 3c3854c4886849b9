"""Starting the bot hundreds of times without importing it hundreds of times.

A parent imports the bot, runs none of it, and forks for each start. So every start is a new
process with nothing but the database to go on, and kill -9 is kill -9.
"""

import gc
import os
import runpy
import select
import signal
import subprocess
import sys
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path


class Parent:
    """It has one child at a time, and is to that child what a `Popen` would be."""

    def __init__(self, env, directory, log):
        with log.open("ab") as output:
            self._parent = subprocess.Popen(
                (sys.executable, "-P", __file__, "run"),
                env=env,
                cwd=directory,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=output,
            )
        self.pid = self.returncode = None

    def fork(self):
        self._parent.stdin.write(b"\n")
        self.pid, self.returncode = int(self._parent.stdout.readline()), None
        return self

    def poll(self):
        if self.returncode is None and select.select([self._parent.stdout], [], [], 0)[0]:
            self.wait()
        return self.returncode

    def wait(self):
        if self.returncode is None:
            self.returncode = int(self._parent.stdout.readline())
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def close(self):
        self._parent.communicate()


def _report_leaving(client):
    """A process that has given up its shards lives on, and mustn't pass for their holder."""
    close = client.close

    async def report_and_close(self):
        Path(os.environ["LOOPBACK_READY"]).unlink(missing_ok=True)
        await close(self)

    client.close = report_and_close


def _fork_on_request():
    runpy.run_path(Path(__file__).with_name("launcher.py"))["move_the_clock"]()
    import babel.dates
    import discord

    import bot.cli.live
    from bot.core.lists.lexicons import packed_bundled

    # The stand-in's redirect would move it a second time.
    discord.utils.utcnow = lambda: datetime.fromtimestamp(time.time(), UTC)
    _report_leaving(discord.AutoShardedClient)
    if "DOUBLETS_DATABASE_URL" in os.environ:
        import bot.db.postgres.writer
    # What each start would read from the installed files.
    packed_bundled("en")
    babel.dates.get_day_names(locale="en")
    gc.freeze()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # At Ctrl-C, the run ends its own processes.
    while os.read(0, 1):
        if not (pid := os.fork()):
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
            os.dup2(2, 1)
            sys.exit(bot.cli.main())
        os.write(1, b"%d\n" % pid)
        os.write(1, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))


if __name__ == "__main__":
    _fork_on_request()
