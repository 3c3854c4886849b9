"""Queued and generated dailies keep a month apart."""

from random import Random

from bot.puzzles.game import Puzzle
from bot.puzzles.games import GAMES
from tests.support import databases
from tests.support import variety as oracle
from tests.support.queueing import enqueue
from tests.support.themes import CHRISTMAS
from tests.support.words import english

RUNGS, WORD = "shares four or more words", "has the same answer"


async def test_a_preview_says_that_it_repeats_a_posted_or_queued_daily(server):
    async def preview(game, date, **words):
        return await server.moderator.slash(f"queue {game}", date=date, **words)

    await server.moderator.slash("puzzles replace", game="shift")
    word = server.answer("shift")
    # While a daily is open, a warning would confirm a guess at it.
    assert WORD not in await preview("shift", "20 Jan", word=word)
    assert RUNGS not in await preview("ladder", "20 Jan", start="cold", end="ward")
    await server.next_day()
    assert WORD in await preview("shift", "tomorrow", word=word)
    assert RUNGS in await preview("ladder", "4 Feb", start="cold", end="ward")
    assert RUNGS not in await preview("ladder", "5 Feb", start="cold", end="ward")
    await enqueue(server, "ladder", "1 Mar", start="cold", end="warm")
    assert RUNGS in await preview("ladder", "20 Feb", start="cold", end="ward")
    assert RUNGS not in await preview("ladder", "1 Mar", start="cold", end="ward")


async def test_generated_and_replaced_dailies_avoid_what_is_queued(server, monkeypatch):
    await enqueue(server, "ladder", "20 Jan", start="head", end="tail")
    await enqueue(server, "shift", "20 Jan", word="gift")
    await enqueue(server, "shift", "20 Mar", word="snow")
    orders = {}
    for game in GAMES.values():

        def spied(lexicon, order, rng, name=game.name, real=game.generate):
            orders[name] = order
            return real(lexicon, order, rng)

        monkeypatch.setattr(game, "generate", spied)
    await server.next_day()
    past, coming = orders["ladder"].neighbours
    assert (past.words[0], past.nearness, past.later) == ("cold", 30, False)
    assert (coming.words[-1], len(coming.words), coming.later) == ("tail", 6, True)
    assert ["gift" in each.words for each in orders["shift"].neighbours if each.later] == [True]
    old = server.today("ladder")["start"]
    await server.moderator.slash("puzzles replace", game="ladder")
    assert [e.words[0] for e in orders["ladder"].neighbours if e.nearness == 31] == [old]


async def test_a_theme_repeats_neither_itself_nor_the_past(server):
    for game in GAMES:  # Those that every test starts with are not fair ones.
        await server.moderator.slash("puzzles replace", game=game)
    words = f"{CHRISTMAS} {server.today('ladder')['end']} {server.answer('shift')}"
    preview = await server.moderator.slash("queue theme", first="6 Jan", last="26 Jan", words=words)
    await server.moderator.click(preview, "Queue")
    for game in GAMES:
        judge = oracle.Judge()
        rows = server.query(
            """SELECT date, start, goal, par FROM puzzles WHERE game = ? AND replaced = 0
            UNION SELECT date, start, goal, par FROM queued WHERE game = ? ORDER BY date""",
            game,
            game,
        )
        for _, *row in rows:
            if game == "shift" or {*row[:2]} <= english().common:
                judge.add(Puzzle(game, *row), "normal")
        assert judge.pars["normal"].total() > 10
        assert not judge.amiss.keys() & {"rungs", "along", "word"}


async def test_a_theme_is_checked_against_what_was_queued_since_its_preview(server, monkeypatch):
    monkeypatch.setattr("bot.features.calendar.themes.Random", lambda: Random(0))
    mod = server.moderator
    preview = await mod.slash("queue theme", first="6 Jan", last="6 Jan", words=CHRISTMAS)
    for game in GAMES:
        ((start, goal, word),) = server.query(
            "SELECT start, goal, word FROM queued WHERE game = ? AND state = 'preview'", game
        )
        words = {"word": word} if word else {"start": start, "end": goal}
        await enqueue(server, game, "20 Jan", **words)
        assert "6 January is too like one" in await mod.click(preview, "Queue")
        preview = await mod.choose(preview, "Tuesday 6 January")
    await mod.click(preview, "Queue")
    assert server.query("SELECT count(*) FROM queued WHERE state = 'waiting'") == [(4,)]


async def test_a_daily_stored_without_its_words_still_counts(server):
    with databases.connect(server.database) as db:
        db.execute("UPDATE puzzles SET spent = ''")
    await server.next_day()
    preview = await server.moderator.slash("queue ladder", date="9 Jan", start="cold", end="ward")
    assert RUNGS in preview
