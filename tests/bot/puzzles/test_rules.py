import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.i18n import ENGLISH
from bot.puzzles.game import MAX_MOVES, Puzzle, Status
from bot.puzzles.games import GAMES
from bot.puzzles.scoring import Streak, points, shared_ranks, streak
from bot.puzzles.shift.dial import NO_WRAP
from tests.support.words import english_graph, english_lexicon, lexicon_of

LADDER = Puzzle("ladder", "cold", "warm", 4)
PAR_ROUTE = ("cold", "cord", "card", "ward", "warm")
LOCK = Puzzle("shift", "zat", None, 2)
LOCK_WORDS = lexicon_of("bat cat yet")


def climb(text, route=("cold",)):
    return GAMES["ladder"].read(LADDER, english_lexicon(4), route, text)


@pytest.mark.parametrize(
    "text",
    [
        "COLD Cord card WARD warm",
        "cord,card, ward",
        "cold -> cord->card > ward → warm",
        "cold-cord-card-ward",
        "1. cord\n2) card\n3: ward\r\n4. warm",
        "||`cord` `card` `ward`||",
        "```\ncord\ncard\nward\n```",
        "cord card ward warm worm",
    ],
)
def test_chains_are_read_as_people_type_them(text):
    assert climb(text).route == PAR_ROUTE


@pytest.mark.parametrize(
    ("route", "text", "expected"),
    [
        ("cold cord", "card", "cold cord card"),
        ("cold cord", "cord card", "cold cord card"),
        ("cold bold", "cold cord", "cold cord"),
        ("cold bold bolt", "cord card ward", "cold cord card ward warm"),
        ("cold bold bolt", "cord cxrd ward", "cold cord"),
        ("cold bold bolt", "cord", "cold bold bolt"),
        ("cold bold bolt", "cold cxld", "cold bold bolt"),
        ("cold bold bolt", "Cold.", "cold bold bolt"),
        ("cold bold bolt", "cold cold", "cold bold bolt"),
        ("cold bold bolt", "cold bold", "cold bold bolt"),
        ("cold bold bolt", "cold bold bxld", "cold bold bolt"),
        ("cold cord card ward warm", "cold", "cold cord card ward warm"),
        ("cold cord card ward warm", "bold", "cold bold"),
    ],
)
def test_where_a_chain_continues_from(route, text, expected):
    assert climb(text, tuple(route.split())).route == tuple(expected.split())


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("cord cxrd ward", "CXRD is not a word"),
        ("cord ward", "WARD changes 2 letters of CORD"),
        ("cord cards", "CARDS has 5 letters"),
        ("cord cold", "COLD is already on your ladder"),
        ("cord cord", "CORD is already on your ladder"),
    ],
)
def test_the_first_bad_step_is_named_and_good_ones_stay(text, why):
    turn = climb(text)
    assert turn.route == ("cold", "cord")
    assert turn.problem.render(ENGLISH).startswith(f"Step 2: {why}")


# The default alphabet, but Hypothesis takes seconds to work that out from the UTF-8 codec.
any_text = st.text(st.characters(exclude_categories=["Cs"]), max_size=6)


@given(st.lists(any_text | st.sampled_from(["cord", "card", "word", "ward", "cold"])))
def test_whatever_is_typed_the_board_holds_a_valid_chain(messages):
    route = ("cold",)
    for message in messages:
        route = climb(message, route).route
        assert route[0] == "cold" and len(set(route)) == len(route)
        assert all(map(english_graph(4).has_edge, route, route[1:]))


@given(st.randoms(use_true_random=True), st.sampled_from([" ", ", ", "\n", "->", " → "]))
def test_any_walk_is_accepted_up_to_the_move_limit(rng, separator):
    graph, walk = english_graph(4), ["cold"]
    while len(walk) <= 120 and (options := set(graph[walk[-1]]) - {*walk, *graph["warm"]}):
        walk.append(rng.choice(sorted(options)))
    turn = climb(separator.join(walk).upper())
    assert turn.route == tuple(walk[:MAX_MOVES])
    assert (turn.problem is None) == (len(walk) <= MAX_MOVES)


@pytest.mark.parametrize(
    ("text", "moves"), [("BAT", 2), ("zat -> cat", 3), ("aat bat", 2), ("zat zau aau bau bat", 4)]
)
def test_a_word_costs_its_distance_and_a_chain_its_length(text, moves):
    turn = GAMES["shift"].read(LOCK, LOCK_WORDS, ("zat", "zzz"), text)
    assert GAMES["shift"].status(LOCK, LOCK_WORDS, turn.route) == Status(moves, True)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("aat cat", "Step 2: CAT is 2 moves from AAT"),
        ("aat", "AAT is not a word"),
        ("bats", "BATS has 4 letters"),
        ("bät", "isn't on the dials"),
    ],
)
def test_a_bad_lock_answer_leaves_the_dials_alone(text, why):
    turn = GAMES["shift"].read(LOCK, LOCK_WORDS, ("zat", "zbt"), text)
    assert why in turn.problem.render(ENGLISH) and turn.route == ("zat", "zbt")


def test_looking_around_is_free_and_the_dial_stops_without_wrap():
    shift, route = GAMES["shift"], ("zat",)
    for move in ["1+a", "1+b", "1-c", "1-b", "0+z", "0+a"]:
        route = shift.move(LOCK, LOCK_WORDS, route, move).route
    assert shift.status(LOCK, LOCK_WORDS, route) == Status(2, True)
    stiff = Puzzle("shift", "zat", None, 5, (NO_WRAP,))
    assert shift.move(stiff, LOCK_WORDS, ("zat",), "0+z").route == ("zat",)
    assert shift.status(stiff, LOCK_WORDS, ("zat", "bat")).moves == 24


@given(st.integers(1, 30), st.integers(0, 70), st.integers(0, 10))
def test_points_fall_with_moves_and_hints_but_stay_between_10_and_100(par, over, hints):
    score = points(par, par + over, hints)
    assert 10 <= score <= 100
    assert (score == 100) == (over == hints == 0)
    assert points(par, par + over + 1, hints) <= score >= points(par, par + over, hints + 1)


def test_scoring_examples():
    assert [points(4, 6, 0), points(4, 4, 2), points(3, 40, 0)] == [66, 70, 10]
    assert shared_ranks([100, 100, 80, 80, 10]) == [1, 1, 3, 3, 5]
    assert streak({1, 2, 3, 5, 7}, excused={6, 8}, latest=8) == Streak(current=2, best=3)
    assert streak(set(), excused=set(), latest=4) == Streak(0, 0)
