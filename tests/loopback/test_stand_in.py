"""The stand-in as real discord.py sees it, in this process for speed."""

import asyncio
import io

import aiohttp
import discord
import pytest
import yarl
from discord import app_commands, ui

from . import CREATE_MESSAGE, DROP, HANG, Discord, NoAnswer, Upload, until


@pytest.fixture
async def server(monkeypatch):
    async with Discord() as server:
        gateway = yarl.URL(server.gateway.url)
        monkeypatch.setattr(discord.http.Route, "BASE", server.url)
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
        yield server


@pytest.fixture
def guild(server):
    return server.add_guild()


class Client(discord.AutoShardedClient):
    def __init__(self, **intents):
        intents = discord.Intents(guilds=True, guild_messages=True, **intents)
        super().__init__(intents=intents, guild_ready_timeout=0.02)
        self.tree = app_commands.CommandTree(self)

    async def before_identify_hook(self, shard_id, *, initial=False):
        pass

    async def on_message(self, message):
        if not message.author.bot:
            await message.reply(f"heard {message.clean_content!r}")


@pytest.fixture
async def client(server, guild):
    async with Client() as client:
        await client.login(server.token)
        connection = asyncio.create_task(client.connect())
        await until(lambda: client.is_ready() and client.get_channel(guild.channel.id))
        yield client
    await connection


@pytest.fixture
def channel(client, guild):
    return client.get_channel(guild.channel.id)


async def error_code(request):
    with pytest.raises(discord.HTTPException) as caught:
        await request
    return caught.value.code


async def test_login_refuses_a_wrong_token_and_a_privileged_intent(server):
    async with Client() as client:
        with pytest.raises(discord.LoginFailure):
            await client.login("wrong")
    async with Client(message_content=True) as client:
        with pytest.raises(discord.PrivilegedIntentsRequired):
            await client.start(server.token)


async def test_a_nonce_is_remembered_across_channels_for_minutes(server, guild, client, channel):
    other = client.get_partial_messageable(guild.add_channel("other").id)
    first = await channel.send("post", nonce="day 1")
    assert (await other.send("post", nonce="day 1")).id == first.id
    server.clock.advance(minutes=10)
    second = await channel.send("post", nonce="day 1")
    assert (second.created_at - first.created_at).total_seconds() >= 600
    assert [message.nonce async for message in channel.history()] == [None, None]


async def test_history_pages_both_ways(server, guild, channel):
    ids = [(await channel.send(str(number))).id for number in range(105)]
    assert [m.id async for m in channel.history(limit=None)] == ids[::-1]
    assert [m.id async for m in channel.history(limit=102, after=discord.Object(ids[0]))] == ids[
        1:103
    ]
    guild.overwrite(guild.channel, deny=["read_message_history"])
    assert [message async for message in channel.history()] == []


async def test_files_edits_threads_and_deletion(guild, channel):
    sent = await channel.send("@everyone", file=discord.File(io.BytesIO(b"cold"), "a b.txt"))
    [post] = guild.channel.posts
    assert (await sent.attachments[0].read(), post.pings) == (b"cold", ["@everyone"])
    await sent.edit(content="@here", allowed_mentions=discord.AllowedMentions.none())
    assert (post.text, post.pings, len(post.attachments)) == ("@here", [], 1)
    await (await sent.create_thread(name="Day 1")).send("card")
    assert post.thread.posts[0].text == "card"
    assert await error_code(sent.create_thread(name="Day 1")) == 160004
    await sent.delete()
    assert await error_code(sent.edit(content="gone")) == 10008


async def test_limits_and_permissions(guild, channel, invalid_requests):
    assert await error_code(channel.send("x" * 2001)) == 50035
    assert await error_code(channel.send(embed=discord.Embed(title="x" * 257))) == 50035
    invalid_requests.clear()
    guild.overwrite(guild.channel, deny=["send_messages"])
    assert await error_code(channel.send("x")) == 50013
    await until(lambda: not channel.permissions_for(channel.guild.me).send_messages)
    guild.overwrite(guild.channel, guild.everyone, deny=["view_channel"])
    assert await error_code(channel.send("x")) == 50001
    guild.delete_channel(guild.channel)
    assert await error_code(channel.send("x")) == 10003
    await until(lambda: not channel.guild.channels)


