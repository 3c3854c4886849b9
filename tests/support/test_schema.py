"""The check on requests catches bad ones, by whichever way they are sent."""

import io
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import discord
import pytest
import simcord
from discord.ext import commands

from tests.loopback import Discord

from .schema import VARIABLE, published

pytestmark = pytest.mark.skipif(not os.environ.get(VARIABLE), reason=f"{VARIABLE} is not set")

MESSAGES = "/channels/1/messages"
CARELESS_TEST = """
import aiohttp
from tests.loopback import Discord

async def test_it():
    async with Discord() as discord, aiohttp.ClientSession(discord.url) as session:
        await session.post("/channels/1/messages", json={"tts": "loudly"})
"""


def with_button(**fields):
    button = {"type": 2, "style": 1, "custom_id": "play", "label": "Play"} | fields
    return {"components": [{"type": 1, "components": [button]}]}


@pytest.mark.parametrize(
    ("method", "path", "query", "body"),
    [
        ("POST", MESSAGES, {}, with_button(custom_id="x" * 101)),
        ("POST", MESSAGES, {}, with_button(style=9)),
        ("POST", MESSAGES, {}, with_button(type=4)),
        ("POST", MESSAGES, {}, {"allowed_mentions": {"users": [-1]}}),
        ("POST", "/channels/None/messages", {}, with_button()),
        ("PUT", MESSAGES, {}, with_button()),
        ("GET", MESSAGES, {"limit": "101"}, None),
        ("GET", MESSAGES, {"since": "1"}, None),
        ("POST", "/webhooks/1/token", {}, {"embeds": [{"title": "x" * 257}]}),
        ("PUT", "/applications/1/commands", {}, [{"name": "x" * 33}]),
    ],
)
def test_a_bad_request_is_refused_even_after_a_good_one_like_it(method, path, query, body):
    assert not published().complaint("POST", MESSAGES, {}, with_button())
    assert not published().complaint("GET", MESSAGES, {"limit": "100"}, None)
    assert published().complaint(method, path, query, body)
    assert published().complaint(method, path, query, body), "and again, from memory"


def overdescribed_file():
    return discord.File(io.BytesIO(b"cold"), "a.txt", description="x" * 1025)


async def test_a_multipart_callback_is_checked_in_simcord(invalid_requests):
    bot = commands.Bot("!", intents=discord.Intents.default())

    @bot.tree.command()
    async def send(interaction):
        with suppress(discord.HTTPException):
            await interaction.response.send_message(file=overdescribed_file())

    async with simcord.run(bot, strict_sync=False) as env:
        guild = env.create_guild()
        await guild.add_member(env.create_user("ann")).slash(guild.create_text_channel("a"), "send")
    assert "/callback" in invalid_requests.pop()


async def test_a_multipart_post_is_checked_on_the_stand_in(invalid_requests, monkeypatch):
    async with Discord() as server, discord.Client(intents=discord.Intents.none()) as client:
        monkeypatch.setattr(discord.http.Route, "BASE", server.url)
        await client.login(server.token)
        channel = client.get_partial_messageable(server.add_guild().channel.id)
        await channel.send(file=overdescribed_file())
    assert "attachments[0].description" in invalid_requests.pop()


def test_an_invalid_request_fails_its_test(tmp_path):
    (tmp_path / "test_it.py").write_text(CARELESS_TEST)
    command = [sys.executable, "-m", "pytest", "-p", "tests.conftest", "--asyncio-mode=auto"]
    root = Path(__file__).parents[2]
    run = subprocess.run([*command, tmp_path], cwd=root, capture_output=True, text=True)
    assert run.returncode == 1
    assert "$.tts: 'loudly' is not of type" in run.stdout
