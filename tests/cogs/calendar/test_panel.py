"""The queue, by the panel's buttons and forms alone."""

from random import Random

from bot.features.calendar import themes
from bot.puzzles.game import Puzzle
from bot.puzzles.shift.search import sweep_words
from tests.support.queueing import enqueue
from tests.support.server import prefilled
from tests.support.themes import CHRISTMAS
from tests.support.words import english_lexicon


def rows(server):
    return server.query("SELECT date, game, start, goal, word, par FROM queued ORDER BY date, game")


async def test_a_theme_is_corrected_rerolled_paged_and_queued_across_restarts(server, monkeypatch):
    monkeypatch.setattr(themes, "Random", lambda: Random(0))
    mod = server.moderator
    form = await mod.click(await mod.open("Calendar"), "Themed week")
    typed = {"Last day": "soon", "Words": "star tree", "Title": "Yule"}
    refused = await mod.fill(form, typed)
    assert "Last day: " in refused
    await server.restart()
    form = await mod.click(refused, "Edit")
    assert prefilled(form).items() >= typed.items()
    preview = await mod.fill(form, {"Last day": "13 Jan", "File": ("w.txt", CHRISTMAS.encode())})
    assert preview.text.count("\nLadder · ") == preview.text.count("\nLock · ") == 7
    before = rows(server)
    await server.restart()
    preview = await mod.choose(preview, "Tuesday 6 January")
    after = rows(server)
    assert "Rerolled Tuesday" in preview and "MISTLETOE" in preview
    assert after[2:] == before[2:] and not set(after[:2]) & set(before)
    for _, game, start, _, word, par in after:
        if word:
            lock = Puzzle(game, start, None, par)
            assert 3 <= len(sweep_words(lock, english_lexicon(len(word)))) <= 8
    seen = {words for (words,) in server.query("SELECT words FROM seen_answers")}
    assert {before[1][4], after[1][4]} <= seen
    preview = await mod.click(preview, "Next")
    assert "Tuesday 13 January" in preview and "Tuesday 6" not in preview
    listed = await mod.click(await mod.click(preview, "Queue"), "Back")
    assert "Tuesday 13 January" in await mod.click(listed, "Next")

    await mod.slash("dictionary block", words=after[1][4])
    home = await mod.slash("puzzles panel")
    assert "8 days are queued" in home and "at risk" in home and after[1][4].upper() not in home
    assert "At risk" in await mod.click(home, "See why")


async def test_nothing_is_replaced_or_removed_that_was_not_named(server):
    mod = server.moderator
    form = await mod.click(await mod.open("Calendar"), "Pick a lock")
    refused = await mod.fill(form, {"The word that opens the lock": "star", "Title": "Stars"})
    assert "Title: " in refused
    preview = await mod.fill(await mod.click(refused, "Edit"), {"Title": None})
    await enqueue(server, "shift", "tomorrow", word="gift")
    again = await mod.click(preview, "Queue")
    assert "has changed" in again and "GIFT" in again
    listed = await mod.click(await mod.click(again, "Queue"), "Back")
    asked = await mod.click(await mod.choose(listed, "Tuesday 6 January"), "Remove: Lock")
    await enqueue(server, "shift", "tomorrow", word="snow")
    listed = await mod.click(asked, "Remove Tuesday 6 January · Lock")
    assert "removed nothing" in listed and "SNOW" in listed
    form = await mod.click(listed, "Pick a ladder")
    preview = await mod.fill(form, {"The first word": "head", "The last word": "tail"})
    listed = await mod.click(await mod.click(preview, "Queue"), "Back")
    asked = await mod.click(await mod.choose(listed, "Tuesday 6 January"), "Remove the day")
    assert "Nothing is queued" in await mod.click(asked, "Remove Tuesday 6 January")
    assert not rows(server)


async def test_a_queued_lock_that_loses_its_sweep_is_remade_on_its_word(server):
    mod, lexicon = server.moderator, english_lexicon(4)
    await enqueue(server, "shift", "tomorrow", word="star")
    ((_, game, start, _, _, par),) = rows(server)
    others = set(sweep_words(Puzzle(game, start, None, par), lexicon)) - {"star"}
    await mod.slash("dictionary block", words=" ".join(others))
    listed = await mod.open("Calendar")
    await server.next_day()
    posted = server.today("shift")
    assert posted["start"] != start and f"{posted['start'].upper()} → STAR" in listed
    sweep = set(sweep_words(Puzzle(game, posted["start"], None, posted["par"]), lexicon))
    assert "star" in sweep and len(sweep - others) >= 3
