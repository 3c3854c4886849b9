"""The quick way to answer an interaction with a board."""

from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

_FLAGS = discord.MessageFlags(components_v2=True).value
_PRIVATE = discord.MessageFlags(ephemeral=True).value


async def send_components(
    interaction: discord.Interaction, components: list[dict[str, Any]], *, in_place: bool
) -> None:
    """discord.py always asks for the message back and parses it, which nothing here needs.

    It has no public way to leave that out, so this uses its adapter, session and response type.
    """
    kinds = discord.InteractionResponseType
    data = {"components": components, "allowed_mentions": {"parse": []}}
    more: dict[str, Any]
    if in_place:  # It may replace an embed.
        kind, more = kinds.message_update, {"flags": _FLAGS, "content": None, "embeds": []}
    else:
        kind, more = kinds.channel_message, {"flags": _FLAGS | _PRIVATE}
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    payload = {"type": kind.value, "data": {**data, **more}}
    await async_context.get().request(route, interaction._session, payload=payload)
    interaction.response._response_type = kind
