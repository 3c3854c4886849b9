"""What the bundled definitions add to the bot's memory and to its wheel."""

import subprocess
import sys
import zlib
from importlib.resources import files

from .figures import MIB, Figure, note

_LOOK_UP_EVERY_WORD = """
import psutil
from bot.words.bundled import bundled
words = bundled()
before = psutil.Process().memory_info().rss
from bot.words.meanings import meaning_of
defined = sum(meaning_of(word, words.spelling) is not None for word in words.common)
print(psutil.Process().memory_info().rss - before, defined, len(words.common))
"""


def measure():
    output = subprocess.check_output([sys.executable, "-c", _LOOK_UP_EVERY_WORD])
    resident, defined, common = map(int, output.split())
    # A wheel deflates each file in the same way.
    bundled = [files("data") / folder / "definitions.txt" for folder in ("english", "curated")]
    packed = sum(len(zlib.compress(file.read_bytes())) for file in bundled)
    for work, size, most in (("added to memory", resident, 15), ("added to the wheel", packed, 5)):
        sizes = f"{size / MIB:.1f} MiB", f"{most} MiB"
        yield Figure(work, *sizes, "bound", size / MIB / most, "<= 1")
    yield note(f"{defined:,} of {common:,} common words have one")
