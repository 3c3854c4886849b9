"""A real bot process that is spared its imports, for tests that aren't about starting.

A parent imports the bot, runs none of it, and has no token. Each child takes its own environment
and is then redirected to the stand-in as any other process is. Parents serve test after test.
"""

import atexit
import gc
import json
import os
import runpy
import select
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

_REDIRECT = Path(__file__).parents[1] / "loopback/redirect/sitecustomize.py"
_idle_parents = []


def _new_parent():
    env = {k: v for k, v in os.environ.items() if not k.startswith(("DISCORD_", "DOUBLETS_"))}
    parent = subprocess.Popen(
        (sys.executable, "-P", "-u", __file__, "run"),
        env=env | {"SSL_CERT_FILE": os.devnull},
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )
    atexit.register(parent.communicate)
    return parent


class Forked:
    """What a `Popen` of `doublets run` would be. It has a parent to itself until it ends."""

    def __init__(self, env, directory, log):
        self._parent = _idle_parents.pop() if _idle_parents else _new_parent()
        self._parent.stdin.write(json.dumps([env, str(directory), str(log)]).encode() + b"\n")
        self.pid, self.returncode = int(self._parent.stdout.readline()), None

    def poll(self):
        if self.returncode is None and select.select([self._parent.stdout], [], [], 0)[0]:
            self.wait()
        return self.returncode

    def wait(self):
        if self.returncode is None:
            self.returncode = int(self._parent.stdout.readline())
            _idle_parents.append(self._parent)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _become_the_bot(env, directory, log):
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), 1)
    os.dup2(1, 2)
    os.chdir(directory)
    os.environ.clear()
    os.environ.update(env)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    redirect = runpy.run_path(str(_REDIRECT))
    # These wait for imports that have already happened.
    for hook in tuple(sys.meta_path):
        if isinstance(hook, redirect["AfterImport"]):
            redirect["or_exit"](hook.action, sys.modules[hook.name])


def _fork_on_request():
    import babel.dates

    import bot.cli.live
    from bot.core.lists.lexicons import packed_bundled

    packed_bundled("en")
    babel.dates.get_day_names(locale="en")
    gc.freeze()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # At Ctrl-C, the tests end their own processes.
    while request := sys.stdin.readline():
        if not (pid := os.fork()):
            _become_the_bot(*json.loads(request))
            sys.exit(bot.cli.main())
        os.write(1, b"%d\n" % pid)
        os.write(1, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))


if __name__ == "__main__":
    _fork_on_request()
