import re
from itertools import pairwise
from random import Random

import networkx

from bot.i18n import ENGLISH
from bot.puzzles.game import MAX_MOVES, Order, Puzzle, Step
from bot.puzzles.games import GAMES
from bot.puzzles.shift.dial import NO_WRAP
from tests.support.server import turned
from tests.support.words import bfs_nearest, english, english_graph, english_lexicon

LADDER, SHIFT = GAMES["ladder"], GAMES["shift"]


def wanderings(count):
    rng, graph = Random(5), english_graph(4)
    for _ in range(count):
        puzzle = LADDER.generate(english_lexicon(4), Order("normal"), rng)
        route = (puzzle.start,)
        for _ in range(rng.randrange(6)):
            if onward := sorted(set(graph[route[-1]]) - {*route, puzzle.goal}):
                route += (rng.choice(onward),)
        yield puzzle, route


def test_following_ladder_hints_finishes_in_common_words_from_anywhere():
    lexicon = english_lexicon(4)
    for puzzle, route in wanderings(60):
        untouched = len(route) == 1
        while hints := LADDER.hints(puzzle, lexicon, route, frozenset()):
            if undo := re.search(r"Undo (\d+)", hints[0].text.render(ENGLISH)):
                route = route[: -int(undo[1])]
                continue
            word = re.search(r"play (\w+)", hints[1].text.render(ENGLISH))[1].lower()
            place = int(re.search(r"\d", hints[0].text.render(ENGLISH))[0]) - 1
            assert word in english().common and word[place] != route[-1][place]
            turn = LADDER.read(puzzle, lexicon, route, " ".join((*route, word)))
            assert not turn.problem
            route = turn.route
        assert route[-1] == puzzle.goal
        assert not untouched or len(route) - 1 == puzzle.par


def test_hints_near_the_move_limit_can_be_played_to_the_end():
    puzzle, lexicon = Puzzle("ladder", "cold", "warm", 4), english_lexicon(4)
    graph = english_graph(4, "common").copy()
    graph.remove_nodes_from(networkx.ego_graph(english_graph(4), "warm", 2))
    tree = networkx.dfs_tree(graph, "cold")
    routes = networkx.shortest_path(tree, "cold").values()
    route = next(tuple(path) for path in routes if len(path) == MAX_MOVES)
    while hints := LADDER.hints(puzzle, lexicon, route, frozenset()):
        if undo := re.search(r"Undo (\d+)", hints[0].text.render(ENGLISH)):
            route = route[: -int(undo[1])]
        else:
            turn = LADDER.read(puzzle, lexicon, route, hints[1].text.render(ENGLISH).split()[-1])
            assert not turn.problem
            route = turn.route
    assert route[-1] == "warm"


def test_a_review_prices_each_move_as_networkx_does():
    for puzzle, route in wanderings(25):
        left = networkx.single_source_shortest_path_length(english_graph(4), puzzle.goal)
        review = LADDER.review(puzzle, english_lexicon(4), route, frozenset())
        assert sum(review.wasted) == len(route) - 1 + left[route[-1]] - puzzle.par
        slips = [a for a, b in pairwise(route) if left[b] >= left[a]]
        assert len(slips) == sum(map(bool, review.wasted))
        if review.better:
            assert review.better in english().common & set(english_graph(4)[slips[0]])
            assert left[review.better] == left[slips[0]] - 1
        else:
            assert not slips or slips[0] != puzzle.start


def test_following_shift_hints_reaches_a_common_word_at_par():
    rng, lexicon = Random(6), english_lexicon(4)
    for wrap in (True, False) * 10:
        puzzle = SHIFT.generate(lexicon, Order("normal", () if wrap else (NO_WRAP,)), rng)
        near = bfs_nearest(puzzle.start, english().accepted, wrap, slack=2)
        letters = "".join(rng.choice((letter, "m")) for letter in puzzle.start)
        while hints := SHIFT.hints(puzzle, lexicon, (puzzle.start, letters), frozenset()):
            place, way, far = re.search(
                r"(\d)\w+ dial (\w+) (\d+)", hints[1].text.render(ENGLISH)
            ).groups()
            letters = turned(letters, int(place) - 1, int(far) * (1 if way == "up" else -1))
        assert letters in english().common and near[letters] == puzzle.par
        misses = {
            w: cost for w, cost in near.items() if cost > puzzle.par and w in english().common
        }
        assert SHIFT.review(puzzle, lexicon, (puzzle.start,), frozenset()).near_misses == misses


def test_a_ladders_steps_follow_the_distance_left():
    seen = set()
    for puzzle, route in wanderings(15):
        left = networkx.single_source_shortest_path_length(english_graph(4), puzzle.goal)
        steps = LADDER.steps(puzzle, english_lexicon(4), route)
        for step, (before, after) in zip(steps, pairwise(route), strict=True):
            assert (step is Step.CLOSER) == (left[after] < left[before])
            assert (step is Step.AWAY) == (left[after] > left[before])
        seen.update(steps)
    assert seen == set(Step)
