"""Changing a member's roles, as a moderator would."""


async def give(server, member, *roles):
    guild = server.bot.get_guild(server.guild.id)
    stored = await guild.fetch_member(member.id)
    await stored.edit(roles=[guild.get_role(role.id) for role in roles])
