"""Set-up and the daily post, on a host whose cores are taken by other programs."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from datetime import timedelta

from tests.loopback import Discord, until
from tests.process.stage import DAILY, title_of

from . import crowd
from .figures import time_limit
from .history import NOW

PROGRAMS_A_CORE = 2
_MOST_MS = 5000
_SPIN = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: pass"


@contextmanager
def _busy_cores():
    with ExitStack() as stack:
        for _ in range(PROGRAMS_A_CORE * os.cpu_count()):
            stack.callback(
                stack.enter_context(subprocess.Popen([sys.executable, "-c", _SPIN])).kill
            )
        yield


async def _daily_in(guild):
    await until(lambda: any(DAILY.match(title_of(post)) for post in guild.channel.posts), 30)
    return time.perf_counter()


async def measure():
    """Each has a fresh process, and no puzzle made ahead."""
    hour = NOW + timedelta(hours=12)
    async with Discord(now=NOW) as discord:
        new = discord.add_guild()
        [due] = crowd.add_servers(discord, 1, players=8, post_hour=hour.hour)
        old = discord.guilds[due.id]
        bot = crowd.doublets(discord, [due])
        async with bot:
            await crowd.settled(bot)
            with _busy_cores():
                began = time.perf_counter()
                reply = await discord.moderator(new).slash("puzzles setup", channel=new.channel)
                set_up = await _daily_in(new) - began
            assert crowd.is_card(reply), reply.text
        async with bot:
            await crowd.settled(bot)
            with _busy_cores():
                began = await crowd.reach(discord, hour)
                late = await _daily_in(old) - began
        assert old.channel.posts[0].attachments, "the recap has no picture"
    return [
        time_limit("Set-up to first post, with every core busy", set_up, _MOST_MS),
        time_limit("The daily's lateness, after its recap", late, _MOST_MS),
    ]
