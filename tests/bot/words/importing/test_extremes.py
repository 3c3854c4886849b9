from random import Random

import pytest

from bot.i18n import ENGLISH, render
from bot.puzzles.shift.dial import MAX_DIAL_LETTERS
from bot.puzzles.shift.search import nearest_words
from bot.puzzles.survey import survey
from bot.puzzles.survey_report import sections
from bot.words.importing import ReadOptions, read_list
from bot.words.spelling import Spelling
from tests.support.words import bfs_nearest, lexicon_of

CHARACTERS = "".join(chr(0x4E00 + n) for n in range(5000))


@pytest.mark.parametrize("for_server", [True, False])
def test_a_line_of_combining_marks_is_skipped_as_too_long(for_server):
    raw = ("cat\ncot\ndog\na" + "\u0316\u0301" * 5000).encode()
    reading = read_list(raw, ReadOptions(for_server=for_server))
    assert reading.words.accepted == {"cat", "cot", "dog"}
    assert [(each.reason, each.count) for each in reading.skipped] == [("too long", 1)]


@pytest.mark.parametrize(
    ("letters", "games"),
    [(MAX_DIAL_LETTERS, ["ladder", "shift"]), (MAX_DIAL_LETTERS + 1, ["ladder"])],
)
def test_past_the_most_letters_a_list_serves_ladder_alone(letters, games):
    rng = Random(0)
    words = {"".join(rng.choices(CHARACTERS[:8], k=3)) for _ in range(60)}
    options = ReadOptions(alphabet=CHARACTERS[:letters])
    found = survey(read_list("\n".join(sorted(words)).encode(), options))
    assert found.games == games
    shown = " ".join(render(line, ENGLISH) for _, lines in sections(found) for line in lines)
    assert ("a dial holds 100 at most" in shown) == ("shift" not in games)
    assert ("This list serves only ladder." in shown) == ("shift" not in games)


@pytest.mark.parametrize("wrap", [True, False])
def test_a_stored_lock_on_a_huge_dial_still_has_its_answers_in_a_small_table(wrap):
    rng, near_the_join = Random(0), CHARACTERS[:6] + CHARACTERS[-2:]
    words = {"".join(rng.choices(near_the_join, k=3)) for _ in range(200)}
    words |= {"".join(rng.choices(CHARACTERS, k=3)) for _ in range(1000)}
    lexicon, start = lexicon_of(words, spelling=Spelling(CHARACTERS)), CHARACTERS[0] * 3
    assert nearest_words(lexicon, start, wrap, 2) == bfs_nearest(start, words, wrap, 2, CHARACTERS)
    assert lexicon.bytes < 2**20


@pytest.mark.parametrize("wrap", [True, False])
@pytest.mark.parametrize("size", [100, 127, 128, 129, 256, 257])
def test_locks_on_an_edited_list_are_right_at_every_size_of_dial(size, wrap):
    rng, dial = Random(size), "".join(chr(0x20000 + n) for n in range(size))
    words, added = ({"".join(rng.choices(dial, k=2)) for _ in range(40)} for _ in range(2))
    blocked = set(sorted(words - added)[::3])
    lexicon = lexicon_of(words, spelling=Spelling(dial)).edited(added, blocked)
    for start in (dial[0] * 2, dial[-1] + dial[size // 2]):
        expected = bfs_nearest(start, words - blocked | added, wrap, 2, dial)
        assert nearest_words(lexicon, start, wrap, 2) == expected
