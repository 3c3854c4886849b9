"""The reminder role."""

import discord


async def test_the_reminder_role_is_opt_in_and_the_only_ping(server, alice):
    assert "no reminders here" in await alice.slash("remind")
    role = await server.plain_role("Puzzlers", mentionable=True)
    await server.configure(reminder_role=role)
    assert "I'll ping you" in await alice.slash("remind")
    assert server.holders(role) == {alice.id}
    await server.member("@everyone").solve("ladder")
    await server.next_day()
    pings = [(seen.title[:11], seen.message.raw_role_mentions) for seen in server.public()]
    assert pings == [("Doublets #1", []), ("Recap of #1", []), ("Doublets #2", [role.id])]
    assert "are off" in await alice.slash("remind")
    assert not server.holders(role)


async def test_a_role_with_power_is_never_handed_out(server, alice):
    powerful = await server.plain_role("Staff", permissions=discord.Permissions(kick_members=True))
    assert "moderating powers" in await server.configure(reminder_role=powerful)
    role = await server.plain_role("Hosts")
    await server.configure(reminder_role=role)
    assert "different roles" in await server.configure(moderator_role=role)
    known = server.bot.get_guild(server.guild.id).get_role(role.id)
    await known.edit(permissions=discord.Permissions(ban_members=True))
    await server.env.settle()
    assert "moderating powers" in await alice.slash("remind") and not server.holders(role)
    assert "moderating powers" in await server.moderator.slash("puzzles status")
