"""A word list as it is stored: one compressed shelf for each length, named by its content."""

import hashlib
import json
import zlib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict, dataclass

from bot.words.spelling import Spelling
from bot.words.wordlist import WordList


@dataclass(frozen=True)
class PackedList:
    digest: str
    spelling: str
    size: int
    shelves: Mapping[int, bytes]


def pack(words: WordList) -> PackedList:
    spelling = json.dumps(asdict(words.spelling), sort_keys=True)
    by_length = defaultdict(list)
    for word in sorted(words.accepted):
        by_length[len(word)].append(word)
    digest = hashlib.sha256(spelling.encode())
    shelves = {}
    for length in sorted({*by_length, *map(len, words.offensive)}):
        accepted = by_length[length]
        tiers = (
            accepted,
            [word for word in accepted if word in words.common],
            [word for word in accepted if word in words.ends],
            sorted(word for word in words.offensive if len(word) <= length),
        )
        text = "\n".join(map(" ".join, tiers)).encode()
        digest.update(text + b"\0")
        shelves[length] = zlib.compress(text, 1)
    return PackedList(digest.hexdigest(), spelling, len(words.accepted), shelves)


def unpack_spelling(spelling: str) -> Spelling:
    return Spelling(**json.loads(spelling))


def unpack_shelf(shelf: bytes | None, spelling: Spelling) -> WordList:
    text = zlib.decompress(shelf).decode() if shelf else "\n\n\n"
    # The tiers overlap, so let them share one string for each word.
    shared: dict[str, str] = {}
    accepted, common, ends, offensive = (
        frozenset(map(shared.setdefault, tier, tier)) for tier in map(str.split, text.split("\n"))
    )
    return WordList(accepted, common, ends, offensive, spelling)
