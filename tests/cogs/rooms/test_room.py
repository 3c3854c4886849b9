"""The solvers' room, which players join by a button."""

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.support.rooms import ROOM, guests


async def finish(member):
    await member.solve("shift")
    await member.review("shift")  # With a sweep under way, the room would ask first.
    return await member.solve("ladder")


async def status(server):
    return await server.moderator.slash("puzzles status")


@pytest.fixture
async def board(server, alice):
    """Alice's, once she is done."""
    await server.configure(solvers_room=True)
    return await finish(alice)


async def test_only_those_who_are_done_and_ask_are_added(server, alice, board):
    hare, cheat = server.member("Hare"), server.member("Cheat")
    assert not any(await guests(server))
    assert "<#" in await alice.click(board, ROOM)

    lock = await hare.solve("shift")
    assert ROOM not in (await hare.solve("ladder", over_par=1)).labels
    assert "Ladder #1" in await hare.click(lock, ROOM)
    struck = await finish(cheat)
    await server.moderator.slash("puzzles void", member=cheat.actor, game="ladder")
    await cheat.click(struck, ROOM)
    await server.restart()
    assert await guests(server) == [{alice.id}]
    await hare.review("ladder")
    await hare.click(await hare.click(lock, ROOM), "Join anyway")
    assert await guests(server) == [{alice.id, hare.id}]

    await server.moderator.slash("puzzles replace", game="ladder")
    assert "Ladder #1" in await hare.click(lock, ROOM)
    await alice.click(await alice.solve("ladder"), ROOM)
    assert (await guests(server))[1:] == [{alice.id}]


async def test_a_hidden_member_is_asked_first(server, alice, board):
    await alice.slash("privacy hide")
    question = await alice.click(board, ROOM)
    assert "your name" in question and not any(await guests(server))
    await alice.click(question, "Join anyway")
    assert await guests(server) == [{alice.id}]


async def test_an_old_button_opens_no_room(server, alice, board):
    await server.configure(solvers_room=False)
    assert "no solvers' room" in await alice.click(board, ROOM)
    await server.configure(solvers_room=True)
    await server.next_day()
    await alice.click(board, ROOM)
    assert not await guests(server)


async def deny(server, **permissions):
    overwrite = Overwrite(server.bot.user.id, 1, 0, discord.Permissions(**permissions).value)
    server.env.backend.set_overwrite(server.channel.id, overwrite)
    await server.env.settle()


async def test_a_missing_permission_is_named(server, alice, board):
    await deny(server, create_private_threads=True)
    assert "Create Private Threads" in await status(server)
    assert "Create Private Threads" in await alice.click(board, ROOM)


@pytest.mark.parametrize("lacking", [True, False])
async def test_it_is_invitable_only_without_manage_threads(
    server, alice, board, monkeypatch, lacking
):
    create, asked = discord.TextChannel.create_thread, []

    async def watched(channel, **options):
        asked.append(options["invitable"])
        return await create(channel, **options)

    monkeypatch.setattr(discord.TextChannel, "create_thread", watched)
    await deny(server, manage_threads=lacking)
    assert ("Manage Threads" in await status(server)) == lacking
    await alice.click(board, ROOM)
    assert await guests(server) == [{alice.id}] and asked == [lacking]


async def test_status_names_an_announcement_channel(server):
    news = server.guild.create_news_channel("news")
    await server.env.settle()
    assert "announcement channel" in await server.configure(channel=news, solvers_room=True)
    assert "announcement channel" in await status(server)


async def test_status_names_a_refusal_until_someone_gets_in(server, alice, board):
    server.env.inject_error("PUT", "/channels/*/thread-members/*", status=403, code=50001)
    assert "50001" in await alice.click(board, ROOM) and "50001" in await status(server)
    await alice.click(board, ROOM)
    assert await guests(server) == [{alice.id}] and "No problems" in await status(server)


async def test_an_archived_room_is_reopened_and_a_deleted_one_is_not(server, alice, board):
    await alice.click(board, ROOM)
    (room,) = await server.bot.get_guild(server.guild.id).active_threads()
    await room.edit(archived=True)
    server.env.inject_error("PUT", "/channels/*/thread-members/*", status=400, code=50083)
    bob = server.member("Bob")
    await bob.click(await finish(bob), ROOM)
    assert await guests(server) == [{alice.id, bob.id}]
    await room.delete()
    assert "has been closed" in await alice.click(board, ROOM)
    assert not await guests(server)
