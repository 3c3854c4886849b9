import networkx

from tests.cogs.posting.test_outages import set_clock_back
from tests.support.queueing import enqueue, notices
from tests.support.server import DAY, HOUR
from tests.support.words import bfs_nearest, english, english_graph


async def test_a_picked_day_is_played_with_an_end_that_the_dictionary_lacks(server, alice):
    mod, graph = server.moderator, english_graph(5).copy()
    assert "santa" not in graph
    near = [word for word in graph if sum(a != b for a, b in zip(word, "santa", strict=True)) == 1]
    graph.add_edges_from(("santa", word) for word in near)
    route = networkx.shortest_path(graph, "party", "santa")
    title = "@everyone **Ho** [ho](https://example.com)"
    preview = await mod.slash(
        "queue ladder", date="tomorrow", start="Party", end="SANTA", title=title
    )
    assert f"Par {len(route) - 1}" in preview
    assert "this puzzle alone: SANTA" in preview
    assert "Every route needs unusual words" in preview
    assert "hard" in preview
    await server.restart()
    assert "for moderators" in await alice.slash("queue list")
    assert "Queued 1 puzzle" in await mod.click(preview, "Queue")
    await enqueue(server, "shift", "tuesday", word="gift")
    stale = await mod.slash("queue shift", date="6 Jan", word="snow")
    assert "This will replace" in stale
    alice.be_shown("queue")
    assert await alice.actor.autocomplete(server.channel, "queue remove", "date", "") == []
    offered = await mod.actor.autocomplete(server.channel, "queue remove", "date", "")
    assert [each["value"] for each in offered] == ["2026-01-06"]
    offered = await alice.actor.autocomplete(server.channel, "queue shift", "date", "")
    assert offered[0] == {"name": "Tuesday 6 January · 2026-01-06", "value": "2026-01-06"}

    await server.next_day()
    post = server.dailies()[-1]
    assert "PARTY → SANTA" in post
    assert title in post
    assert "@everyone" not in post.raw
    assert "GIFT" not in post
    assert "gift" in bfs_nearest(server.today("shift")["start"], english().accepted)
    assert "already made" in await mod.click(stale, "Queue")
    assert "Nothing is queued" in await mod.slash("queue list")
    assert "SANTA is accepted" not in await mod.slash("dictionary check", word="santa")

    bob, board = server.member("Bob"), await alice.slash("ladder", chain=" ".join(route))
    assert server.query("SELECT moves FROM results") == [(len(route) - 1,)], board
    await bob.slash("ladder", chain=" ".join(route[:2]))
    assert "cost you nothing" in await bob.slash("hint", game="ladder")
    review = await bob.review("ladder")
    assert "SANTA" in review
    await server.next_day()
    assert "SANTA" in server.public()[-2]
    assert "Ho" not in server.dailies()[-1]
    assert server.query("SELECT edits_id FROM puzzles WHERE number = 3") == [(None,), (None,)]
    copy = await bob.slash("archive", game="ladder", number=2)
    assert "at par" in (await bob.type(copy, " ".join(route))).text.lower()
    assert server.query("SELECT * FROM queued WHERE state != 'preview'") == []


async def test_bad_input_names_its_cause_and_changes_nothing(server, alice, monkeypatch):
    mod, good = server.moderator, {"date": "friday", "start": "head", "end": "tail"}
    await mod.slash("dictionary block", words="mild")
    for change, cause in [
        ({"date": "2026-01-04"}, "in the past"),
        ({"date": "2 Jan"}, "in the past"),
        ({"date": "today"}, "already made"),
        ({"date": "2026-12-25"}, "180 days ahead"),
        ({"date": "3/4"}, "day from the month"),
        ({"end": "tails"}, "same length"),
        ({"end": "head"}, "same word"),
        ({"end": "qqqq"}, "no ladder reaches it"),
        ({"end": "mild"}, "blocked"),
        ({"end": min(each for each in english().offensive if len(each) == 4)}, "offensive"),
        ({"end": "ta il"}, "letters only"),
        ({"start": "at", "end": "on"}, "3 to 7 letters"),
        ({"title": "x" * 61}, "up to 60 characters"),
    ]:
        assert cause in await mod.slash("queue ladder", **good | change)
    shift = {"date": "friday", "word": "star"}
    assert "give the answer away" in await mod.slash("queue shift", **shift, title="Stars!")
    assert "for moderators" in await alice.slash("queue ladder", **good)
    assert "for moderators" in await alice.slash("queue remove", date="friday")
    assert "No such puzzle" in await mod.slash("queue remove", date="friday")
    assert "Cancelled" in await mod.click(await mod.slash("queue ladder", **good), "Cancel")
    assert server.query("SELECT * FROM queued") == []

    await enqueue(server, "shift", **shift)
    spoiler = await mod.slash("queue ladder", **good | {"end": "star"})
    assert "give away the lock's word for Friday 9 January" in spoiler
    await mod.click(spoiler, "Queue")
    monkeypatch.setattr("bot.features.calendar.queue.MOST_QUEUED", 2)
    assert "up to 2 puzzles" in await mod.slash("queue ladder", **good | {"date": "saturday"})
    assert "HEAD → STAR" in (await enqueue(server, "ladder", **good)).text.split("replaced")[1]
    first = await mod.slash("queue list")
    assert "HEAD → TAIL" in first
    assert "→ STAR" in first
    assert "→ STAR" in await mod.slash("queue remove", date="9 Jan", game="shift")
    assert server.query("SELECT goal FROM queued") == [("tail",)]
    await server.configure(games="ladder")
    assert "doesn't post the shift" in await mod.slash("queue shift", **shift)


