"""Making fair ladders: those that common words alone solve at par."""

from collections.abc import Iterator, Mapping, Sequence
from math import inf
from random import Random

from bot.puzzles.budget import rationed
from bot.puzzles.game import Band, Difficulty, Order, Puzzle
from bot.puzzles.graph import differences
from bot.puzzles.ladder.search import Layers, neighbours
from bot.puzzles.lexicon import Lexicon

BANDS: Mapping[Difficulty, Band] = {
    "easy": Band((4,), range(3, 5)),
    "normal": Band((4,), range(5, 7)),
    "hard": Band((4, 5), range(7, 10)),
}
SHORTEST_PAR = 2
# Links followed before a search settles for what it has. Counting work keeps seeds repeatable.
_GENERATING_BUDGET = 12_000_000
_COUNTING_BUDGET = 1_000_000
_COST_OF_A_START = 200


def generate(lexicon: Lexicon, order: Order, rng: Random) -> Puzzle | None:
    band = BANDS[order.difficulty]
    best: Puzzle | None = None
    best_miss = (band.pars[-1] + 1, False)
    for start, layers in _surveys(lexicon, band, rng, _GENERATING_BUDGET):
        if start in order.reserved:
            continue
        pars = list(range(SHORTEST_PAR, len(layers)))
        rng.shuffle(pars)
        for par in sorted(pars, key=band.gap):
            if (band.gap(par), False) >= best_miss:
                break
            for goal in _shuffled(sorted(layers[par] & lexicon.words.ends), rng):
                puzzle = Puzzle("ladder", start, goal, par)
                if puzzle.key in order.used or goal in order.reserved:
                    continue
                miss = (band.gap(par), _too_plain(lexicon, order, layers, goal, par))
                if miss < best_miss:
                    best, best_miss = puzzle, miss
                if miss == (0, False):
                    return puzzle
    return best


def count_puzzles(lexicon: Lexicon, order: Order, rng: Random, enough: float = inf) -> int:
    band = BANDS[order.difficulty]
    found = starts = 0
    for _, layers in _surveys(lexicon, band, rng, _COUNTING_BUDGET):
        starts += 1
        found += sum(
            not _too_plain(lexicon, order, layers, goal, par)
            for par in band.pars
            if par < len(layers)
            for goal in layers[par] & lexicon.words.ends
        )
        # Each ladder is found from both of its ends.
        if found >= 2 * enough:
            break
    return round(found * len(lexicon.sorted_ends) / starts / 2) if starts else 0


def _surveys(
    lexicon: Lexicon, band: Band, rng: Random, budget: int
) -> Iterator[tuple[str, Layers]]:
    """Random starts, each with the words that common words reach at par 0, 1, 2..."""
    graph = lexicon.graph
    for start in rationed(_shuffled(lexicon.sorted_ends, rng)):
        if budget <= 0:
            return
        if not lexicon.accepts(start):
            continue
        budget -= _COST_OF_A_START
        layers, ring, inner = [{start}], {start}, set[str]()
        while True:
            budget -= sum(map(len, map(graph.__getitem__, ring)))
            # A step is fair if it leaves the rings so far, so the outermost ring is never built.
            reached = neighbours(graph, layers[-1])
            if fair := (reached & lexicon.words.common) - ring - inner:
                layers.append(fair)
            if not fair or len(layers) > band.pars[-1]:
                break
            reached |= neighbours(graph, ring - layers[-2])
            reached.difference_update(ring, inner)
            inner, ring = ring, reached
        yield start, layers


def _too_plain(lexicon: Lexicon, order: Order, layers: Layers, goal: str, par: int) -> bool:
    """Above easy, a ladder needs a detour and a second common route."""
    if order.difficulty == "easy":
        return False
    (start,) = layers[0]
    if par <= len(differences(start, goal)):
        return True
    # A second route exists as soon as some step back from the goal offers a choice.
    word = goal
    for layer in layers[par - 1 : 0 : -1]:
        word, *others = layer.intersection(lexicon.graph[word])
        if others:
            return False
    return True


def _shuffled(words: Sequence[str], rng: Random) -> Iterator[str]:
    """A lazy Fisher-Yates shuffle: most searches stop after a few words."""
    moved: dict[int, int] = {}
    for last in range(len(words) - 1, -1, -1):
        pick = rng.randint(0, last)
        yield words[moved.get(pick, pick)]
        moved[pick] = moved.get(last, last)
