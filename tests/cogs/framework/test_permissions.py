import discord
import pytest


async def test_every_power_keeps_a_role_from_being_handed_out(server):
    for power in ("pin_messages", "bypass_slowmode", "priority_speaker", "create_expressions"):
        role = await server.plain_role(power, permissions=discord.Permissions(**{power: True}))
        answer = await server.configure(reminder_role=role)
        assert f"moderating powers ({power.replace('_', ' ').title()})" in answer


@pytest.mark.parametrize(
    ("grant", "cause"), [("pin_messages", "Pin Messages"), ("view_channel", "opens no channel")]
)
async def test_what_a_role_gains_in_one_channel_counts(server, alice, grant, cause):
    role = await server.plain_role("Puzzlers")
    await server.configure(reminder_role=role)
    overwrites = {
        role: discord.PermissionOverwrite(**{grant: True}),
        server.guild.default_role: discord.PermissionOverwrite(view_channel=False),
    }
    server.guild.create_text_channel("staff", overwrites=overwrites)
    await server.env.settle()
    assert cause in await alice.slash("remind") and not server.holders(role)


async def test_a_deleted_reminder_role_is_not_mentioned(server):
    role = await server.plain_role("Puzzlers")
    await server.configure(reminder_role=role)
    await server.bot.get_guild(server.guild.id).get_role(role.id).delete()
    await server.next_day()
    assert not server.dailies()[-1].message.content


async def test_share_says_where_the_card_went_or_why_it_could_not(server, alice):
    board = await alice.solve("ladder")
    server.env.inject_error("POST", "/channels/*/messages", status=400, code=200000)
    assert "couldn't post your card. AutoMod" in await alice.click(board, "Share")
    assert "Share" in (await alice.slash("ladder")).labels and not server.public("solved")
    answer = await alice.click(board, "Share")
    [card] = server.public("solved")
    assert f"<#{server.channel.id}>" in answer and f"/{card.message.id}" in answer
    assert "Share" not in (await alice.slash("ladder")).labels


async def test_cards_with_one_title_are_told_apart_after_a_failed_send(server, alice, monkeypatch):
    await alice.click(await alice.solve("ladder"), "Share")
    namesake = server.member("Alice")
    board = await namesake.solve("ladder")
    send, attempts = discord.PartialMessageable.send, []

    async def lose_the_request_then_the_response(channel, **message):
        attempts.append(message)
        if len(attempts) > 1:
            await send(channel, **message)
        raise ConnectionResetError

    monkeypatch.setattr(discord.PartialMessageable, "send", lose_the_request_then_the_response)
    monkeypatch.setattr("cogs.play.sharing.PATIENCE", 0)
    await namesake.click(board, "Share")
    await server.wait(30)
    assert len(server.public("Alice solved")) == len(attempts) == 2
    assert "COLD" in await server.member("Hare").click(server.latest("solved"), "Play ladder")


async def test_a_role_that_2fa_keeps_is_named_and_taken_back_later(server, alice):
    role = await server.plain_role("Puzzlers")
    await server.configure(reminder_role=role)
    path = "/guilds/*/members/*/roles/*"
    server.env.inject_error("PUT", path, status=403, code=60003)
    assert "two-factor" in await alice.slash("remind")
    await alice.slash("remind")
    server.env.inject_error("DELETE", path, status=403, code=60003)
    await alice.click(await alice.slash("privacy delete"), "Yes, delete")
    await server.wait(1)
    assert server.holders(role) == {alice.id}
    await server.wait(60)
    assert not server.holders(role) and not server.mentions_of(alice.id)


async def test_an_app_added_without_the_bot_scope_gives_the_invite_link(new_server):
    server = new_server
    server.bot._connection._remove_guild(server.bot.get_guild(server.guild.id))
    for answer in (await server.moderator.slash("ladder"), await server.set_up()):
        assert "oauth2/authorize" in answer and "scope=bot" in answer
