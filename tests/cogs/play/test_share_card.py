"""The card tells the story of the counted finish, and follows a better one."""

import asyncio
import re

import discord
import pytest

from cogs.framework.screens.screen import GREEN
from tests.cogs.play.test_skill import ONE_OVER, PAR
from tests.support.privacy import delete, my_data
from tests.support.sends import spoil_first_sends
from tests.support.server import HOUR, turns
from tests.support.words import english_graph


@pytest.fixture(autouse=True)
def no_real_waits(monkeypatch):
    """SimCord sits out any timer of a few seconds."""
    monkeypatch.setattr("bot.core.outbox.policy.FIRST_RETRY", 60)
    monkeypatch.setattr("cogs.framework.delivery.sender.SLOW_AFTER", 0.1)


def lines(server):
    """Of the latest card, after its title."""
    return server.latest("solved").text.replace("\u00a0", " ").splitlines()[1:]


async def test_the_card_marks_each_word_and_follows_a_better_finish(server, alice):
    await alice.click(await alice.slash("ladder", chain="cord cork"), "Undo")
    board = await alice.slash("ladder", chain="word wore wire wise wile wale ware")
    await alice.click(board, "Share")
    assert lines(server) == [
        "🪜 Ladder · 44 points",
        "🟩💧🟩🟡🟡🔻🟡🟩🟩🟩",
        "9 moves, 5 over par · 1 slip",
        "🟩 closer · 🟡 sideways · 🔻 away · 💧 dropped",
    ]
    await server.restart(down_for=60)
    await alice.slash("ladder", chain=PAR)
    assert lines(server) == [
        "🪜 Ladder · 100 points",
        "🟩💧💧💧💧💧💧💧💧🟩",
        "🟩🟩",
        "4 moves, at par · 8 slips",
        "🟩 closer · 💧 dropped",
    ]
    assert len(server.public("solved")) == 1

    bob = server.member("Bob")
    await bob.click(await bob.solve("ladder"), "Share")
    assert lines(server) == [
        "🪜 Ladder · 100 points",
        "🟩🟩🟩🟩",
        "⭐ Ace · 4 moves, at par",
        "🟩 closer",
    ]

    cy, graph = server.member("Cy"), english_graph(4)
    for first in ("bold", "gold", "mold"):
        for second in sorted(word for word in graph[first] if word[0] == first[0]):
            await cy.slash("ladder", chain=f"cold {first} {second}")
    await cy.click(await cy.slash("ladder", chain=f"cold {PAR}"), "Share")
    [(slips,)] = server.query("SELECT slips FROM results WHERE user_id = ?", cy.id)
    gap = f"… {slips + 4 - 30} more words …"
    assert lines(server)[1:5] == ["💧" * 10, "💧" * 10, gap, "💧" * 6 + "🟩" * 4]


async def test_a_locks_card_tells_how_near_par_each_word_was(server, alice):
    await alice.click(await alice.slash("shift", word="dog"), "Share")
    assert lines(server) == ["🔐 Shift · 50 points", "🟢 +1", "2 moves, 1 over par"]
    assert server.latest("solved").message.embeds[0].colour.value == GREEN
    await alice.slash("shift", word="cog")
    await alice.slash("shift", word="doh")
    assert lines(server)[1:] == [
        "🟢 +1 → 🔷 +2 → 🎯 Par",
        "1 move, at par · 2 slips",
        "🧹 Full sweep",
    ]
    assert not re.search(r"(?i)\b(dog|cog|doh|dph)\b", server.latest("solved").raw)

    bob, words = server.member("Bob"), [*(f"{letter}at" for letter in "cbrmshfpv"), "dot", "doh"]
    for word in words:
        board = await bob.slash("shift", word=word)
    await bob.click(board, "Share")
    over = [len(list(turns("dph", word))) - 1 for word in words]
    marks = [f"🔷 +{each}" for each in over[:-1]] + ["🎯 Par"]
    assert lines(server)[1] == " → ".join([*marks[:4], "…", *marks[-4:]])


async def test_a_finish_bettered_while_its_card_is_on_the_way_is_followed(
    server, alice, monkeypatch
):
    monkeypatch.setattr("cogs.play.sharing.PATIENCE", 0)
    send, arrived = discord.PartialMessageable.send, []

    async def slow(channel, **message):
        await asyncio.sleep(20)
        arrived.append(message["embed"].description)
        return await send(channel, **message)

    monkeypatch.setattr(discord.PartialMessageable, "send", slow)
    await alice.click(await alice.slash("ladder", chain=ONE_OVER), "Share")
    await alice.slash("ladder", chain=PAR)
    await server.wait(30)
    [first] = arrived
    assert "80 points" in first and "100 points" in server.latest("Alice solved")

    monkeypatch.setattr(discord.PartialMessageable, "send", send)
    spoil_first_sends(monkeypatch, arrives=True)
    bob = server.member("Bob")
    await bob.click(await bob.slash("ladder", chain=ONE_OVER), "Share")
    await bob.slash("ladder", chain=PAR)
    await server.restart(down_for=HOUR)
    [card] = server.public("Bob")
    assert "100" in card and not server.query("SELECT * FROM deliveries")


async def test_an_edit_outlasts_an_outage_but_not_deleting(server, alice, monkeypatch):
    async def unreachable(*_, **__):
        raise ConnectionResetError

    bob = server.member("Bob")
    with monkeypatch.context() as outage:
        outage.setattr(discord.PartialMessage, "edit", unreachable)
        for member in (alice, bob):
            await member.click(await member.slash("ladder", chain=ONE_OVER), "Share")
            await member.slash("ladder", chain=PAR)
        [mine] = (await my_data(bob))["guilds"]
        assert [each["kind"] for each in mine["waiting_deliveries"]] == ["reshare"]
        await delete(bob)
        assert server.mentions_of(bob.id) == {"boards"}
    await server.restart(down_for=HOUR)
    [card] = server.public("Alice solved")
    assert "100 points" in card and "3 slips" in card
