"""Previewing a theme, from a bot that has loaded no dictionary yet."""

import time
from datetime import timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.runtime.runtime import Runtime
from bot.services.calendar import themes
from bot.storage.tables.members import Member
from tests.support.server import MONDAY_NOON
from tests.support.themes import THEMES
from tests.support.words import english

from .figures import note, slow_down
from .uploads import made_up_words

_SECONDS = 3


async def _preview(words, days):
    """As a file, which adds the start of a child process."""
    raw = "\n".join(words).encode()
    first, last = (str(MONDAY_NOON.date() + timedelta(ahead)) for ahead in (1, days))
    with TemporaryDirectory() as folder:
        runtime = Runtime(Path(folder) / "doublets.db", MONDAY_NOON.timestamp)
        await runtime.open()
        try:
            began = time.perf_counter()
            request = await themes.admit(
                runtime, Member(1, 2, "Moderator"), first, last, None, len(raw)
            )
            found = await themes.preview(runtime, request, "", raw)
            return time.perf_counter() - began, found
        finally:
            await runtime.close()


async def measure():
    most, longest = themes.MOST_WORDS, themes.MOST_DAYS
    playable = sorted(word for word in english().common if len(word) < 8)
    cases = [(f"{name}, 40 words", text.split(), 7) for name, text in THEMES.items()]
    cases += [
        (f"{most} common words", Random(0).sample(playable, most), longest),
        (f"{most} made-up words", made_up_words(most, range(3, 8)), longest),
    ]
    lines = []
    for name, words, days in cases:
        seconds, found = await _preview(words, days)
        lines.append(slow_down(f"{name}, {days} days", seconds, _SECONDS, "bound", "< 1"))
        lines.append(note(f"{len(found.plan.made)} of {len(found.request.slots)} puzzles made"))
    return lines
