"""What the outbox does about failures, lateness and crowds."""

import logging
from unittest.mock import Mock

import discord
import pytest

from bot.core.days.subjects import EditDaily
from bot.core.outbox import deliveries, outbox
from cogs.framework.bot_base import BotBase
from tests.support.sends import REWORDED
from tests.support.server import DAY, HOUR

pytestmark = pytest.mark.usefixtures("simulated_retries")

UNKNOWN_CHANNEL = discord.NotFound(Mock(status=404), {"code": 10003})
BAD_REQUEST = discord.HTTPException(Mock(status=400), {"code": 50035})


@pytest.fixture
def failing(monkeypatch):
    """The error with which posts fail, by a part of their title."""
    send, errors = discord.PartialMessageable.send, {}

    async def unreliable(channel, **message):
        for part, error in errors.items():
            if part in message["embed"].title:
                raise error
        return await send(channel, **message)

    monkeypatch.setattr(discord.PartialMessageable, "send", unreliable)
    return errors


def first_words(server):
    return [post.title.split()[0] for post in server.public()[1:]]


@pytest.mark.parametrize("error", [ConnectionResetError(), UNKNOWN_CHANNEL], ids=["net", "shut"])
async def test_the_daily_waits_behind_a_recap_that_may_yet_go(server, alice, failing, error):
    await alice.solve("shift")
    failing["Recap"] = error
    await server.next_day()
    assert first_words(server) == []
    failing.clear()
    await server.wait(600)
    assert first_words(server) == ["Recap", "Doublets"]


@pytest.mark.parametrize("error", [BAD_REQUEST, ZeroDivisionError()], ids=["rejected", "bug"])
async def test_a_recap_that_can_never_go_gives_way(server, alice, failing, error, caplog):
    caplog.set_level(logging.CRITICAL, "cogs.framework.delivery.dispatcher")
    await alice.solve("shift")
    failing["Recap"] = error
    await server.next_day()
    await server.wait(10)
    assert first_words(server) == ["Doublets"]


async def test_a_rejected_daily_is_kept_and_its_fault_has_no_language(server, failing, monkeypatch):
    failing["Doublets #"] = BAD_REQUEST
    await server.next_day()
    monkeypatch.setattr(BotBase, "language", REWORDED)
    assert "¡Discord answered with error 50035." in await server.moderator.slash("puzzles status")
    failing.clear()
    await server.wait(600)
    assert len(server.dailies()) == 2


async def test_a_delivery_of_a_kind_that_no_longer_exists_holds_nothing_up(server):
    await server.stop()
    server.query(
        """INSERT INTO deliveries (guild_id, kind, subject, due_at, first_due_at, failures)
        VALUES (?, 'gone', '{"id":1}', 1, 1, 0)""",
        server.guild.id,
    )
    await server.restart(down_for=21 * HOUR)
    assert len(server.dailies()) == 2 and not server.query("SELECT kind FROM deliveries")


async def test_retries_slow_down_to_one_in_ten_minutes(server, failing):
    failing["Doublets #"] = ConnectionResetError()
    await server.restart(down_for=21 * HOUR)
    await server.wait(1800)
    # After 0, 2, 6, 14, 30, 62, 126, 254, 510, 1,022 and 1,622 seconds.
    [(failures, due_at)] = server.query("SELECT failures, due_at FROM deliveries")
    assert failures == 11
    assert due_at - server.env.now().timestamp() == pytest.approx(2222 - 1800, abs=5)


@pytest.mark.parametrize(("hours", "cards"), [(23, 1), (25, 0)])
async def test_a_card_is_worth_posting_for_a_day(server, alice, failing, monkeypatch, hours, cards):
    monkeypatch.setattr("cogs.play.sharing.PATIENCE", 0)
    failing["solved"] = ConnectionResetError()
    await alice.click(await alice.solve("shift"), "Share")
    failing.clear()
    await server.restart(down_for=hours * HOUR)
    assert len(server.public("solved")) == cards


async def test_a_recap_is_dropped_a_day_after_its_puzzles_closed(server, alice, failing):
    await alice.solve("shift")
    failing["Recap"] = ConnectionResetError()
    await server.next_day()
    failing.clear()
    await server.restart(down_for=DAY + HOUR)
    assert first_words(server) == ["Doublets"]


async def test_a_bulk_change_keeps_to_the_limit_of_servers_at_once(server, monkeypatch):
    servers = [server, await server.another(), await server.another()]
    for each in servers[1:]:
        await each.set_up()
    monkeypatch.setattr("cogs.posting.scheduler.SERVERS_AT_ONCE", 1)
    await server.restart()
    agenda, served = outbox.agenda, []

    async def noted(runtime, guild_id):
        served.append(guild_id)
        return await agenda(runtime, guild_id)

    monkeypatch.setattr(outbox, "agenda", noted)
    with server.as_the_bot():
        await server.bot.runtime.db.write(
            lambda db: [deliveries.enqueue(db, each.guild.id, EditDaily(1), 0) for each in servers]
        )
    await server.env.settle()
    # One look finds the edit, and another finds nothing more.
    assert served == [each.guild.id for each in servers for _ in range(2)]

    served.clear()
    await server.next_day()
    assert served.count(server.guild.id) == 3, "to open the day, to post it, and to find no more"
