from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import networkx

from bot.core import generation
from bot.core.days import puzzles
from bot.core.days.dictionaries import key_in_use
from bot.core.runtime import Runtime
from bot.core.servers import guilds
from bot.puzzles.dailies import first_choices
from bot.puzzles.game import Order, Puzzle
from bot.puzzles.games import GAMES
from bot.puzzles.ladder.effort import effort
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.modes import DAILY, PRACTICE
from bot.puzzles.recent import Recent, Use
from bot.words.spelling import Spelling
from tests.support.words import english_graph, english_lexicon, lexicon_of

LADDER = GAMES["ladder"]
CORRIDOR = "cold cord card ward warm"


def test_a_full_word_is_avoided_and_a_small_list_passes_the_cap_least():
    lexicon = lexicon_of("aaa baa bba bbb xxx yxx yyx yyy")

    def starts(words, ends=()):
        order = Order("easy", recent=Recent(Counter(ends), Counter(words)))
        return {LADDER.generate(lexicon, order, Random(seed)).start for seed in range(20)}

    assert starts({"baa": 9}, {"aaa": 2}) == {"aaa", "bbb", "xxx", "yyy"}
    assert starts({"baa": 10}) == starts({}, {"aaa": 3}) == {"xxx", "yyy"}
    assert starts({"baa": 11, "yxx": 12}) == {"aaa", "bbb"}


def test_a_hard_daily_takes_the_length_that_keeps_the_band_and_then_the_caps():
    road = "aaaa caaa ccaa ccca bcca bbca bbcb bbbb"
    longer = lexicon_of([f"{word}x" for word in road.split()])

    def lengths(four_letters, **spent):
        lexicons = {4: lexicon_of(four_letters), 5: longer}
        order, found = Order("hard", recent=Recent(words=Counter(spent))), set()
        for rng in map(Random, range(8)):
            choices = first_choices(LADDER, order, None, 1, rng)
            made = (LADDER.generate(lexicons[n], each, rng) for n, each in choices if n in lexicons)
            found.add(len(next(filter(None, made)).start))
        return found

    assert lengths(road) == {4, 5}
    assert lengths(road, ccca=10) == {5}
    assert lengths(road, cccax=10) == {4}
    assert lengths(road.removesuffix("bbbb"), cccax=10) == {5}


def test_related_pairs_are_fair_in_the_servers_own_words():
    order = Order("easy", related=True, ideal=True)
    lexicon = lexicon_of(CORRIDOR)
    assert LADDER.generate(lexicon, order, Random(0)).key == "cold warm"
    for unsuitable in (
        lexicon.edited(frozenset(), frozenset({"card"})),
        lexicon_of(CORRIDOR, common="cold cord ward warm"),
        Lexicon(replace(lexicon.words, spelling=Spelling(language="de"))),
    ):
        assert LADDER.generate(unsuitable, order, Random(0)) is None
    for other in (
        replace(order, difficulty="normal"),
        replace(order, used={"cold warm"}),
        replace(order, recent=Recent(words=Counter(card=10))),
    ):
        assert LADDER.generate(lexicon, other, Random(0)) is None
    rng = Random(0)
    for _ in range(20):
        puzzle = LADDER.generate(english_lexicon(4), replace(order, difficulty="hard"), rng)
        assert puzzle.key in LADDER.related() and puzzle.par in (7, 8, 9)
        for graph in (english_graph(4), english_graph(4, "common")):
            assert networkx.shortest_path_length(graph, puzzle.start, puzzle.goal) == puzzle.par


def test_an_ordinary_ladder_leaves_related_pairs_alone():
    made = (LADDER.generate(lexicon_of(CORRIDOR), Order("easy"), Random(n)) for n in range(30))
    assert {puzzle.key for puzzle in made} == {"cold ward", "cord warm"}


def test_false_trails_take_effort_and_each_difficulty_takes_more():
    road = "aaaa caaa ccaa ccca bcca bbca bbcb bbbb"
    trails = "aaab aabb abab"
    assert effort(lexicon_of(f"{road} {trails}"), "aaaa", "bbbb") > effort(
        lexicon_of(road), "aaaa", "bbbb"
    )
    lexicon, rng, efforts = english_lexicon(4), Random(0), []
    for difficulty in LADDER.bands:
        made = [LADDER.generate(lexicon, Order(difficulty), rng) for _ in range(15)]
        efforts.append([effort(lexicon, puzzle.start, puzzle.goal) for puzzle in made])
    assert all(max(easier) < min(harder) for easier, harder in pairwise(efforts))


async def test_the_bot_counts_recent_and_replaced_dailies_of_the_same_difficulty(
    tmp_path, monkeypatch
):
    runtime, orders = Runtime(tmp_path / "doublets.db", lambda: 0), []
    puzzle = Puzzle("ladder", "cold", "warm", 4)
    monkeypatch.setattr(LADDER, "generate", lambda _, order, rng: orders.append(order) or puzzle)
    await runtime.open()

    def fill(db):
        guilds.ensure(db, 1)
        old = generation.unsaved(1, DAILY, puzzle, key_in_use(runtime, db, 1), "easy")
        puzzles.add(db, replace(old, number=1, spent=["gone"]))
        puzzles.add(db, replace(old, number=2, spent=["last"]))
        puzzles.add(db, replace(old, number=2, replaced=True, spent=["seen"]))
        for number in range(3, 367):
            puzzles.add(db, replace(old, number=number, spent=["many"]))
        puzzles.add(db, replace(old, number=367, difficulty="hard", spent=["hard"]))
        return guilds.get(db, 1)

    try:
        guild = await runtime.db.write(fill)
        made = await generation.make_puzzle(
            runtime, guild.style, DAILY, "ladder", "easy", length=4, number=368
        )
        await generation.make_puzzle(runtime, guild.style, PRACTICE, "ladder", "easy", number=368)
        stored = await runtime.db.read(lambda db: puzzles.recent_uses(db, 1, "ladder", "easy"))
    finally:
        await runtime.close()
    daily, practice = orders
    assert made.spent == LADDER.solve(puzzle, english_lexicon(4), set())
    assert Use("cold", "warm", ["last"]) in stored
    assert daily.recent.words == Counter(last=1, seen=1, many=364)
    assert daily.related and not practice.related and practice.recent == Recent()
