"""Points discord.py at the stand-in as it is imported. Python runs this file at start-up.

It fails closed. Python ignores an exception here, so any failure exits the process instead; and
the token appears only once the redirect is in place, so a process that skips this file has none.
Workers that never import discord pay for nothing but the import hook.
"""

import os
import sys

REDIRECT_FAILED = 70


def or_exit(action, *arguments):
    try:
        action(*arguments)
    except BaseException as error:
        try:
            print(f"loopback redirect failed: {error!r}", file=sys.stderr, flush=True)
        finally:
            os._exit(REDIRECT_FAILED)


def replace(owner, name, value):
    getattr(owner, name)  # assigning a name that discord.py has dropped would do nothing
    setattr(owner, name, value)


def redirect(discord):
    import mmap
    import time
    from datetime import UTC, datetime
    from pathlib import Path

    import yarl

    url, gateway = os.environ["LOOPBACK_URL"], os.environ["LOOPBACK_GATEWAY"]
    if {yarl.URL(url).host, yarl.URL(gateway).host} != {"127.0.0.1"}:
        raise ValueError("the stand-in is not on loopback")
    replace(discord.http.Route, "BASE", url)
    replace(discord.Asset, "BASE", f"{url}/assets")
    replace(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(gateway))
    if discord.http.Route("GET", "/check").url != f"{url}/check":
        raise ValueError("routes ignore Route.BASE")

    with Path(os.environ["LOOPBACK_CLOCK"]).open("rb") as file:
        offset = memoryview(mmap.mmap(file.fileno(), 8, access=mmap.ACCESS_READ)).cast("d")
    replace(discord.utils, "utcnow", lambda: datetime.fromtimestamp(time.time() + offset[0], UTC))

    guild_wait = float(os.environ["LOOPBACK_GUILD_WAIT"])
    ready_file = Path(os.environ["LOOPBACK_READY"])
    initialise, handle_ready = discord.Client.__init__, discord.Client._handle_ready

    def initialise_impatiently(self, *arguments, **options):
        initialise(self, *arguments, **options | {"guild_ready_timeout": guild_wait})

    async def identify_at_once(self, shard_id, *, initial=False):
        """discord.py would wait 5 s between shards."""

    def report_ready(self):
        handle_ready(self)
        ready_file.touch()

    replace(discord.Client, "__init__", initialise_impatiently)
    replace(discord.Client, "before_identify_hook", identify_at_once)
    replace(discord.Client, "_handle_ready", report_ready)
    wait_for_the_guilds(discord.state.AutoShardedConnectionState)


def wait_for_the_guilds(state):
    """On a busy machine, the shortened pause could end the guild list before it has arrived."""
    import asyncio
    from contextlib import suppress

    parse_ready, delay, coming = state.parse_ready, state._delay_shard_ready, {}

    def count(self, data):
        coming[data["shard"][0]] = data["loopback_coming"]
        parse_ready(self, data)

    async def delay_once_they_are_here(self, shard_id):
        with suppress(asyncio.CancelledError):  # As discord.py does, when a new READY comes.
            while self._ready_states[shard_id].qsize() < coming[shard_id]:
                await asyncio.sleep(0.01)
            await delay(self, shard_id)

    replace(state, "parse_ready", count)
    replace(state, "_delay_shard_ready", delay_once_they_are_here)


def scale_logins(logins):
    """The bot's wait shrinks as the stand-in's does."""
    logins.SECONDS_APART *= float(os.environ.get("LOOPBACK_LOGIN_SECONDS", "0")) / 5


def run_tweaks(_):
    import runpy

    runpy.run_path(os.environ["LOOPBACK_TWEAKS"])


class AfterImport:
    def __init__(self, name, action):
        self.name, self.action = name, action

    def find_spec(self, name, path=None, target=None):
        if name != self.name:
            return None
        others = (finder for finder in sys.meta_path if finder is not self)
        spec = next(filter(None, (finder.find_spec(name, path) for finder in others)), None)
        if spec:
            execute = spec.loader.exec_module

            def execute_and_act(module):
                execute(module)
                or_exit(self.action, module)

            spec.loader.exec_module = execute_and_act
        return spec


def install():
    if "discord" in sys.modules:
        redirect(sys.modules["discord"])
    else:
        sys.meta_path.insert(0, AfterImport("discord", redirect))
    sys.meta_path.insert(0, AfterImport("cogs.framework.limits.logins", scale_logins))
    if "LOOPBACK_TWEAKS" in os.environ:
        sys.meta_path.insert(0, AfterImport("bot.cli.live", run_tweaks))
    if "LOOPBACK_TOKEN" in os.environ:
        os.environ["DISCORD_TOKEN"] = os.environ["LOOPBACK_TOKEN"]


or_exit(install)
