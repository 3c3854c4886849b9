"""`python main.py` in a folder of its own, with no setting but those in its `.env`."""

import os
import pty
import subprocess
import sys
import termios
from contextlib import suppress

from tests.loopback import BotProcess, until


class Host(BotProcess):
    """With no terminal, unless it is asked for."""

    def __init__(self, discord, folder, python=sys.executable, *, terminal=False, env=None):
        unset = dict.fromkeys(("DISCORD_TOKEN", "DOUBLETS_DATABASE", "XDG_DATA_HOME"))
        super().__init__(discord, (python, "main.py"), env=unset | (env or {}))
        self.env["HOME"], self.directory = self.directory, folder
        self._terminal, self._keyboard, self._shown = terminal, None, b""

    def _launch(self):
        env = self._environment()
        # The token doesn't come through the redirect, so be sure that this Python runs that.
        redirected = "import sys; sys.modules['sitecustomize'].REDIRECT_FAILED"
        subprocess.run((self.argv[0], "-c", redirected), env=env, check=True)
        if not self._terminal:
            return super()._launch()
        self._keyboard, screen = pty.openpty()
        os.set_blocking(self._keyboard, False)
        with os.fdopen(screen, "wb") as tty:
            streams = dict.fromkeys(("stdin", "stdout", "stderr"), tty)
            # In a new session it can't reach the terminal of whoever runs the tests.
            return subprocess.Popen(
                self.argv, env=env, cwd=self.directory, start_new_session=True, **streams
            )

    @property
    def log(self):
        if self._keyboard is None:
            return self._shown.decode() + super().log
        with suppress(OSError):
            while more := os.read(self._keyboard, 4096):
                self._shown += more
        return self._shown.decode()

    async def type(self, keys):
        """Waits for the prompt for the token, and returns how much had been shown by then."""
        await until(lambda: self.log.rstrip().endswith("Token:"), 60)
        assert not termios.tcgetattr(self._keyboard)[3] & termios.ECHO
        seen = len(self.log)
        os.write(self._keyboard, keys.encode())
        return seen

    async def answer(self, text):
        """Returns the line that comes back."""
        seen = await self.type(f"{text}\n")
        await until(lambda: "\n" in self.log[seen:].lstrip(), 60)
        return self.log[seen:].lstrip().splitlines()[0]

    async def __aenter__(self):
        return self.spawn()

    async def __aexit__(self, *failure):
        await super().__aexit__(*failure)
        if self._keyboard is not None:
            os.close(self._keyboard)
            self._keyboard = None
