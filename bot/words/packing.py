"""A word list as it is stored: one compressed shelf for each length, named by its content."""

import hashlib
import json
import zlib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict, dataclass

from bot.words.spelling import Spelling
from bot.words.wordlist import WordList

_MADE_AT_ONCE = 50_000


@dataclass(frozen=True)
class PackedList:
    digest: str
    spelling: str
    size: int
    shelves: Mapping[int, bytes]


def pack(words: WordList) -> PackedList:
    rules = asdict(words.spelling)
    if not words.spelling.merge_finals:
        del rules["merge_finals"]  # So that a list stored without this rule keeps its digest.
    spelling = json.dumps(rules, sort_keys=True)
    by_length = defaultdict(list)
    for word in sorted(words.accepted):
        by_length[len(word)].append(word)
    digest = hashlib.sha256(spelling.encode())
    shelves = {}
    for length in sorted({*by_length, *map(len, words.offensive)}):
        accepted = by_length[length]
        tiers = [
            accepted,
            [word for word in accepted if word in words.common],
            [word for word in accepted if word in words.ends],
            sorted(word for word in words.offensive if len(word) <= length),
        ]
        if spelt := [f"{w} {words.spellings[w]}" for w in accepted if w in words.spellings]:
            tiers.append(spelt)
        text = "\n".join(map(" ".join, tiers)).encode()
        digest.update(text + b"\0")
        shelves[length] = zlib.compress(text, 1)
    return PackedList(digest.hexdigest(), spelling, len(words.accepted), shelves)


def unpack_spelling(spelling: str) -> Spelling:
    return Spelling(**json.loads(spelling))


def unpack_shelf(shelf: bytes | None, spelling: Spelling) -> WordList:
    text = zlib.decompress(shelf).decode() if shelf else "\n\n\n"
    lines = text.split("\n")
    # A shelf with true spellings has them on a fifth line, each after its word.
    spelt = lines.pop().split() if len(lines) > 4 else []
    # The tiers overlap, so let them share one string for each word.
    # A comprehension, unlike map, lets other threads run meanwhile.
    shared = {word: word for word in lines[0].split()}
    # Equal tiers share one set. A small one that grows may be twice the size of one made at once.
    tiers = {lines[0]: frozenset(shared if len(shared) <= _MADE_AT_ONCE else (w for w in shared))}
    for line in set(lines) - tiers.keys():
        tiers[line] = frozenset(shared.get(word, word) for word in line.split())
    accepted, common, ends, offensive = map(tiers.__getitem__, lines)
    spellings = {
        shared.get(word, word): true for word, true in zip(spelt[::2], spelt[1::2], strict=True)
    }
    return WordList(accepted, common, ends, offensive, spelling, spellings)
