"""Which words are one letter apart."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Set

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
        related = _families(words, place)
        links += sum(len(family) * (len(family) - 1) // 2 for family in related)
        if links > MAX_LINKS:
            raise Refusal(
                f"This list is too dense: its {length}-letter words have over {MAX_LINKS:,} "
                "one-letter links. Use a list of real words."
            )
        for family in related:
            for index, word in enumerate(family):
                graph[word] += family[:index] + family[index + 1 :]
    return graph


def _families(words: Iterable[str], place: int) -> list[tuple[str, ...]]:
    """Groups of words that differ only at this place. Most words are in none, and get no list."""
    eldest: dict[str, str] = {}
    younger = defaultdict(list)
    for word in words:
        if (first := eldest.setdefault(word[:place] + word[place + 1 :], word)) is not word:
            younger[first].append(word)
    return [(first, *others) for first, others in younger.items()]


class EditedGraph(dict[str, tuple[str, ...]]):
    """Holds only the words that edits touch and looks the rest up in the shared graph.

    Index it; iteration and `in` see the touched words alone.
    """

    def __init__(self, shared: Graph, letters: Iterable[str], added: Set[str], blocked: Set[str]):
        self._shared = shared
        alphabet = set(letters).union(*added)

        def neighbours(word: str) -> tuple[str, ...]:
            near = (
                word[:place] + letter + word[place + 1 :]
                for place in range(len(word))
                for letter in alphabet
                if letter != word[place]
            )
            return tuple(w for w in near if (w in shared or w in added) and w not in blocked)

        super().__init__({word: neighbours(word) for word in added})
        for word in added:
            for other in self[word]:
                if word not in self[other]:
                    self[other] += (word,)
        for word in blocked:
            for other in shared.get(word, ()):
                self[other] = tuple(w for w in self[other] if w != word)

    def __missing__(self, word: str) -> tuple[str, ...]:
        return self._shared[word]
