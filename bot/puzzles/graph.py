"""Which words are one letter apart."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence, Set

from bot.errors import Refusal

Graph = Mapping[str, tuple[str, ...]]

# English needs under 100,000 at any length. Past this, memory would grow with the square of a list.
MAX_LINKS = 1_500_000


def differences(word: str, other: str) -> list[int]:
    """The positions at which two words of one length differ."""
    return [place for place, (a, b) in enumerate(zip(word, other, strict=True)) if a != b]


def build_graph(words: Collection[str], length: int) -> Graph:
    graph: dict[str, tuple[str, ...]] = dict.fromkeys(words, ())
    links = 0
    for place in range(length):
        # A family shares its other letters. Taking them by one of those keeps the index small.
        if place < 2:
            groups, other = defaultdict(list), slice(1 - place, 2 - place)
            for word in words:
                groups[word[other]].append(word)
        related = [family for group in groups.values() for family in _families(group, place)]
        links += sum(_pairs(len(family)) for family in related)
        if links > MAX_LINKS:
            raise Refusal(
                "This list is too dense: its {length}-letter words have over {most:,} "
                "one-letter links. Use a list of real words.",
                length=length,
                most=MAX_LINKS,
            )
        for family in related:
            for index, word in enumerate(family):
                graph[word] += family[:index] + family[index + 1 :]
    return graph


def _pairs(size: int) -> int:
    return size * (size - 1) // 2


def _families(words: Iterable[str], place: int) -> list[tuple[str, ...]]:
    """Groups of words that differ only at this place. Most words are in none, and get no list."""
    eldest: dict[str, str] = {}
    younger = defaultdict(list)
    for word in words:
        if (first := eldest.setdefault(word[:place] + word[place + 1 :], word)) is not word:
            younger[first].append(word)
    return [(first, *others) for first, others in younger.items()]


def _joined(
    listed: Iterable[str], new: Sequence[str], place: int, blocked: Set[str]
) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
    """The families at this place that have new words: those, and the listed ones."""
    families: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for word in new:
        families[word[:place] + word[place + 1 :]][0].append(word)
    for word in listed:
        if (family := families.get(word[:place] + word[place + 1 :])) and word not in blocked:
            family[1].append(word)
    return [(tuple(young), tuple(old)) for young, old in families.values()]


class EditedGraph(dict[str, tuple[str, ...]]):
    """Holds only the words that edits touch and looks the rest up in the shared graph.

    Index it; iteration and `in` see the touched words alone.
    """

    def __init__(self, shared: Graph, length: int, added: Set[str], blocked: Set[str]) -> None:
        self._shared = shared
        for other in {other for word in blocked for other in shared.get(word, ())}:
            self[other] = tuple(word for word in shared[other] if word not in blocked)
        new = [word for word in added if word not in shared and word not in blocked]
        if not new:
            return
        joined = [pair for place in range(length) for pair in _joined(shared, new, place, blocked)]
        links = sum(map(len, shared.values())) // 2
        links += sum(_pairs(len(young)) + len(young) * len(old) for young, old in joined)
        if links > MAX_LINKS:
            raise Refusal(
                "With the added words, this list is too dense: its {length}-letter words have "
                "over {most:,} one-letter links. Add fewer words so alike, or undo them with "
                "/dictionary rollback.",
                length=length,
                most=MAX_LINKS,
            )
        self.update(dict.fromkeys(new, ()))
        for young, old in joined:
            for index, word in enumerate(young):
                self[word] += old + young[:index] + young[index + 1 :]
            for word in old:
                self[word] += young

    def __missing__(self, word: str) -> tuple[str, ...]:
        return self._shared[word]
