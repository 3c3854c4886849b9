"""Themed days, and the secrecy of whatever is queued."""

import json
from random import Random

import pytest

from bot.features.calendar import themes
from bot.puzzles.dealing import Dealer
from bot.puzzles.games import GAMES
from tests.support.server import ladder_route
from tests.support.themes import CHRISTMAS

WEEK = {"first": "2026-01-06", "last": "2026-01-12"}


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(themes, "Random", lambda: Random(0))


def waiting(server):
    return server.query(
        "SELECT game, start, coalesce(goal, word) FROM queued WHERE state = 'waiting' "
        "ORDER BY date, game"
    )


async def test_a_themed_week_takes_one_command_and_one_click(server, alice):
    file = ("festive.txt", "\r\n".join([*CHRISTMAS.split(), "mince pie"]).encode("utf-16"))
    preview = await server.moderator.slash(
        "queue theme", **WEEK, file=file, title="*Snow* week @everyone"
    )
    assert preview.private and "these 14 themed" in preview and not waiting(server)
    assert "MISTLETOE" in preview and "SANTA" in preview and "mince pie" in preview
    assert "\\*Snow\\*" in preview.raw and "@everyone" not in preview.raw
    await server.moderator.click(preview, "Queue")
    week = waiting(server)
    featured = [word for *_, word in week]
    assert len(set(featured)) == 14 and set(featured) <= set(CHRISTMAS.lower().split())
    assert "snow" not in [word for game, _, word in week if game == "shift"]

    await server.next_day()
    assert [server.today(game)["start"] for game in GAMES] == [start for _, start, _ in week[:2]]
    assert "Solved" in await alice.slash("shift", word=week[1][2])

    again = await server.moderator.slash(
        "queue theme", first="2026-01-11", last="2026-01-14", words="ghost, pumpkin, mp3"
    )
    assert "The queued ladder stays" in again and "No themed shift" in again
    assert "GHOST" in again and "PUMPKIN" in again and "mp3" in again


async def test_a_bad_theme_is_refused_with_its_cause(server, alice):
    many = " ".join(a + b + "x" for a in "abcdefghijklmno" for b in "abcdefghijklmn")
    for options, cause in (
        ({"last": "2026-01-06", "first": "2026-01-08"}, "is before the first"),
        ({"first": "2026-01-01"}, "in the past"),
        ({"last": "2026-03-01"}, "up to 25 days"),
        ({"words": many}, "up to 200 words"),
        ({"words": "123 !"}, "Give the theme's words"),
        ({"file": ("big.txt", b"star\n" * 20_000)}, "up to 64 KiB"),
        ({"words": "mistletoe reindeer"}, "make no puzzle"),
    ):
        seen = await server.moderator.slash("queue theme", **{**WEEK, "words": "star", **options})
        assert cause in seen and seen.private and "Queue" not in seen.labels
    assert not (await alice.slash("queue theme", **WEEK, words="star")).labels
    assert not server.query("SELECT * FROM queued")


async def test_nothing_queued_reaches_a_player_or_changes_an_answer(server, alice, monkeypatch):
    await alice.solve("ladder")

    async def probe():
        answers = [
            await alice.slash("solve", start="head", end="tail"),
            await alice.slash("define", word="yulf"),
            await alice.slash("archive", game="ladder", number=2),
            await alice.slash("archive", game="shift", number=2),
            await alice.slash("challenge", start="yulf", end="tail"),
            await alice.slash("queue list"),
            await alice.slash("queue remove", date="2026-01-06"),
            await alice.slash("queue ladder", date="2026-01-06", start="head", end="tail"),
        ]
        return [each.text for each in answers] + [
            await alice.actor.autocomplete(server.channel, f"queue {command}", option, "")
            for command, option in (("remove", "date"), ("ladder", "date"), ("theme", "first"))
        ]

    before = await probe()
    for command, options in (
        ("ladder", {"date": "2026-01-06", "start": "head", "end": "tail", "title": "Hush"}),
        ("shift", {"date": "2026-01-06", "word": "holly"}),
        ("ladder", {"date": "2026-01-08", "start": "yulf", "end": "golf"}),
    ):
        preview = await server.moderator.slash(f"queue {command}", **options)
        await server.moderator.click(preview, "Queue")
    assert len(waiting(server)) == 3 and await probe() == before
    public = json.dumps(server.export()) + "".join(each.text for each in server.public())
    assert not any(word in public.lower() for word in ("hush", "holly", "yulf"))

    await alice.slash("challenge", start="head", end="tail")
    assert "HEAD" in server.latest("Challenge")

    orders, generate = [], GAMES["ladder"].generate

    def spied(lexicon, order, rng):
        orders.append(order)
        return generate(lexicon, order, rng)

    monkeypatch.setattr(GAMES["ladder"], "generate", spied)
    monkeypatch.setattr(Dealer, "generate", staticmethod(spied))
    await alice.slash("practice", game="ladder")
    await alice.slash("practice", game="ladder", difficulty="normal")
    await alice.slash("race", game="ladder")
    assert len(orders) >= 3 and all({"head", "holly", "golf"} <= o.reserved for o in orders)
    await server.next_day()
    orders.clear()
    await server.next_day()
    assert orders and all({"yulf", "golf"} <= order.reserved for order in orders)

    # A dictionary with nothing else to give must not refuse because of the queue.
    def only_the_queued(lexicon, order, rng):
        return None if "golf" in order.reserved else generate(lexicon, order, rng)

    monkeypatch.setattr(GAMES["ladder"], "generate", only_the_queued)
    monkeypatch.setattr(Dealer, "generate", staticmethod(only_the_queued))
    assert "practice" in (await server.member("Bob").slash("practice", game="ladder")).title


async def test_a_name_ends_a_themed_ladder_if_familiar_words_lead_to_it(server, alice):
    preview = await server.moderator.slash(
        "queue theme", first="tomorrow", last="tomorrow", words="Santa Claus"
    )
    assert "→ CLAUS" in preview and "no fair ladder leads to them\nSANTA" in preview
    assert "A ladder that you pick" in preview
    await server.moderator.click(preview, "Queue")
    await server.next_day()
    route = ladder_route(server.today("ladder")["start"], "class")
    assert "Solved" in await alice.slash("ladder", chain=" ".join([*route, "claus"]))