async def test_roles_and_dms(server, guild, channel):
    ann, low = server.player(guild), guild.add_role("low")
    [member] = await channel.guild.query_members(user_ids=[ann.id])
    await member.add_roles(low)
    assert ann.member.roles == {low}
    assert await error_code(member.add_roles(guild.add_role("high", position=11))) == 50013
    await member.remove_roles(low)
    await member.send("hello")
    assert (ann.member.roles, ann.dms[0].text) == (set(), "hello")


async def test_faults_strike_before_or_after_the_effect(server, guild, channel):
    server.faults.once(CREATE_MESSAGE, 503)
    server.faults.once(CREATE_MESSAGE, DROP, after=True)
    server.faults.once(CREATE_MESSAGE, 429, after=True)
    with pytest.raises(discord.DiscordServerError):
        await channel.send("lost")
    with pytest.raises(aiohttp.ClientError):
        await channel.send("taken")
    await channel.send("retried")
    hang = server.faults.once(CREATE_MESSAGE, HANG)
    sending = asyncio.create_task(channel.send("late"))
    await until(lambda: hang.hits)
    assert [post.text for post in guild.channel.posts] == ["taken", "retried"]
    hang.stop()
    assert (await sending).content == "late"


async def test_random_faults_and_the_rate_limit_answer_429(server, guild, channel):
    fault = server.faults.randomly(CREATE_MESSAGE, 429, rate=0.3, seconds=0.001)
    for _ in range(10):
        await channel.send("x")
    assert 0 < fault.hits == server.rest.statuses[429]
    server.faults.clear()
    server.throttle.a_second = 1
    await channel.send("x")
    await channel.send("x")
    assert server.rest.statuses[429] > fault.hits
    assert len(guild.channel.posts) == 12


async def test_each_channel_has_a_bucket_that_discord_py_keeps_to(server, guild, channel):
    server.throttle.route_limits = {"create_message": (2, 0.2)}
    await asyncio.gather(*(channel.send("x") for _ in range(3)))
    first, _, third = guild.channel.posts
    assert (third.created_at - first.created_at).total_seconds() >= 0.19
    assert server.rest.invalid_requests == 0

    server.throttle.route_limits = {"create_message": (1, 60)}
    one, other = (f"/channels/{guild.add_channel(name).id}/messages" for name in "ab")
    headers = {"Authorization": f"Bot {server.token}"}
    async with aiohttp.ClientSession(server.url, headers=headers) as careless:
        replies = [await careless.post(path, json={"content": "x"}) for path in (one, one, other)]
    assert [reply.status for reply in replies] == [200, 429, 200]
    assert len({reply.headers["X-RateLimit-Bucket"] for reply in replies}) == 1
    assert (replies[1].headers["Retry-After"], server.rest.invalid_requests) == ("60", 1)


async def test_a_ban_a_reset_token_and_a_global_wait_are_invalid_requests(server, client, channel):
    server.throttle.ban(3600)
    with pytest.raises(discord.HTTPException, match=r"429.*1015"):
        await channel.send("x")
    server.clock.advance(hours=1)
    server.rest.accepts_token = False
    with pytest.raises(discord.HTTPException, match="401"):
        await channel.send("x")
    server.rest.accepts_token = True
    client.http.max_ratelimit_timeout = 30
    server.throttle.hold_all(65)
    with pytest.raises(discord.RateLimited):
        await channel.send("x")
    server.clock.advance(seconds=65)
    await channel.send("x")
    assert server.rest.invalid_requests == 3


async def test_only_edits_of_old_messages_are_held(server, guild, client, channel):
    client.http.max_ratelimit_timeout = 30
    old = await channel.send("old")
    server.clock.advance(hours=2)
    server.throttle.hold_old_edits(guild.channel, 60)
    await (await channel.send("new")).edit(content="newer")
    with pytest.raises(discord.RateLimited):
        await old.edit(content="older")


async def test_a_guild_may_require_two_factors_or_limit_uploads(server, guild, channel):
    guild.requires_two_factor = guild.uploads_limited = True
    [member] = await channel.guild.query_members(user_ids=[server.player(guild).id])
    assert await error_code(member.add_roles(guild.add_role("low"))) == 60003
    assert await error_code(channel.send(file=discord.File(io.BytesIO(b"x"), "x"))) == 400001


