"""The quick way to answer an interaction with a board."""

from typing import Any

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context

_FLAGS = discord.MessageFlags(components_v2=True).value
_PRIVATE = discord.MessageFlags(ephemeral=True).value
_ALWAYS: dict[str, Any] = {"flags": _FLAGS, "allowed_mentions": {"parse": []}}
_NEW = discord.InteractionResponseType.channel_message, _ALWAYS | {"flags": _FLAGS | _PRIVATE}
_NO_EMBED: dict[str, Any] = {"content": None, "embeds": []}
_IN_PLACE = discord.InteractionResponseType.message_update, _ALWAYS | _NO_EMBED


async def send_components(
    interaction: discord.Interaction,
    components: list[dict[str, Any]],
    session: aiohttp.ClientSession | None = None,
    *,
    in_place: bool,
) -> None:
    """discord.py always asks for the message back and parses it, which nothing here needs.

    It has no public way to leave that out, so this uses its adapter and session.
    `interaction.response` is not told.
    """
    kind, data = _IN_PLACE if in_place else _NEW
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    payload = {"type": kind.value, "data": {**data, "components": components}}
    await async_context.get().request(route, session or interaction._session, payload=payload)
