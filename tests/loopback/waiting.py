"""Waiting for what another process does."""

import asyncio
import time


async def until(condition, timeout=60, every=0.01):
    """Poll `condition()` and return its first true value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still {value!r} after {timeout} s")
        await asyncio.sleep(every)
    return value
