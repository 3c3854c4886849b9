"""Reading an upload: everything that the bot's worker process does with the file."""

import json
import subprocess
import sys
from itertools import product
from random import Random
from string import ascii_lowercase

from bot.words.files import MAX_BYTES
from bot.words.importing.limits import MAX_ENTRIES

from .figures import MIB, Figure, mebibytes, note, slow_down

SIZES = (500_000, 50_000)
_IN_STEP = "<= 15"
"""For ten times the words: sorting, and caches that no longer hold them, may add half."""
_DENSE_SECONDS = 10
# A process of its own, so that its peak memory is this file's alone.
_READ = """
import json, pathlib, re, sys, time
from bot.errors import Refusal
from bot.services.dictionary.uploads import _read_and_survey
from bot.words.importing import ReadOptions

def peak():
    status = pathlib.Path("/proc/self/status").read_text()
    return 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", status)[1])

idle, raw, began = peak(), sys.stdin.buffer.read(), time.perf_counter()
try:
    outcome = _read_and_survey(raw, ReadOptions())[0].size
except Refusal as refusal:
    outcome = str(refusal)
print(json.dumps([time.perf_counter() - began, idle, peak(), outcome]))
"""


def made_up_words(count, lengths=range(5, 9)):
    rng, words = Random(count), {}
    while len(words) < count:
        words["".join(rng.choices(ascii_lowercase, k=rng.choice(lengths)))] = None
    return list(words)


def largest_upload():
    """Within a line of 10 MiB, and near the limit on entries too."""
    text = "\r\n".join(made_up_words(MAX_ENTRIES, lengths=(7, 8, 8, 8, 9, 10, 10, 11))).encode()
    assert len(text) > MAX_BYTES
    return text[:MAX_BYTES].rpartition(b"\r\n")[0]


def is_read(upload):
    """The first answer only says that reading has begun, and is edited when it ends."""
    return upload.result and "Reading your list" not in upload.result.text


def _read(words):
    command, raw = (sys.executable, "-c", _READ), "\n".join(words).encode()
    return json.loads(subprocess.run(command, input=raw, capture_output=True, check=True).stdout)


def measure():
    times, memory = [], []
    for count in SIZES:
        seconds, idle, peak, kept = _read(made_up_words(count))
        assert kept == count, kept
        times.append(seconds)
        memory.append(peak - idle)
    yield slow_down("500,000 words, time", *times, "50,000 words", _IN_STEP)
    work, growth = "500,000 words, peak memory over idle", memory[0] / memory[1]
    yield Figure(work, *map(mebibytes, memory), "50,000 words", growth, _IN_STEP)
    seconds, _, peak, outcome = _read(map("".join, product(ascii_lowercase, repeat=4)))
    work = "every four-letter string"
    yield slow_down(f"{work}, time", seconds, _DENSE_SECONDS, "bound", "<= 1")
    yield Figure(f"{work}, memory", mebibytes(peak), "1 GiB", "bound", peak / 1024 / MIB, "<= 1")
    yield note(f"outcome: {outcome}")
