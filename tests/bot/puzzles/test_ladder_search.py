from itertools import product
from random import Random

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.puzzles.graph import build_graph
from bot.puzzles.ladder import search
from bot.puzzles.ladder.finder import RouteFinder
from bot.puzzles.lexicon import EditedLexicon
from tests.support.words import english_graph, english_lexicon, lexicon_of, oracle_graph

small_words = st.sets(st.text("abcd", min_size=3, max_size=3), min_size=2, max_size=30)


def assert_matches_networkx(graph, oracle, start, end):
    route = RouteFinder(graph, oracle).any_route(start, end)
    layers = search.shortest_layers(graph, start, end)
    if not networkx.has_path(oracle, start, end):
        assert route is None and layers is None
        return
    expected = sorted(map(tuple, networkx.all_shortest_paths(oracle, start, end)))
    assert route in expected
    assert list(search.all_routes(graph, layers)) == expected
    assert search.count_routes(graph, layers) == len(expected)


@pytest.mark.parametrize("length", [3, 4, 5, 6])
def test_routes_equal_networkx_on_the_bundled_dictionary(length):
    lexicon, rng = english_lexicon(length), Random(length)
    for _ in range(60):
        pair = rng.sample(lexicon.sorted_common, 2)
        assert_matches_networkx(lexicon.graph, english_graph(length), *pair)


@given(small_words, small_words, small_words, st.randoms())
def test_edits_search_like_the_list_they_describe(words, added, blocked, rng):
    blocked -= added
    edited = EditedLexicon(lexicon_of(words), added, blocked)
    result = sorted((words | added) - blocked)
    assert_matches_networkx(edited.graph, oracle_graph(result), *rng.choices(result, k=2))


def test_a_move_limit_is_inclusive():
    graph = english_lexicon(4).graph
    assert len(RouteFinder(graph, graph).any_route("cold", "warm", 4)) == 5
    assert len(search.shortest_layers(graph, "cold", "warm", max_moves=4)) == 5
    assert RouteFinder(graph, graph).any_route("cold", "warm", 3) is None
    assert search.shortest_layers(graph, "cold", "warm", max_moves=3) is None


def test_the_familiar_route_avoids_obscure_words():
    lexicon = lexicon_of("cat cag cot cog", common="cat cot cog")
    layers = search.shortest_layers(lexicon.graph, "cat", "cog")
    assert search.commonest_route(lexicon, layers) == ("cat", "cot", "cog")


def test_a_route_of_thousands_of_moves_needs_no_recursion():
    letters = [chr(0x4E00 + n) for n in range(1500)]
    words = [letters[n // 2] + letters[(n + 1) // 2] for n in range(2998)]
    lexicon = lexicon_of(words)
    layers = search.shortest_layers(lexicon.graph, words[0], words[-1])
    assert list(search.all_routes(lexicon.graph, layers)) == [tuple(words)]
    assert search.commonest_route(lexicon, layers) == tuple(words)


def test_a_list_of_every_string_is_refused_as_too_dense():
    every = ["".join(letters) for letters in product("abcdefghijklmnopq", repeat=4)]
    with pytest.raises(Refusal, match="too dense"):
        build_graph(every, 4)
