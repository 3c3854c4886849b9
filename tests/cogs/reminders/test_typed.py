"""Asking for reminders in plain messages."""

import pytest

from bot.i18n import catalogues
from bot.puzzles.game import Puzzle
from bot.puzzles.games import GAMES


@pytest.fixture
async def zoe(new_server, first_puzzles):
    return new_server.stranger("Zoe")


def dms_wanted(server):
    return len(server.query("SELECT * FROM daily_dms"))


async def test_remind_goes_the_way_that_was_asked(zoe, new_server):
    said = {"remind off": 0, "remind on": 1, "remind on please": 1, "remind me": 1, "STOP!": 0}
    said |= {"stop": 0, "remind": 1, "remind at noon": 1, "please stop": 0, "Remind": 1}
    said |= {"Stop daily DMs": 0, "remind stop": 0}
    for text, wanted in said.items():
        await zoe.chat(text)
        assert dms_wanted(new_server) == wanted, text


async def test_the_daily_dm_stops_however_that_is_put(zoe, new_server):
    ways = "stop sending me messages|turn off reminders|stop reminding me|remind no|unsubscribe"
    for text in ways.split("|"):
        await zoe.chat("remind on")
        assert "is off" in await zoe.chat(text) and not dms_wanted(new_server), text


async def test_a_ping_goes_the_way_that_was_asked(server, alice):
    role = await server.plain_role("Reminded")
    await server.configure(reminder_role=role)
    for text, holds in (("off", False), ("on", True), ("on", True), ("", False)):
        await alice.click(await alice.chat(f"remind {text}"), "Open")
        assert (alice.id in server.holders(role)) == holds, text


async def test_its_button_is_typed_in_every_language(zoe, new_server):
    for code in ("de", "es", "fr", "pt"):
        await zoe.slash("remind")
        assert dms_wanted(new_server)
        await zoe.chat(catalogues.language(code).singular("Stop daily DMs"))
        assert not dms_wanted(new_server), code


async def test_stop_is_heard_in_a_flood_of_dms(zoe, new_server):
    await zoe.slash("remind")
    for _ in range(31):
        await zoe.actor.send_dm("🙂")
    assert "a lot at once" in zoe.messages()[-1] and dms_wanted(new_server)
    await zoe.actor.send_dm("stop")
    assert not dms_wanted(new_server)


async def test_stop_can_still_be_played_as_the_next_rung(new_server, monkeypatch):
    monkeypatch.setattr(GAMES["ladder"], "generate", lambda *_: Puzzle("ladder", "step", "warm", 9))
    zoe = new_server.stranger("Zoe")
    assert "1 STOP" in await zoe.click(await zoe.chat("stop"), "Play STOP on Ladder #1")
