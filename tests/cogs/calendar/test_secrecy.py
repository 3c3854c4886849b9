"""One moderator's queue, as another sees it."""

import pytest

from tests.support.queueing import enqueue
from tests.support.roles import give


@pytest.fixture
async def other(server):
    member, role = server.member("Other"), await server.plain_role("Mods")
    await server.configure(moderator_role=role)
    await give(server, member, role)
    await enqueue(server, "shift", "tomorrow", word="gift")
    await enqueue(server, "ladder", "tomorrow", start="head", end="tail")
    return member


async def games_ranked(server, member):
    await server.next_day()
    await member.solve("ladder")
    await member.solve("shift")
    return [each["game"] for each in server.export()["results"]]


async def test_no_screen_has_an_answer_until_it_is_asked_for(server, other):
    await enqueue(server, "shift", "friday", word="snow")
    await enqueue(server, "shift", "saturday", word="tree")
    replacing = await other.slash("queue shift", date="saturday", word="bell")
    screens = [
        replacing,
        await other.click(replacing, "Queue"),
        await other.slash("queue theme", first="tomorrow", last="tomorrow", words="cat dog pig"),
        await other.slash("queue remove", date="friday"),
        listed := await other.slash("queue list"),
        day := await other.choose(listed, "Tuesday 6 January"),
        asked := await other.click(day, "Show: Lock"),
        day := await other.click(asked, "Back"),
    ]
    for word in ("GIFT", "HEAD", "TAIL", "SNOW", "TREE"):
        assert not [each for each in screens if word in each]
    assert "won't rank" in asked and "→ BELL" in listed
    asked = await other.click(day, "Show: Ladder")
    day = await other.click(asked, "Show ladder of Tuesday 6 January")
    assert "HEAD → TAIL" in day and "GIFT" not in day
    late = await other.click(day, "Show: Lock")
    assert await games_ranked(server, other) == ["shift"]
    assert "no longer queued" in await other.click(late, "Show shift of Tuesday 6 January")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("dictionary block", {"words": "gift"}),
        ("queue ladder", {"date": "tomorrow", "start": "lost", "end": "gift"}),
        ("queue theme", {"first": "tomorrow", "last": "friday", "words": "xold", "title": "Gifts"}),
    ],
)
async def test_a_warning_that_tells_a_locks_word_costs_the_rank(server, other, command, options):
    assert "you won't rank on it" in await other.slash(command, **options)
    await other.slash("dictionary rollback")
    assert await games_ranked(server, other) == ["ladder"]


async def test_the_preview_warns_of_a_word_that_an_open_puzzle_shows(server):
    mod = server.moderator
    assert "give away" in await mod.slash("queue shift", date="tomorrow", word="warm")
    assert "give away" not in await mod.slash("queue shift", date="tomorrow", word="star")
    await enqueue(server, "ladder", "tomorrow", start="head", end="tail", title="Stars")
    assert "give away" in await mod.slash("queue shift", date="friday", word="star")
    await server.next_day()
    assert "open now" in await mod.slash("queue shift", date="friday", word="star")
