"""Running a real bot process against the stand-in."""

import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from bot.db.location import Url
from tests.support.databases import environment

from .waiting import until

HERE = Path(__file__).parent
DOUBLETS_RUN = (Path(sys.executable).with_name("doublets"), "run")
ECHO_BOT = (sys.executable, "-P", HERE / "echo_bot.py")


class BotProcess:
    """Ready inside `async with`, and killed after it. It can be started again and again.

    `env` adds to the environment, and None there removes a variable. LOOPBACK_TWEAKS in it names
    a Python file that runs inside the bot as soon as `bot.cli.live` is imported.

    `database` is a file or a PostgreSQL `Url`. `shard_ids` is text such as "0-1", or one number,
    out of the stand-in's `shards`. Several processes can share one stand-in.
    """

    def __init__(self, discord, argv=DOUBLETS_RUN, *, database=None, shard_ids=None, env=None):
        self._discord, self.argv, self.env = discord, argv, dict(env or {})
        # Its own working directory keeps a developer's .env, and real token, out of reach.
        self.directory = Path(tempfile.mkdtemp(dir=discord.directory))
        database = database or self.directory / "doublets.db"
        self.database = database if isinstance(database, Url) else Path(database).absolute()
        if shard_ids is not None:
            shards = {"DOUBLETS_SHARDS": discord.gateway.shards, "DOUBLETS_SHARD_IDS": shard_ids}
            self.env = shards | self.env
        self._log, self._ready = self.directory / "log", self.directory / "ready"
        self._log.touch()
        self._process = None

    async def __aenter__(self):
        try:
            return await self.start()
        except BaseException:
            self.kill()
            raise

    async def __aexit__(self, error_type, *_):
        self.kill()
        if error_type:
            print(self.log)  # pytest shows it beside the failure

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.poll() is None

    @property
    def ready(self):
        return self.running and self._ready.exists()

    @property
    def log(self):
        """Standard output and error, of every start so far."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    def spawn(self):
        """Start without waiting, as when a fault may kill the bot before it is ready."""
        assert not self.running, "the bot is already running"
        self._ready.unlink(missing_ok=True)
        self._process = self._launch()
        return self

    def _launch(self):
        with self._log.open("ab") as log:
            return subprocess.Popen(
                self.argv,
                env=self._environment(),
                cwd=self.directory,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def start(self, timeout=60):
        """Start, and wait until discord.py has every guild and calls `on_ready`."""
        return await self.spawn().wait_until_ready(timeout)

    async def wait_until_ready(self, timeout=60):
        await self._until(lambda: self._ready.exists() or not self.running, timeout)
        if not self._ready.exists():
            raise ChildProcessError(f"exit {self._process.returncode} before ready:\n{self.log}")
        return self

    async def wait(self, timeout=60):
        """Return the exit status."""
        await self._until(lambda: not self.running, timeout)
        return self._process.returncode

    async def stop(self, number=signal.SIGTERM):
        self.signal(number)
        return await self.wait()

    def signal(self, number):
        self._process.send_signal(number)

    def kill(self):
        """kill -9. The process is gone on return, so this serves as a fault's hook."""
        if self.running:
            self._process.kill()
            self._process.wait()

    async def _until(self, condition, timeout):
        try:
            await until(condition, timeout)
        except TimeoutError:
            raise TimeoutError(f"gave up on the bot after {timeout} s:\n{self.log}") from None

    def _environment(self):
        discord = self._discord
        env = {
            **{k: v for k, v in os.environ.items() if not k.startswith(("DISCORD_", "DOUBLETS_"))},
            "DISCORD_TOKEN": discord.token,
            "DOUBLETS_DATABASE": self.directory / "doublets.db",  # It places a ledger too.
            **environment(self.database),
            "DOUBLETS_TILES": discord.tiles,
            "PYTHONUNBUFFERED": 1,
            "LOOPBACK_URL": discord.url,
            "LOOPBACK_GATEWAY": discord.gateway.url,
            "LOOPBACK_CLOCK": discord.clock.path,
            "LOOPBACK_LOGIN_SECONDS": discord.gateway.login_seconds,
            "LOOPBACK_READY": self._ready,
            # A pause this long ends the guild list, and a long list has longer pauses.
            "LOOPBACK_GUILD_WAIT": 0.1 + len(discord.guilds) / 5000,
            **self.env,
        }
        env["LOOPBACK_TOKEN"] = env.pop("DISCORD_TOKEN")  # the redirect hands it over
        paths = [str(HERE / "redirect"), env.get("PYTHONPATH")]
        env["PYTHONPATH"] = os.pathsep.join(str(path) for path in paths if path)
        return {name: str(value) for name, value in env.items() if value is not None}
