"""A post is known by the id in its button, and is not lost to a place that refuses it."""

import discord
import pytest

from tests.cogs.play.test_skill import ONE_OVER, PAR
from tests.support.sends import spoil_first_sends
from tests.support.server import HOUR, Seen

pytestmark = pytest.mark.usefixtures("simulated_retries")


@pytest.fixture(autouse=True)
def impatient_players(monkeypatch):
    monkeypatch.setattr("cogs.play.sharing.PATIENCE", 0)


async def share(member, chain=ONE_OVER):
    await member.click(await member.slash("ladder", chain=chain), "Share")
    await member.server.wait(10)


def ids(seen):
    return [each.custom_id for each in seen.buttons]


@pytest.mark.parametrize("hidden", [True, False], ids=["hidden", "namesakes"])
async def test_two_players_who_look_alike_have_two_cards(server, monkeypatch, hidden):
    first, second = server.member("Sam"), server.member("Sam")
    for member in (first, second) if hidden else ():
        await member.slash("privacy hide")
    await share(first)
    before = ids(server.latest("solved"))
    await first.slash("ladder", chain=PAR)
    spoil_first_sends(monkeypatch, arrives=False)
    await share(second)
    improved, other = server.public("solved")
    assert "100 points" in improved and "80 points" in other
    assert ids(improved) == before != ids(other)
    assert str(first.id) not in str(before)


async def test_a_post_is_found_though_discord_drops_invisible_characters(server, monkeypatch):
    send = discord.PartialMessageable.send

    async def trimmed(channel, *, embed, **message):
        embed.description = embed.description.translate({0x200B: None, 0x200C: None})
        embed.title += "!"
        return await send(channel, embed=embed, **message)

    await server.member("Alice").solve("shift")
    monkeypatch.setattr(discord.PartialMessageable, "send", trimmed)
    spoil_first_sends(monkeypatch, arrives=True)
    await server.next_day()
    await server.wait(30)
    assert len(server.public("Recap")) == 1 and len(server.dailies()) == 2


async def test_each_posts_button_does_something_useful(server, alice):
    await alice.solve("shift")
    await alice.slash("race", game="shift")
    await server.next_day()
    await server.wait(HOUR)
    assert "Alice" in await alice.click(server.latest("Recap"), "Leaderboard")
    assert "Shift #2" in await alice.click(server.latest("race"), "Play today's shift")


async def day_with_a_thread(server):
    await server.configure(threads=True)
    await server.next_day()
    await server.wait(1)
    [thread] = server.bot.get_guild(server.guild.id).threads
    return thread


async def test_status_names_a_refused_thread_until_one_opens(server):
    await server.configure(threads=True)
    await server.wait(1)
    server.env.inject_error("POST", "/channels/*/messages/*/threads", status=400, code=160006)
    await server.next_day()
    await server.wait(1)
    assert "thread, with error 160006" in await server.moderator.slash("puzzles status")
    await server.next_day()
    await server.wait(1)
    assert "No problems" in await server.moderator.slash("puzzles status")


@pytest.mark.parametrize(("status", "code"), [(400, 50083), (403, 160005), (404, 10003)])
async def test_a_card_that_the_thread_refuses_goes_in_the_channel(server, alice, status, code):
    thread = await day_with_a_thread(server)
    server.env.inject_error("POST", f"/channels/{thread.id}/messages", status=status, code=code)
    await alice.click(await alice.solve("shift"), "Share")
    await server.wait(1)
    assert len(server.public("Alice solved")) == 1


async def test_a_card_in_an_archived_thread_still_follows_its_finish(server, alice):
    thread = await day_with_a_thread(server)
    await alice.click(await alice.solve("ladder", over_par=1), "Share")
    server.env.inject_error("PATCH", f"/channels/{thread.id}/messages/*", status=400, code=50083)
    await alice.solve("ladder")
    await server.wait(1)
    [card] = [each async for each in thread.history() if each.embeds]
    assert "100 points" in card.embeds[0].description


async def test_a_notice_that_a_channel_refuses_goes_to_the_owner(server):
    backend = server.env.backend
    lobby = server.guild.create_text_channel("lobby")
    backend.edit_guild(server.guild.id, {"system_channel_id": lobby.id})
    await server.env.settle()
    for channel in (server.channel, lobby):
        path = f"/channels/{channel.id}/messages"
        server.env.inject_error("POST", path, status=400, code=200000, times=None)
    await server.next_day()
    await server.wait(1)
    sent = (each for channel in backend.messages.values() for each in channel.values())
    [notice] = (each for each in sent if "can't post" in str(each.embeds))
    assert notice.channel_id not in (lobby.id, server.channel.id)


async def test_a_card_to_forward_holds_nothing_else(server):
    visitor = server.stranger("Vic")
    board = await visitor.solve("shift")
    [button] = (each for each in board.buttons if each.label == "Share")
    result = await visitor.actor.click(board.message, custom_id=button.custom_id)
    advice, card = map(Seen, (result.response, *result.followups))
    assert "Forward it" in advice and "Vic solved" in card and "Forward" not in card
