"""A role may open a channel that is hidden from the bot, and Discord doesn't say."""

import discord
import pytest

from tests.support.server import DAY


async def hide_a_channel(server, overwrites=None):
    """As Discord sends one: with a single overwrite, whoever else may see it."""
    shut = {server.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    server.guild.create_text_channel("staff", overwrites=shut | (overwrites or {}))
    await server.env.settle()


def role_called(server, name):
    [role] = (each for each in server.bot.get_guild(server.guild.id).roles if each.name == name)
    return role


@pytest.mark.parametrize("purpose", ["reminder", "champion"])
async def test_a_role_that_cant_be_checked_is_refused(server, purpose):
    role = await server.plain_role("Staff")
    await hide_a_channel(server)
    answer = await server.configure(**{f"{purpose}_role": role})
    assert "hidden from me" in answer and answer.labels == [f"Make a {purpose} role"]
    assert f"<@&{role.id}>" not in await server.configure()


async def test_a_reminder_role_already_set_gives_way_to_one_that_the_bot_makes(server, alice):
    role, bob = await server.plain_role("Staff"), server.member("Bob")
    await server.configure(reminder_role=role)
    await bob.slash("remind")
    await hide_a_channel(server)
    assert "hidden from me" in await alice.slash("remind")
    assert "off" in await bob.slash("remind") and not server.holders(role)

    for status in [await server.moderator.slash("puzzles status") for _ in range(2)]:
        assert "hidden from me" in status
        await server.moderator.click(status, "Make a reminder role")
    made = role_called(server, "Doublets reminder")
    assert not made.permissions.value
    await server.restart()
    assert "ping you" in await alice.slash("remind") and server.holders(made) == {alice.id}
    assert "No problems" in await server.moderator.slash("puzzles status")

    await role_called(server, "Doublets reminder").edit(
        permissions=discord.Permissions(manage_guild=True)
    )
    await server.env.settle()
    assert "(Manage Server)" in await bob.slash("remind")


async def test_a_champion_gets_only_a_role_that_is_known_to_be_safe(server, alice):
    role = await server.plain_role("Staff")
    await server.configure(champion_role=role)
    await hide_a_channel(server)
    await alice.solve("shift")
    await server.restart(down_for=27 * DAY)
    assert server.public("season is over") and not server.holders(role)
    status = await server.moderator.slash("puzzles status")
    await server.moderator.click(status, "Make a champion role")
    made = role_called(server, "Doublets champion")
    assert server.holders(made) == {alice.id}
    # It may have been given a hidden lounge, which a role that anyone can take must not open.
    await server.configure(clear="champion_role")
    handle = server.guild.roles["Doublets champion"]
    assert "hidden from me" in await server.configure(reminder_role=handle)


async def test_a_made_role_that_was_put_to_another_use_is_not_brought_back(server, alice):
    offer = await server.configure()
    await server.moderator.click(await server.configure(), "Make a reminder role")
    await server.configure(clear="reminder_role")
    await role_called(server, "Doublets reminder").edit(name="Staff")
    await hide_a_channel(server)
    await server.moderator.click(offer, "Make a reminder role")
    await alice.slash("remind")
    assert not server.holders(role_called(server, "Staff"))
    assert server.holders(role_called(server, "Doublets reminder")) == {alice.id}


@pytest.mark.parametrize("flag", ["view_channel", "send_messages"])
async def test_a_role_that_undoes_another_roles_denial_is_not_offered(server, flag):
    role, muted = await server.plain_role("Regulars"), await server.plain_role("Muted")
    overwrites = {
        role: discord.PermissionOverwrite(**{flag: True}),
        muted: discord.PermissionOverwrite(**{flag: False}),
    }
    server.guild.create_text_channel("chat", overwrites=overwrites)
    await server.env.settle()
    assert "opens no channel" in await server.configure(reminder_role=role)


async def test_making_a_role_takes_manage_roles(server):
    role = await server.plain_role("Helpers")
    await server.configure(moderator_role=role)
    helper = server.member("Helper")
    backend = server.env.backend
    backend.add_member_role(server.guild.id, helper.id, role.id)
    await server.env.settle()
    answer = await helper.click(await helper.slash("puzzles settings"), "Make a reminder role")
    assert "Manage Roles" in answer and "Reminder role: none" in await server.configure()


@pytest.mark.parametrize(
    ("flag", "name"),
    [
        ("manage_guild", "Manage Server"),
        ("moderate_members", "Timeout Members"),
        ("send_tts_messages", "Send Text-to-Speech Messages"),
        ("view_guild_insights", "View Server Insights"),
    ],
)
async def test_permissions_have_the_names_that_the_app_shows(server, flag, name):
    role = await server.plain_role("Staff", permissions=discord.Permissions(**{flag: True}))
    assert f"({name})" in await server.configure(reminder_role=role)
