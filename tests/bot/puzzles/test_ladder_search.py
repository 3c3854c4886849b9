from itertools import pairwise, product
from random import Random

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.puzzles.graph import build_graph
from bot.puzzles.ladder import search
from bot.puzzles.lexicon import EditedLexicon
from tests.support.words import english_graph, english_lexicon, lexicon_of, oracle_graph

small_words = st.sets(st.text("abcd", min_size=3, max_size=3), min_size=2, max_size=30)


def assert_matches_networkx(graph, oracle, start, goal, **limits):
    layers = search.shortest_layers(graph, start, goal, **limits)
    if not networkx.has_path(oracle, start, goal):
        assert layers is None
        return
    expected = sorted(map(tuple, networkx.all_shortest_paths(oracle, start, goal)))
    assert layers == [set(words) for words in zip(*expected, strict=True)]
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


@given(small_words, small_words, small_words, small_words, st.randoms())
def test_limits_on_words_spare_only_the_two_ends(words, added, rare, avoid, rng):
    edited, every = EditedLexicon(lexicon_of(words), added, frozenset()), words | added
    ends = rng.choices(sorted(every), k=2)
    oracle = oracle_graph(every - rare - avoid | set(ends))
    assert_matches_networkx(edited.graph, oracle, *ends, only=every - rare, avoid=avoid)


def test_layers_too_wide_to_take_at_once(monkeypatch):
    monkeypatch.setattr(search, "_WORDS_AT_ONCE", 5)
    words = Random(0).sample(["".join(each) for each in product("abcdef", repeat=4)], 600)
    graph, oracle = build_graph(words, 4), oracle_graph(words)
    assert search.distances(graph, words[0]) == networkx.shortest_path_length(oracle, words[0])
    for pair in pairwise(words[:8]):
        assert_matches_networkx(graph, oracle, *pair)


def test_a_move_limit_is_inclusive():
    graph = english_lexicon(4).graph
    assert search.shortest_layers(graph, "cold", "cold", max_moves=0) == [{"cold"}]
    assert search.shortest_layers(graph, "cold", "cord", max_moves=0) is None
    assert len(search.shortest_layers(graph, "cold", "warm", max_moves=4)) == 5
    assert search.shortest_layers(graph, "cold", "warm", max_moves=3) is None


def test_the_commonest_route_avoids_obscure_words():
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
