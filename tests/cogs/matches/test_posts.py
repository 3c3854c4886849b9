"""Posting the message that follows a match."""

import discord
from simcord.backend.models import Overwrite

from cogs.framework.delivery import post_ids


async def test_a_redrawn_match_keeps_its_id(server, alice):
    await alice.slash("race", game="shift")
    lobby = server.latest("race")
    post_id = post_ids.on(lobby.message)
    await alice.click(lobby, "Start now")
    await server.wait(10)
    race = server.latest("race")
    assert "Go!" in race and post_id and post_ids.on(race.message) == post_id


async def test_a_voice_channels_chat_needs_connect(server, alice):
    alice.channel = server.guild.create_voice_channel("Lounge")
    no_connect = Overwrite(server.bot.user.id, 1, 0, discord.Permissions(connect=True).value)
    server.env.backend.set_overwrite(alice.channel.id, no_connect)
    await server.env.settle()
    assert "permissions: Connect." in await alice.slash("coop")
