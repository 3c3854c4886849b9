from dataclasses import replace

import pytest

from bot.core.results.names import Unnamed
from bot.features.tournaments.posts import Place, Standing
from bot.features.tournaments.tables import TeamRow
from bot.features.tournaments.tournaments import Tournament
from bot.i18n import ENGLISH
from cogs.framework.limits.obstacles import UPLOADS_LIMITED
from cogs.tournaments import posts
from tests.cogs.tournaments.support import end
from tests.support.server import DAY

pytestmark = pytest.mark.usefixtures("simulated_retries")


async def create(server, name, first, last):
    dates = {"first": f"2026-01-{first:02}", "last": f"2026-01-{last:02}"}
    await server.moderator.slash("tournament create", name=name, **dates)


def titles(server):
    return [post.title.partition(" · ")[0] for post in server.public()]


async def test_each_post_comes_once_and_in_order_through_an_outage(server, alice):
    bob = server.member("Bob")
    await create(server, "Cup", 6, 7)
    await create(server, "Lost", 9, 9)
    await server.next_day()
    await alice.solve("ladder")
    await bob.solve("ladder")
    await server.next_day()
    await server.restart()
    assert "🏆 Cup · day 1 of 2\n 1 Alice · 100 · 1 ace\n 1 Bob" in server.latest("Recap")
    await alice.solve("shift")
    await bob.solve("shift")
    await server.next_day()
    finale = server.latest("Cup is over")
    assert "Winners\nAlice and Bob · 200 points" in finale
    assert "Place 1: Bob, 200 points." in finale.message.attachments[0].description
    await server.restart(down_for=2 * DAY)
    assert titles(server) == [
        *("Doublets #1", "🏆 Cup has begun", "Doublets #2", "Recap of #2", "Doublets #3"),
        *("Recap of #3", "🏆 Cup is over", "Doublets #4", "Doublets #5"),
    ]


async def test_ending_early_cancelling_and_pausing(server, alice):
    await create(server, "Never", 8, 9)
    await end(server)
    await create(server, "Short", 5, 9)
    await alice.solve("ladder")
    await end(server)
    finale = server.latest("Short is over")
    assert "ended it early" in finale and "Alice · 100 points" in finale
    assert not any(word in finale.text.lower().split() for word in server.answer("ladder").split())
    await create(server, "Paused", 6, 7)
    await server.next_day()
    assert "Short" not in server.latest("Recap")
    await alice.solve("shift")
    await server.moderator.slash("puzzles pause")
    await server.restart(down_for=3 * DAY)
    await server.moderator.slash("puzzles resume")
    assert "Winner\nAlice · 100 points" in server.latest("Paused is over")
    assert [title for title in titles(server) if "🏆" in title] == [
        *("🏆 Short has begun", "🏆 Short is over", "🏆 Paused has begun", "🏆 Paused is over")
    ]


async def test_a_finale_whose_picture_is_refused_comes_once_in_words(server, alice):
    await alice.solve("ladder")
    await create(server, "Cup", 5, 9)
    path = f"/channels/{server.channel.id}/messages"
    server.env.inject_error("POST", path, status=403, code=UPLOADS_LIMITED)
    await end(server)
    await server.restart()
    (finale,) = server.public("Cup is over")
    assert "Alice · 100 points" in finale and not finale.message.attachments


def standing(*names):
    places = [Place(rank, name, 99_999 - rank, 999) for rank, name in enumerate(names, 1)]
    teams = [TeamRow(rank, rank, "*" * 100, 999_999, 9999) for rank in range(1, 9)]
    tournament = Tournament(1, 1, "*" * 60, "2026-01-05", "2026-01-09")
    return Standing(tournament, 5000, places, teams, more_winners=False)


def test_a_name_that_the_font_lacks_is_left_to_the_words():
    zoe, *others = (
        posts.finale(standing(name, Unnamed.HIDDEN), ENGLISH)
        for name in ("Zoë 🎄", "山田", "Al 山田")
    )
    assert zoe.sketch[1]() != others[0].sketch[1]() == others[1].sketch[1]()
    words = others[1].card.render(ENGLISH).description
    assert "Al 山田" in words and "A hidden player" in words


@pytest.mark.parametrize(("count", "step"), [(4, "4 players"), (10, "More than 10 players")])
def test_a_crowd_of_winners_shares_one_step(count, step):
    places = [Place(1, f"P{number}", 400, 4) for number in range(count)]
    found = replace(standing(), places=places, more_winners=count == 10)
    _, draw, described = posts.finale(found, ENGLISH).sketch
    assert draw().startswith(b"\x89PNG")
    assert f"Place 1: {step}, 400 points. Team" in described.render(ENGLISH)


def test_the_longest_names_fit_discords_limits():
    longest = standing(*["*" * 32] * 10)
    screen = posts.finale(longest, ENGLISH, text_only=True)
    assert not screen.sketch and len(screen.card.render(ENGLISH).description) <= 4096
    fields = [[part.render(ENGLISH) for part in each] for each in _fields(longest)]
    assert all(len(heading) <= 256 and len(text) <= 1024 for heading, text in fields)
    # What an embed holds beside the longest description and title.
    assert sum(len(part) for each in fields for part in each) <= 6000 - 4096 - 256


def _fields(found):
    return posts.recap_fields(found, "2026-01-06")