async def test_a_bulk_sync_must_keep_the_entry_point(server, client):
    server.enable_activities()
    assert await error_code(client.tree.sync()) == 50240
    await client.http.bulk_upsert_global_commands(client.application_id, server.commands)
    assert server.syncs == 1


async def test_a_lost_session_hears_of_changes_only_from_its_ready(server, guild, client):
    with server.gateway.session_lost(server.gateway.shard_of(guild)):
        await asyncio.sleep(0.05)
        guild.remove_bot()
        joined = server.add_guild()
    assert (await client.wait_for("guild_available", timeout=20)).id == joined.id
    assert client.get_guild(guild.id), "discord.py still has the one that it has left"


async def test_a_guild_without_the_bot_sends_interactions(server, client):
    @client.tree.command()
    async def where(interaction):
        code = await error_code(interaction.channel.send("x"))
        await interaction.response.send_message(f"{client.get_guild(interaction.guild_id)} {code}")

    guild = server.add_guild(with_bot=False)
    assert (await server.player(guild).slash("where")).text == "None 50001"


@pytest.mark.parametrize("interruption", ["drop", "reconnect"])
async def test_a_resume_replays_missed_events(server, guild, client, interruption):
    getattr(server.gateway, interruption)()
    assert (await server.player(guild).ask("hi")).text == "heard '@Doublets hi'"
    assert (server.gateway.identifies, server.gateway.resumes) == (1, 1)


async def test_guilds_come_and_go(server, guild, client):
    for change, event in [
        (guild.begin_outage, "guild_unavailable"),
        (guild.end_outage, "guild_available"),
        (guild.remove_bot, "guild_remove"),
        (guild.add_bot, "guild_join"),
        (server.gateway.invalidate, "ready"),
    ]:
        change()
        await client.wait_for(event, timeout=5)


async def test_options_arrive_resolved_and_a_defer_is_followed(server, guild, client):
    group = app_commands.Group(name="puzzles", description="-")

    @group.command()
    async def setup(
        interaction,
        channel: discord.TextChannel,
        role: discord.Role,
        member: discord.Member,
        file: discord.Attachment,
        length: int,
        wrap: bool,
    ):
        await interaction.response.defer(ephemeral=True)
        seen = [channel, role, member, await file.read(), length, wrap]
        await interaction.followup.send(
            f"{' '.join(map(str, seen))} {interaction.permissions.manage_guild}"
        )

    client.tree.add_command(group)
    await client.tree.sync()
    reply = await server.moderator(guild).slash(
        "puzzles setup",
        channel=guild.channel,
        role=guild.add_role("mods"),
        member=server.player(guild, "ann"),
        file=Upload("w.txt", b"cold"),
        length=4,
        wrap=False,
    )
    assert (reply.text, reply.ephemeral) == ("general mods ann b'cold' 4 False True", True)


async def test_a_button_opens_a_modal_that_updates_the_message(server, guild, channel):
    class Form(ui.Modal, title="Chain"):
        chain = ui.Label(text="Words", component=ui.TextInput())

        async def on_submit(self, interaction):
            await interaction.response.defer()
            view = ui.LayoutView().add_item(ui.TextDisplay(self.chain.component.value))
            await interaction.edit_original_response(view=view)

    button = ui.Button(label="Play ladder")
    button.callback = lambda interaction: interaction.response.send_modal(Form())
    await channel.send(view=ui.LayoutView().add_item(ui.ActionRow(button)))
    ann, [post] = server.player(guild), guild.channel.posts
    assert await ann.submit(await ann.click(post, "play"), "cold cord") is post
    assert post.text == "cold cord"


async def test_an_interaction_takes_one_response_in_time(server, guild, client):
    @client.tree.command()
    async def wait(interaction):
        pass

    sent = server.player(guild).slash("wait")
    interaction = await client.wait_for("interaction")
    await interaction.response.send_message("first")
    interaction.response._response_type = None  # or discord.py would refuse by itself
    assert await error_code(interaction.response.send_message("second")) == 40060
    assert server.latencies == [sent.latency]

    server.answer_deadline = 0
    sent = server.player(guild).slash("wait")
    interaction = await client.wait_for("interaction")
    assert await error_code(interaction.response.defer()) == 10062
    with pytest.raises(NoAnswer, match="Unknown interaction"):
        await sent
