import asyncio
import tracemalloc
import weakref

import pytest

from bot.app import create_bot
from bot.config import Settings
from bot.core.generation import unsaved
from bot.core.lists import word_lists
from bot.core.lists.word_lists import LexiconKey
from bot.puzzles import tables
from bot.puzzles.game import Puzzle
from bot.puzzles.graph import Graph
from bot.puzzles.modes import ARCHIVE
from bot.puzzles.shift.search import nearest_words
from bot.words.edits import Edits
from bot.words.packing import pack, unpack_length
from bot.words.wordlist import WordList
from tests.support.words import english, english_lexicon, lexicon_of


@pytest.fixture
async def runtime(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.core.lists.lexicons.MOST_BYTES", 2**15)
    monkeypatch.setenv("DOUBLETS_WORD_CACHE_MIB", "1")  # No setting, and no harm if left in place.
    runtime = create_bot(Settings(_env_file=None, database=tmp_path / "doublets.db")).runtime
    await runtime.open()
    yield runtime
    await runtime.close()


def test_words_and_their_graph_know_what_they_weigh():
    packed, _ = pack(english()).by_length[5], english_lexicon(3).graph
    tracemalloc.start()
    try:
        words = unpack_length(packed, english().spelling, 5)
        graph = Graph(words.accepted, words.common, words.ends)
        real, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert words.bytes + graph.bytes - words.accepted.bytes == pytest.approx(real, rel=0.15)


def test_the_same_words_share_a_graph_whatever_their_edits_of_other_lengths():
    graph = lexicon_of("cat cot").graph
    assert lexicon_of("cot cat").edited({"dogs"}, {"birds"}).graph is graph
    assert lexicon_of("cot cat").edited({"dog"}).graph is not graph


def test_edits_that_are_no_longer_used_are_let_go_though_their_tables_are_tiny():
    long_word = "x" * (tables.MOST_BYTES // 4)
    lexicons = [lexicon_of("cat cot").edited(set(), {long_word, word}) for word in "abcde"]
    first = weakref.ref(lexicons[0].blocked)
    while lexicons:
        assert nearest_words(lexicons.pop(0), "cbt", True) == {"cat": 1}
    assert first() is None


async def test_the_oldest_lists_make_room_and_come_back_whole(runtime):
    async def puzzle_on(size):
        words = frozenset(f"abc{chr(0x4E00 + n)}" for n in range(size))
        key = await runtime.db.write(
            lambda db: LexiconKey(
                word_lists.store_list(db, pack(WordList(words, words, words))),
                word_lists.store_edits(db, Edits(frozenset({"abcd", "cat"}))),
            )
        )
        return unsaved(1, ARCHIVE, Puzzle("shift", "abcd", None, 1), key)

    lexicons, puzzles = runtime.lexicons, [await puzzle_on(size) for size in range(300, 306)]
    loaded = [await lexicons.lexicon_of(puzzle) for puzzle in puzzles]
    assert [len(each.accepted) for each in loaded] == list(range(301, 307))
    assert lexicons.at_hand(puzzles[-1]) == loaded[-1] and not lexicons.at_hand(puzzles[0])
    one, other = await asyncio.gather(*map(lexicons.lexicon_of, puzzles[:1] * 2))
    assert one == loaded[0] and one.words is other.words
