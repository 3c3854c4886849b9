import asyncio
import time
import tracemalloc
from weakref import WeakSet

import pytest

from bot.app import create_bot
from bot.config import Settings
from bot.errors import Refusal
from bot.puzzles.game import Puzzle
from bot.puzzles.lexicon import EditedLexicon, Lexicon
from bot.puzzles.modes import ARCHIVE
from bot.puzzles.shift.search import nearest_words
from bot.services.play.generation import unsaved
from bot.storage.tables import word_lists
from bot.storage.tables.word_lists import LexiconKey
from bot.words.edits import Edits
from bot.words.packing import pack, unpack_shelf
from bot.words.wordlist import WordList
from tests.support.words import english, english_lexicon


def clique(size):
    return frozenset(f"abc{chr(0x4E00 + n)}" for n in range(size))


@pytest.fixture
async def runtime(tmp_path, monkeypatch):
    monkeypatch.setenv("DOUBLETS_WORD_CACHE_MIB", "1")
    runtime = create_bot(Settings(_env_file=None, database=tmp_path / "doublets.db")).runtime
    await runtime.open()
    yield runtime
    await runtime.close()


def test_a_lexicon_knows_what_its_tables_weigh():
    shelf = pack(english().of_length(5)).shelves[5]
    nearest_words(english_lexicon(3), "abc", True)  # Loads numpy, which is no part of the weight.
    tracemalloc.start()
    try:
        lexicon = Lexicon(unpack_shelf(shelf, english().spelling), 5)
        edited = EditedLexicon(lexicon, {f"{word}z" for word in clique(300)}, frozenset())
        assert edited.graph and all(nearest_words(edited, "abcde", wrap) for wrap in (True, False))
        real, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert lexicon.bytes + edited.bytes == pytest.approx(real, rel=0.15)


async def test_a_table_built_later_evicts_older_lists(runtime):
    for size in (300, 301, 302):
        words = pack(WordList(*[clique(size)] * 3))
        list_id = await runtime.db.write(lambda db, words=words: word_lists.store_list(db, words))
        lexicon = await runtime.lexicons.lexicon(LexiconKey(list_id), 4)
        assert len(lexicon.graph) == size
        await asyncio.sleep(0)
        assert 2**19 < runtime.lexicons.cached_bytes == lexicon.bytes


async def test_a_server_playing_many_lists_at_once_holds_few_in_memory(runtime, monkeypatch):
    monkeypatch.setattr(runtime.lexicons, "_most_bytes", 0)
    alive, counts = WeakSet(), []

    async def play(size):
        words = pack(WordList(*[clique(size)] * 3))
        list_id = await runtime.db.write(lambda db: word_lists.store_list(db, words))
        puzzle = unsaved(1, ARCHIVE, Puzzle("shift", "abcd", None, 1), LexiconKey(list_id))
        lexicon = await runtime.lexicons.lexicon_of(puzzle)
        alive.add(lexicon)
        counts.append(len(alive))
        await runtime.workers.in_thread(1, time.sleep, 0.02)

    await asyncio.gather(*map(play, range(1, 11)))
    assert max(counts) <= 3


async def test_added_words_obey_the_limit_on_links(runtime):
    lexicons = runtime.lexicons
    await lexicons.check_density(1, lexicons.bundled_id, Edits(clique(1000)))
    with pytest.raises(Refusal, match="With the added words, this list is too dense"):
        await lexicons.check_density(1, lexicons.bundled_id, Edits(clique(5000)))
