from itertools import pairwise, product
from random import Random

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.puzzles.ladder import search
from bot.puzzles.ladder.reach import Reach
from tests.support.words import english_graph, english_lexicon, lexicon_of, oracle_graph

# Letters of one, two and four bytes, and one whose last byte is zero.
small_words = st.sets(st.text("aéĀ𐌰", min_size=3, max_size=3), min_size=2, max_size=30)


def assert_matches_networkx(graph, oracle, start, goal, **limits):
    routes = search.shortest_routes(graph, start, goal, **limits)
    if not networkx.has_path(oracle, start, goal):
        assert routes is None
        return
    expected = sorted(map(tuple, networkx.all_shortest_paths(oracle, start, goal)))
    assert list(routes) == expected and routes.commonest() in expected
    assert (routes.moves, routes.count()) == (len(expected[0]) - 1, len(expected))
    assert routes.words == set().union(*expected)


def assert_distances_match(graph, oracle, centre):
    left, expected = search.distances(graph, centre), networkx.shortest_path_length(oracle, centre)
    assert {word: left(word) for word in oracle} == dict.fromkeys(oracle, -1) | expected
    assert graph.neighbours(centre) == sorted(oracle[centre])


@pytest.mark.parametrize("length", [3, 4, 5, 6])
def test_routes_equal_networkx_on_the_bundled_dictionary(length):
    lexicon, rng = english_lexicon(length), Random(length)
    for _ in range(60):
        pair = rng.choices(lexicon.words.common, k=2)
        assert_matches_networkx(lexicon.graph, english_graph(length), *pair)
    assert_distances_match(lexicon.graph, english_graph(length), pair[0])


@given(small_words, small_words, small_words, st.randoms())
def test_edits_search_like_the_list_they_describe(words, added, blocked, rng):
    blocked -= added
    edited = lexicon_of(words).edited(added, blocked)
    result = sorted((words | added) - blocked)
    assert list(edited.accepted) == result == sorted(filter(edited.accepts, words | added))
    assert_matches_networkx(edited.graph, oracle_graph(result), *rng.choices(result, k=2))
    assert_distances_match(edited.graph, oracle_graph(result), rng.choice(result))


@given(small_words, small_words, small_words, small_words, st.booleans(), st.randoms())
def test_limits_on_words_spare_only_the_two_ends(words, added, rare, avoid, common, rng):
    edited, every = lexicon_of(words, " ".join(words - rare)).edited(added), words | added
    ends = rng.choices(sorted(every), k=2)
    oracle = oracle_graph((words - rare if common else every) - avoid | set(ends))
    assert_matches_networkx(edited.graph, oracle, *ends, common=common, avoid=avoid)


@given(small_words, small_words, small_words, st.randoms())
def test_a_start_reaches_the_words_that_common_ones_lead_to_at_par(common, more, rare, rng):
    common |= more
    graph, start = lexicon_of(common | rare, " ".join(common)).graph, rng.choice(sorted(common))
    pars, oracle = (
        networkx.shortest_path_length(oracle_graph(common | rare), start),
        oracle_graph(common),
    )
    fair = networkx.shortest_path_length(oracle, start).items() & pars.items()
    reach = Reach(graph, graph.words.index(start), 99)
    assert {(graph.words[n], par) for par, at in enumerate(reach.at) for n in at} == fair
    for par in range(2, len(reach.at)):
        for number, plain in zip(reach.at[par], reach.plain(par), strict=True):
            goal = graph.words[number]
            expected = sorted(map(tuple, networkx.all_shortest_paths(oracle, start, goal)))
            assert list(reach.routes(number, par)) == expected
            assert plain == (len(expected) == 1 or sum(map(str.__ne__, start, goal)) == par)


def test_a_dense_list():
    words = Random(0).sample(["".join(each) for each in product("abcdef", repeat=4)], 600)
    graph, oracle = lexicon_of(words).graph, oracle_graph(words)
    assert_distances_match(graph, oracle, words[0])
    for pair in pairwise(words[:8]):
        assert_matches_networkx(graph, oracle, *pair)


@pytest.mark.parametrize("first", [0x100, 0x4E00, 0x20000])
def test_an_edited_list_in_hundreds_of_letters(first):
    rng, letters = Random(first), [chr(first + n) for n in range(600)]
    # Those 256 apart have the same low byte.
    usual = [*letters[::256], "a", "b"]

    def some(count):
        return {
            "".join(rng.choices(usual, k=2) + rng.choices(letters, k=1))[::way]
            for way in (1, -1)
            for _ in range(count)
        }

    words, added = some(250), some(20) | set(map("".join, product(usual, repeat=3)))
    blocked = set(rng.sample(sorted(words - added), 50))
    graph, result = lexicon_of(words).edited(added, blocked).graph, sorted(words - blocked | added)
    oracle = oracle_graph(result)
    assert len(set("".join(result))) > 256
    assert_distances_match(graph, oracle, result[0])
    for pair in pairwise(rng.sample(result, 10)):
        assert_matches_networkx(graph, oracle, *pair)


def test_a_list_of_every_string_is_searched_like_any_other():
    graph = lexicon_of(map("".join, product("abcdefghijklmnopq", repeat=4))).graph
    routes = search.shortest_routes(graph, "aaaa", "qpon")
    assert (routes.moves, routes.count()) == (4, 24)
    assert search.distances(graph, "abcd")("abqq") == 2


def test_a_move_limit_is_inclusive():
    graph = english_lexicon(4).graph
    assert list(search.shortest_routes(graph, "cold", "cold", max_moves=0)) == [("cold",)]
    assert search.shortest_routes(graph, "cold", "cord", max_moves=0) is None
    assert search.shortest_routes(graph, "cold", "warm", max_moves=4).moves == 4
    assert search.shortest_routes(graph, "cold", "warm", max_moves=3) is None


def test_the_commonest_route_avoids_obscure_words():
    lexicon = lexicon_of("cat cag cot cog", common="cat cot cog")
    assert search.shortest_routes(lexicon.graph, "cat", "cog").commonest() == ("cat", "cot", "cog")


def test_a_route_of_thousands_of_moves_needs_no_recursion():
    letters = [chr(0x4E00 + n) for n in range(1500)]
    words = [letters[n // 2] + letters[(n + 1) // 2] for n in range(2998)]
    routes = search.shortest_routes(lexicon_of(words).graph, words[0], words[-1], max_moves=None)
    assert list(routes) == [tuple(words)] == [routes.commonest()]
