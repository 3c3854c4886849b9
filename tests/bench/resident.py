"""How much memory a bot and all its workers take together."""

import asyncio
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

from .crowd import family


def resident(bot):
    """A page that they share, from a fork or a library, counts once."""
    own, files = 0, Counter()
    for process in family(bot):
        with suppress(psutil.NoSuchProcess, ProcessLookupError, FileNotFoundError):
            totals = Path(f"/proc/{process.pid}/smaps_rollup").read_text()
            own += sum(1024 * int(size) for size in re.findall(r"Pss_Anon:\s*(\d+)", totals))
            files |= Counter({m.path: m.rss - m.anonymous for m in process.memory_maps()})
    return own + files.total()


async def peak_during(bot, work):
    """Looks every 10 ms, and takes the slower, exact reading whenever the rough one is a record."""
    work, records, peak = asyncio.ensure_future(work), Counter(), 0
    while not work.done():
        with suppress(psutil.NoSuchProcess):
            processes = frozenset(family(bot))
            if (rough := sum(each.memory_info().rss for each in processes)) > records[processes]:
                records[processes], peak = rough, max(peak, resident(bot))
        await asyncio.sleep(0.01)
    work.result()
    return max(peak, resident(bot))
