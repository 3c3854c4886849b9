"""What a change of dictionary or settings says of the calendar, and what is then posted."""

from tests.support.queueing import enqueue, notices
from tests.support.words import english_graph

TUESDAY, WEDNESDAY = "Tuesday 6 January", "Wednesday 7 January"


async def test_ends_that_a_new_list_lacks_are_not_posted(server):
    mod = server.moderator
    await server.configure(games="ladder")
    await enqueue(server, "ladder", "tuesday", start="xold", end="warm")
    await enqueue(server, "ladder", "wednesday", start="xold", end="ward")
    words = "\n".join(sorted(english_graph(4))).encode()
    preview = await mod.slash("dictionary upload", file=("other.txt", words), name="Other")
    used = await mod.click(preview, index=0)
    assert f"lacks one of its words\n{TUESDAY} (ladder) and {WEDNESDAY} (ladder)" in used
    assert (await mod.slash("queue list")).text.count("At risk") == 2
    await server.next_day()
    assert "XOLD" not in server.dailies()[-1] and "lacks" in notices(server)[0]
    assert f"after all\n{WEDNESDAY} (ladder)" in await mod.slash("dictionary rollback")
    await server.next_day()
    assert "XOLD → WARD" in server.dailies()[-1]


async def test_an_end_from_the_old_list_is_not_forced_on_the_new(server):
    mod = server.moderator
    await enqueue(server, "ladder", "tuesday", start="head", end="tail")
    words = "\n".join(sorted(set(english_graph(4)) - {"tail"})).encode()
    preview = await mod.slash("dictionary upload", file=("other.txt", words), name="Other")
    assert f"lacks one of its words\n{TUESDAY} (ladder)" in await mod.click(preview, index=0)
    assert f"after all\n{TUESDAY} (ladder)" in await mod.slash("dictionary use", name="English")
    assert "lacks one of its words" in await mod.slash("dictionary use", name="Other")
    await server.next_day()
    assert "TAIL" not in server.dailies()[-1]


async def test_edits_tell_of_new_pars_and_of_days_at_risk(server):
    mod = server.moderator
    await enqueue(server, "ladder", "tuesday", start="head", end="tail")
    await enqueue(server, "shift", "wednesday", word="gift")
    assert "Queued" not in await mod.slash("dictionary block", words="zebra")
    assert "HEAD → TAIL · Par 4" in await mod.slash("queue list")
    longer = await mod.slash("dictionary block", words="heil teal")
    assert f"{TUESDAY} (ladder, par 4 → 5)" in longer and WEDNESDAY not in longer
    assert "HEAD → TAIL · Par 5" in await mod.slash("queue list")
    assert f"{TUESDAY} (ladder, par 5 → 4)" in await mod.slash("dictionary add", words="heil teal")
    stale = await mod.slash("queue shift", date="friday", word="snow")
    blocked = await mod.slash("dictionary block", words="gift snow")
    assert f"is blocked\n{WEDNESDAY} (shift)" in blocked
    assert "At risk" in await mod.click(stale, "Queue")


async def test_settings_name_the_days_that_they_touch(server):
    mod = server.moderator
    await enqueue(server, "ladder", "tuesday", start="head", end="tail")
    await enqueue(server, "shift", "wednesday", word="gift")
    assert "Queued" not in await server.configure(share=False)
    for change, back, told in (
        ({"games": "ladder"}, {"games": "both"}, f"turned off\n{WEDNESDAY} (shift)"),
        ({"source": "shared"}, {"source": "own"}, f"shared daily\n{TUESDAY} (ladder) and"),
        ({"timezone": "Paris"}, {"timezone": "UTC"}, f"new time\n{TUESDAY} and {WEDNESDAY}"),
    ):
        reply = await server.configure(**change)
        assert told in reply
        assert "Won't be posted" not in await server.configure(**back)
    paused = await mod.slash("puzzles pause")
    assert f"{TUESDAY} (ladder) and {WEDNESDAY} (shift)" in paused
    assert (await mod.slash("queue list")).text.count("At risk") == 2
    assert "after all" in await mod.slash("puzzles resume")
    assert "6. Januar" in await server.configure(language="de")
    await server.next_day()
    assert "HEAD" not in server.dailies()[-1]


async def test_a_post_says_when_par_needs_unusual_words(server):
    assert "unusual" not in server.dailies()[-1]
    await enqueue(server, "ladder", "tomorrow", start="santa", end="claus")
    await server.next_day()
    assert "Par needs unusual words" in server.dailies()[-1]
