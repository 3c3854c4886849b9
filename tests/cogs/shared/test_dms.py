"""Playing outside servers: in the bot's DM, and wherever a person has installed the app."""

import asyncio
import threading

import discord
import pytest

from bot.core.servers.players import Player
from bot.features.practice import practice
from cogs.framework.commands import registration
from tests.support.server import Installer, ladder_route

ANYWHERE = {"ladder", "shift", "hint", "review", "practice", "define", "stats", "privacy", "help"}
ANYWHERE |= {"leaderboard", "remind"}


@pytest.fixture
async def zoe(new_server, first_puzzles):
    """The shared daily is COLD to WARM and the lock DPH. No server is set up."""
    return new_server.stranger("Zoe")


async def test_plain_messages_play_the_day_and_chat_costs_nothing(zoe, new_server):
    first = await zoe.chat("hi!")
    assert "COLD → WARM" in first and first.labels == ["Play ladder", "Play shift"]
    for chatter in ("how are you today?", "🙂", "cold outside, is it not"):
        assert "cost you nothing" in await zoe.chat(chatter)
    assert "only in a server" in await zoe.chat("solve cold warm")
    assert "Try it like this: hint ladder/shift" in await zoe.chat("hint")
    assert "How to play" in await zoe.chat("help me please")
    greeted = await zoe.chat("hey")
    assert greeted.labels[0] == "Play HEY on Shift #1" and "Was that an answer?" in greeted
    welcomed = await new_server.stranger("Sam").chat("hey")
    assert welcomed.text.startswith("Here are today's") and welcomed.labels == greeted.labels
    assert not new_server.query("SELECT * FROM boards")

    assert "WARD changes 2 letters of CORD" in await zoe.chat("cord ward warm")
    assert "cost you nothing" in await zoe.chat("word of the day, this is not")
    refused = await zoe.chat("cxrd")
    assert "CXRD" in refused and "This is a word" not in refused.labels
    assert "2 CARD" in await zoe.chat("Card")
    assert "Ace" in await zoe.chat("ward → warm")
    assert "Ace" in await zoe.chat("cold cord word ward warm")
    assert "CARD" in await zoe.chat("/ladder")
    assert "Accepted" in await zoe.chat("define warm")

    far = await zoe.chat("zoo")
    assert "over par" in await zoe.click(far, "Play ZOO on Shift #1")
    solved = await zoe.chat("doh")
    assert "at par" in solved and "1 slip" in solved
    assert "Review" in (await zoe.click(await zoe.click(solved, "Review"), "Show review")).title

    await new_server.restart(down_for=24 * 3600)
    assert "Doublets #2" in await zoe.chat("good morning to you")
    assert "has closed" in await zoe.click(greeted, "Play HEY on Shift #1")
    assert not new_server.query("SELECT * FROM members")
    assert not new_server.query("SELECT * FROM guilds WHERE id < 0")


async def test_one_board_follows_a_person_through_every_chat(zoe, new_server):
    friends, elsewhere = zoe.installed(), zoe.installed(in_server=True)
    board = await friends.slash("ladder")
    assert board.private and "CORD" in await friends.type(board, "cord")
    hinted = await elsewhere.slash("hint", game="ladder")
    assert "CORD" in hinted and "💡" in hinted
    done = await elsewhere.slash("ladder", chain="card ward warm")
    assert "85 points" in done

    for place in (elsewhere, friends):
        shared = await place.click(await place.slash("ladder"), "Share")
        assert not shared.private and "Zoe solved" in shared and "CORD" not in shared
    # As Discord sends a press by a friend who hasn't installed the app.
    friend = Installer(new_server, zoe.actor, 4242, owners={"1": "7"})
    assert "85 points" in await friend.click(shared, "Play ladder")
    assert "Zoe solved" in await zoe.click(await zoe.slash("ladder"), "Share")
    assert "85" in await zoe.slash("review", game="ladder")
    assert "Accepted in the shared daily" in await elsewhere.slash("define", word="warm")

    for place in (zoe, friends, elsewhere):
        listed = await place.click(await place.slash("help"), "Commands")
        named = {word[1:] for word in listed.text.split() if word[0] == "/"}
        assert named == ANYWHERE - {"help"}
    assert not new_server.mentions_of(4242) and not new_server.mentions_of("Nickname")

    uninvited = zoe.installed(in_server=True, commands_added=True)
    assert "can invite me" in await uninvited.slash("ladder")


async def test_practice_in_a_dm_takes_plain_answers_and_its_own_turn(zoe, new_server):
    board = await zoe.slash("practice", game="ladder", difficulty="easy", length=3)
    series_id, start, goal = new_server.query(
        "SELECT series_id, start, goal FROM puzzles WHERE mode = 'practice'"
    )[0]
    assert "💡" in await zoe.click(board, "Hint (−15)")
    done = await zoe.chat(" ".join(ladder_route(start, goal)))
    assert "unranked" in done and "Share" not in done.labels
    assert "Type" in (await zoe.click(done, "Another")).labels

    runtime, busy = new_server.bot.runtime, Player(series_id, 1, "Busy")
    release = threading.Event()
    stuck = asyncio.create_task(runtime.workers.in_thread(busy.queue_key, release.wait, 30))
    waiting = asyncio.create_task(practice.fresh(runtime, busy, "ladder", "easy", 3))
    try:
        for other in (2, 3):
            await practice.fresh(runtime, Player(series_id, other, "Other"), "ladder", "easy", 3)
        assert not stuck.done() and not waiting.done()
    finally:
        release.set()
        await asyncio.gather(stuck, waiting)


async def test_commands_are_offered_only_where_they_work(new_server, monkeypatch):
    def places():
        registered = new_server.env.backend.commands[None].values()
        return {c["name"]: (c["contexts"], c["integration_types"]) for c in registered}

    def expected(outside):
        return {name: outside if name in ANYWHERE else ([0], [0]) for name in places()}

    assert places() == expected(([0, 1], [0]))
    monkeypatch.setattr(new_server.bot.application, "_integration_types_config", {"0": {}, "1": {}})
    assert await registration.register(new_server.bot)
    assert places() == expected(([0, 1, 2], [0, 1]))
    intents = new_server.bot.intents
    assert intents == discord.Intents(guilds=True, guild_messages=True, dm_messages=True)
