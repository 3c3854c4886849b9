"""A word list as it is stored: compressed one length at a time, and named by its content."""

import hashlib
import json
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from functools import lru_cache

from bot.words.sorted_words import SortedWords
from bot.words.spelling import Spelling
from bot.words.wordlist import OneLength, WordList


@dataclass(frozen=True)
class PackedList:
    digest: str
    spelling: str
    size: int
    by_length: Mapping[int, bytes]


def pack(words: WordList) -> PackedList:
    lengths = sorted({*map(len, words.accepted), *map(len, words.offensive)})
    return pack_lengths(map(words.of_length, lengths), words.spelling)


def pack_lengths(lengths: Iterable[OneLength], spelling: Spelling) -> PackedList:
    """The shortest words come first."""
    stored_rules = json.dumps(asdict(spelling), sort_keys=True)
    digest, size, by_length = hashlib.sha256(stored_rules.encode()), 0, {}
    for words in lengths:
        tiers = [words.accepted.text, words.common.text, words.ends.text]
        tiers.append(" ".join(sorted(words.offensive)))
        text = "\n".join([*tiers, words.spellings] if words.spellings else tiers).encode()
        digest.update(text + b"\0")
        by_length[words.accepted.length] = zlib.compress(text, 1)
        size += len(words.accepted)
    return PackedList(digest.hexdigest(), stored_rules, size, by_length)


def unpack_spelling(spelling: str) -> Spelling:
    return Spelling(**json.loads(spelling))


def unpack_length(packed: bytes | None, spelling: Spelling, length: int) -> OneLength:
    text = zlib.decompress(packed).decode() if packed else "\n\n\n"
    *tiers, offensive, spellings = f"{text}\n".split("\n")[:5]
    accepted, common, ends = (SortedWords(tier, length) for tier in tiers)
    return OneLength(accepted, common, ends, _offensive(offensive), spelling, spellings)


@lru_cache(maxsize=64)
def _offensive(words: str) -> frozenset[str]:
    """The lists of one language have the same ones, so they share a set."""
    return frozenset(words.split())
