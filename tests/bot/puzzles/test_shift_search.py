from collections import defaultdict
from random import Random
from string import ascii_lowercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.puzzles.shift.search import nearest_words
from bot.words.spelling import Spelling
from tests.support.words import bfs_nearest, english_lexicon, lexicon_of, lock_steps

strings = st.text("aäbcd", min_size=3, max_size=3)


@pytest.mark.parametrize("wrap", [True, False])
def test_every_three_letter_string_equals_a_plain_bfs(wrap):
    lexicon = english_lexicon(3)
    ring = {word: {word} for word in lexicon.words.accepted}
    seen, moves = set(), 0
    while ring:
        seen |= ring.keys()
        onward = defaultdict(set)
        for state, words in ring.items():
            assert nearest_words(lexicon, state, wrap) == dict.fromkeys(words, moves)
            for other in lock_steps(state, wrap):
                if other not in seen:
                    onward[other] |= words
        ring, moves = onward, moves + 1
    assert len(seen) == 17_576


@pytest.mark.parametrize("length", [4, 5, 6])
@pytest.mark.parametrize("wrap", [True, False])
def test_longer_strings_equal_a_plain_bfs(length, wrap):
    lexicon, rng = english_lexicon(length), Random(length)
    for _ in range(4):
        start = "".join(rng.choices(ascii_lowercase, k=length))
        expected = bfs_nearest(start, set(lexicon.words.accepted), wrap)
        assert nearest_words(lexicon, start, wrap) == expected


def test_the_farthest_string_from_a_lone_word():
    assert nearest_words(lexicon_of("aaaaaa"), "zzzzzz", wrap=False) == {"aaaaaa": 150}
    assert nearest_words(lexicon_of("aaaaaa"), "nnnnnn", wrap=True, slack=500) == {"aaaaaa": 78}


@given(st.sets(strings, min_size=1), st.sets(strings), st.sets(strings), strings, st.booleans())
def test_edits_and_other_alphabets_equal_a_plain_bfs(words, added, blocked, start, wrap):
    blocked -= added
    lexicon = lexicon_of(words, spelling=Spelling("aäbcd")).edited(added, blocked)
    expected = bfs_nearest(start, (words | added) - blocked, wrap, 2, "aäbcd")
    assert nearest_words(lexicon, start, wrap, slack=2) == expected
