"""How Python is set up for a bot. The benchmarks' peer is set up by the same calls."""

import asyncio
import ctypes
import gc
import platform
import sys
from collections.abc import Awaitable, Callable

# An answer waits for the interpreter dozens of times. Beside a search, each wait is this long.
_SWITCH_THREADS_AFTER = 0.0005
_FULL_COLLECTION_EVERY = 3600
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


def tune() -> None:
    sys.setswitchinterval(_SWITCH_THREADS_AFTER)
    # Elsewhere libc_ver reads the executable, which the Microsoft Store's Python forbids.
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        # Left to adapt, it keeps a large list's freed tables in every thread that loaded one.
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 2**19)
        # Threads take turns anyway, and with one heap each can reuse what another has freed.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


async def keep_collections_short(until_ready: Callable[[], Awaitable[None]]) -> None:
    """A full collection stops the bot for 30 ms or more, so do it seldom."""
    await until_ready()
    while True:
        gc.unfreeze()
        gc.collect()
        gc.freeze()
        await asyncio.sleep(_FULL_COLLECTION_EVERY)
