import discord
from simcord.backend.models import Overwrite


async def guests(server):
    """Who is in each room, oldest room first."""
    await server.wait(1)
    threads = await server.bot.get_guild(server.guild.id).active_threads()
    return [
        set(server.env.backend.get_thread(thread.id).thread_members) - {server.bot.user.id}
        for thread in sorted(threads, key=lambda thread: thread.id)
        if thread.is_private()
    ]


async def test_the_room_admits_those_who_are_done(server, alice, monkeypatch):
    monkeypatch.setattr("bot.services.play.room._GUESTS_AT_A_TIME", 1)
    hare, shy, cheat, early = map(server.member, ("Hare", "Shy", "Cheat", "Early"))
    await shy.slash("privacy hide")
    for member in (alice, early, shy, cheat, hare):
        await member.solve("shift")
        await member.solve("ladder", over_par=member is hare)
    await server.moderator.slash("puzzles void", member=cheat.actor, game="ladder")
    assert "Solvers' room: on" in await server.configure(solvers_room=True)
    assert await guests(server) == [{alice.id, early.id}]
    await hare.click(await hare.slash("review", game="ladder"), index=0)
    await server.restart()
    assert await guests(server) == [{alice.id, early.id, hare.id}]
    await shy.slash("privacy hide", hidden=False)
    assert shy.id in (await guests(server))[0]
    await server.moderator.slash("puzzles unvoid", member=cheat.actor, game="ladder")
    assert cheat.id in (await guests(server))[0]
    await server.moderator.slash("puzzles replace", game="ladder")
    question = await hare.click(await hare.slash("ladder"), "Give up")
    await hare.click(question, "Yes, give up")
    assert (await guests(server))[1:] == [{hare.id}]


async def test_a_missing_permission_and_a_lost_reply_cost_nothing(server, alice, monkeypatch):
    async def deny(**permissions):
        overwrite = Overwrite(server.bot.user.id, 1, 0, discord.Permissions(**permissions).value)
        server.env.backend.set_overwrite(server.channel.id, overwrite)
        await server.env.settle()

    create, asked = discord.TextChannel.create_thread, []

    async def lose_the_reply(channel, **options):
        asked.append(options["invitable"])
        await create(channel, **options)
        raise ConnectionResetError

    monkeypatch.setattr(discord.TextChannel, "create_thread", lose_the_reply)
    await deny(create_private_threads=True)
    await server.configure(solvers_room=True, games="shift")
    assert "Create Private Threads" in await server.moderator.slash("puzzles status")
    await server.next_day()
    await alice.solve("shift")
    assert len(server.dailies()) == 2 and not await guests(server)
    await deny()
    await server.restart()
    assert await guests(server) == [{alice.id}] and asked == [False]
    assert "No problems" in await server.moderator.slash("puzzles status")


async def test_a_room_that_was_archived_is_reopened_for_a_latecomer(server, alice):
    await server.configure(solvers_room=True)
    assert await guests(server) == [set()]
    (room,) = await server.bot.get_guild(server.guild.id).active_threads()
    await room.edit(archived=True)
    path = f"/channels/{room.id}/thread-members/{alice.id}"
    server.env.inject_error("PUT", path, status=400, code=50083)
    await alice.solve("ladder")
    await alice.solve("shift")
    await server.wait(60)
    assert await guests(server) == [{alice.id}]
    assert "No problems" in await server.moderator.slash("puzzles status")
