from datetime import datetime
from zoneinfo import ZoneInfo

import discord
import pytest
from simcord.backend.serializers import guild_create_payload

from tests.support.server import HOUR, Member, prefilled


async def join(server):
    backend = server.env.backend
    joined = guild_create_payload(backend, backend.get_guild(server.guild.id))
    backend.emit("GUILD_CREATE", {**joined, "unavailable": None})
    await server.wait(1)


@pytest.fixture
async def welcome(new_server):
    await join(new_server)
    return new_server.latest("Thanks for adding")


async def test_one_button_and_one_form_start_the_posts_at_the_local_time(new_server, welcome):
    server, mod = new_server, new_server.moderator
    assert "for moderators" in await server.member("Alice").click(welcome, "Set up here")
    form = await mod.click(welcome, "Set up here")
    assert not prefilled(form)["Time zone"]
    await server.restart()

    seen = await mod.fill(form, {"Time": "8am", "Time zone": "California"})
    due = datetime(2026, 1, 6, 8, tzinfo=ZoneInfo("America/Los_Angeles")).timestamp()
    assert seen.private and f"Next post: <t:{due:.0f}:f>" in seen.text
    assert "Set up here" in server.latest("Thanks for adding").labels
    assert len(server.dailies()) == 1 and not server.channel.threads
    assert "Games channel: any channel" in await mod.click(seen, "Settings")
    await server.wait(28 * HOUR - 60)
    assert len(server.dailies()) == 1
    await server.wait(120)
    assert len(server.dailies()) == 2


async def test_the_welcome_is_in_the_servers_language(new_server):
    new_server.env.backend.get_guild(new_server.guild.id).preferred_locale = "de"
    await join(new_server)
    [welcome] = new_server.public()
    assert "Danke" in welcome.title and "Set up here" not in welcome.labels


async def test_a_mistake_is_named_and_community_survives_it(new_server, welcome):
    server, mod = new_server, new_server.moderator
    typed = {"Time zone": "Narnia", "Language": "Deutsch", "Kind of server": "Community"}
    refused = await mod.fill(await mod.click(welcome, "Set up here"), typed)
    assert "Time zone: I don't know that time zone" in refused and not server.dailies()
    form = await mod.click(refused, "Edit")
    assert prefilled(form)["Time zone"] == "Narnia"
    assert "Doublets ist eingerichtet" in await mod.fill(form, {"Time zone": "GMT+2"})
    stored = server.query("SELECT timezone, language, threads, games_channel_id FROM guilds")
    assert stored == [("UTC+02:00", "de", 1, server.channel.id)] and server.channel.threads


async def test_a_server_that_is_set_up_keeps_its_settings(new_server, welcome):
    server, mod = new_server, new_server.moderator
    form = await mod.click(welcome, "Set up here")
    await server.set_up(timezone="Berlin")
    await server.configure(threads=True)
    for seen in (
        await mod.fill(form, {"Time zone": "PST"}),
        await mod.click(welcome, "Set up here"),
    ):
        assert "already set up" in seen and "Channel and time" in seen.labels
    assert server.query("SELECT timezone, threads FROM guilds") == [("Europe/Berlin", 1)]


async def test_a_channel_where_the_bot_cannot_post_is_not_offered_or_taken(new_server):
    server = new_server
    denied = {server.guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    mod = Member(server, server.moderator.actor)
    mod.channel = server.guild.create_text_channel("bare", overwrites=denied)
    await server.env.settle()
    form = await mod.click(await mod.slash("puzzles panel"), "Set up here")
    assert not prefilled(form)["Channel"]
    refused = await mod.fill(form, {"Channel": mod.channel, "Time zone": "Berlin"})
    assert "Channel: I can't post there yet" in refused and "Embed Links" in refused


async def test_the_owner_is_welcomed_if_no_channel_will_do(new_server):
    server = new_server
    guild = server.env.backend.get_guild(server.guild.id)
    for role in guild.roles.values():
        role.permissions &= ~discord.Permissions(administrator=True, embed_links=True).value
    await join(server)
    sent = server.env.backend.messages.values()
    [embed] = [embed for channel in sent for each in channel.values() for embed in each.embeds]
    assert "Embed Links" in embed["description"] and "/puzzles panel" in embed["description"]
    assert not server.public()


async def test_the_command_says_when_it_assumes_utc_and_offers_the_form(new_server):
    mod = new_server.moderator
    seen = await new_server.set_up()
    assert "You gave no time zone, so posts come at 09:00 UTC" in seen
    form = await mod.click(seen, "Choose a time zone")
    assert "09:00 Europe/Berlin" in await mod.fill(form, {"Time zone": "Berlin"})
    assert "no time zone" not in await new_server.set_up()


@pytest.mark.parametrize(
    ("of_server", "of_app", "offered"),
    [("en-US", "fr", "Français"), ("pt-BR", "en-US", "Português")],
)
async def test_the_language_offered_is_the_servers_or_else_the_pressers(
    new_server, welcome, monkeypatch, of_server, of_app, offered
):
    new_server.bot.get_guild(new_server.guild.id).preferred_locale = discord.Locale(of_server)
    # SimCord reports en-US for every app.
    locale = property(lambda _: discord.Locale(of_app), lambda *_: None)
    monkeypatch.setattr(discord.Interaction, "locale", locale)
    form = await new_server.moderator.click(welcome, "Set up here")
    assert offered in prefilled(form).values()
