"""How much memory a bot and its workshop take together."""

import re
from collections import Counter
from pathlib import Path

import psutil


def with_workshop(pid):
    bot = psutil.Process(pid)
    return [bot, *(each for each in bot.children() if _is_workshop(each))]


def _is_workshop(process):
    try:
        return "bot.runtime.workshop_process" in process.cmdline()
    except psutil.NoSuchProcess:
        return False


def resident(processes):
    """Each one's own pages, and each file, such as a library, at the most that any has of it."""
    own, files = 0, Counter()
    for process in processes:
        maps = process.memory_maps()
        own += sum(each.anonymous for each in maps)
        files |= Counter({each.path: each.rss - each.anonymous for each in maps})
    return own + files.total()


def peak(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return 1024 * int(re.search(r"VmHWM:\s*(\d+)", status)[1])