async def test_hints_and_the_recap_join_two_ends_that_are_no_words(server, alice):
    await enqueue(server, "ladder", "tomorrow", start="xold", end="warx")
    await server.next_day()
    assert "Change the 1st letter of XOLD" in await alice.slash("hint", game="ladder")
    assert "at par" in await alice.slash("ladder", chain="wold word ward")
    await server.next_day()
    assert "[WARX]" in server.latest("Recap of #2")


async def test_nothing_queued_is_lost_silently(server):
    mod, ends = server.moderator, {"start": "head", "end": "tail"}
    await enqueue(server, "shift", "tuesday", word="gift")
    await enqueue(server, "ladder", "tuesday", start="milk", end="wine", title="Secret")
    for day in ("wednesday", "thursday", "friday", "saturday"):
        await enqueue(server, "ladder", day, **ends, title=day)
    await mod.slash("dictionary block", words="wine")
    await server.configure(games="ladder")
    await server.next_day()
    assert server.today("ladder")["end"] != "wine"
    (notice,) = notices(server)
    assert "now blocked" in notice
    assert "turned off" in notice
    assert not any(word in notice.text.lower() for word in ("milk", "wine", "gift", "secret"))

    await server.restart(down_for=3 * DAY)
    assert "friday" in server.dailies()[-1]
    assert notices(server)[1].text.count("No puzzles were posted on that date") == 2
    assert (await mod.slash("queue list")).text.count("Not used") == 4
    await mod.slash("puzzles replace", game="ladder")
    assert "friday" not in server.dailies()[-1]
    assert server.query("SELECT owner_id FROM puzzles ORDER BY id DESC")[0] == (None,)

    # Saturday is made but can't be posted, and a pause discards it.
    await server.configure(timezone="UTC+2")
    elsewhere = server.guild.create_text_channel("new")
    await server.bot.get_channel(server.channel.id).delete()
    mod.channel = server.simulation.channel = elsewhere
    await server.next_day()
    assert "saturday" not in await mod.slash("queue list")
    await mod.slash("puzzles pause")
    await server.wait(700)
    assert "saturday" in await mod.slash("queue list")
    await server.set_up()
    assert "saturday" in server.dailies()[-1]
    assert len(notices(server)) == 2


async def test_a_lock_outlasts_a_leap_of_the_clock_and_a_nearer_word(server, monkeypatch):
    await enqueue(server, "shift", "wednesday", word="gift")
    ((start,),) = server.query("SELECT start FROM queued")
    await server.moderator.slash("dictionary add", words=start)
    await server.restart(down_for=365 * DAY)
    set_clock_back(server, monkeypatch, 365 * DAY)
    await server.wait(HOUR + 1)
    assert "Not used" not in await server.moderator.slash("queue list")
    await server.wait(DAY)
    await server.wait(DAY)
    assert "Wednesday 7 January" in server.dailies()[-1].title
    assert "gift" in bfs_nearest(server.today("shift")["start"], {*english().accepted, start})


async def test_a_weekday_is_the_next_one_that_can_be_queued(server):
    await server.restart(down_for=5 * DAY)
    for typed, day in (("saturday", 17), ("übermorgen", 12), ("next friday", 16)):
        preview = await server.moderator.slash("queue shift", date=typed, word="cat")
        assert f"{day} January" in preview, typed
