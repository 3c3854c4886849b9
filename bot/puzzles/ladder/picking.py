"""Ladders with an end, or both, that a person chose."""

from collections import Counter
from collections.abc import Sequence, Set
from random import Random

from bot.errors import Refusal
from bot.i18n import Plural
from bot.puzzles.chosen import check_chosen
from bot.puzzles.game import MAX_MOVES, Order, Picked, Puzzle
from bot.puzzles.ladder import overlap
from bot.puzzles.ladder.effort import effort
from bot.puzzles.ladder.generator import SHORTEST_PAR
from bot.puzzles.ladder.reach import Reach
from bot.puzzles.ladder.search import check_lengths, common_route, shortest_routes
from bot.puzzles.ladder.standards import BANDS, RELATED_EFFORTS
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.typed import quoted

_GOALS_RATED = 6
# Ladders to one word mostly share a corridor, so a few that repeat speak for the rest.
_REPEATS_OF_A_PAR = 20
# In moves outside the band. Two ends from the theme are worth any effort, but no wrong par.
_OFF_EFFORT, _ONE_THEMED_END = 0.3, 0.5


def pick(lexicon: Lexicon, order: Order, words: Sequence[str], rng: Random) -> Picked:
    start, goal = words
    check_lengths(start, goal)
    for word in words:
        check_chosen(lexicon, word)
    if start == goal:
        raise Refusal("The start and the end are the same word. Choose two different ones.")
    added = frozenset(word for word in words if not lexicon.accepts(word))
    lexicon = lexicon.edited(added)
    routes = shortest_routes(lexicon.graph, start, goal, max_moves=MAX_MOVES)
    if not routes:
        raise _no_route(lexicon, start, goal)
    par = routes.moves
    if par < SHORTEST_PAR:
        raise Refusal(
            Plural(
                "That's too easy: a ladder needs at least {count} move.",
                "That's too easy: a ladder needs at least {count} moves.",
                SHORTEST_PAR,
            )
        )
    route = routes.commonest()
    fair = all(map(lexicon.is_common, route[1:-1]))
    miss = BANDS[order.difficulty].gap(par)
    return Picked(Puzzle("ladder", start, goal, par), route, fair, added, miss)


def _no_route(lexicon: Lexicon, start: str, goal: str) -> Refusal:
    for word in (start, goal):
        if not lexicon.graph.neighbours(word):
            return Refusal(
                "No word is one letter from {word}, so no ladder reaches it. Choose another.",
                word=quoted(word, lexicon.spelling),
            )
    return Refusal("No ladder joins those two words. Try another pair.")


def themed(
    lexicon: Lexicon, order: Order, word: str, theme: Set[str], rng: Random
) -> Picked | None:
    """The ladder climbs to the word, from another of the theme if one lies at a good distance."""
    added = frozenset(() if lexicon.accepts(word) else (word,))
    if added and not _has_common_neighbour(lexicon, word):
        return None
    lexicon, band = lexicon.edited(added), BANDS[order.difficulty]
    graph = lexicon.graph
    reach = Reach(graph, graph.words.index(word), band.pars[-1])
    starts = [
        (band.gap(par) + _ONE_THEMED_END * (start not in theme), start, par)
        for par in range(SHORTEST_PAR, len(reach.at))
        for number in reach.at[par].tolist()
        if (start := graph.words[number]) in theme or graph.ends[number]
        if start not in order.reserved
    ]
    rng.shuffle(starts)
    found: list[Picked] = []
    repeats = Counter[tuple[float, int]]()
    for miss, start, par in sorted(starts, key=lambda each: each[0]):
        if len(found) == _GOALS_RATED or any(each.miss <= miss for each in found):
            break
        puzzle = Puzzle("ladder", start, word, par)
        if puzzle.key in order.used or repeats[miss, par] == _REPEATS_OF_A_PAR:
            continue
        route = common_route(graph, start, word)
        if not order.reserved.isdisjoint(route):
            continue
        if overlap.repeats(puzzle, lexicon, order.neighbours):
            repeats[miss, par] += 1
        else:
            off = RELATED_EFFORTS[order.difficulty].gap(effort(lexicon, start, word))
            found.append(Picked(puzzle, route, True, added, miss + _OFF_EFFORT * off / (off + 1)))
    return min(found, key=lambda each: each.miss, default=None)


def _has_common_neighbour(lexicon: Lexicon, word: str) -> bool:
    """Without the graph, which must be built again for each added word."""
    return any(
        letter != own and lexicon.is_common(word[:place] + letter + word[place + 1 :])
        for place, own in enumerate(word)
        for letter in lexicon.spelling.alphabet
    )
