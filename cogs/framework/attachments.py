"""Fetching the files that moderators attach."""

import aiohttp
import discord

from bot.errors import Refusal
from bot.i18n import Message

_NO_FILE = Message("Discord wouldn't give me that file. Please attach it again.")


async def fetch(bot: discord.Client, url: str | None) -> bytes:
    """`url` is always one that Discord gave for an attachment. It is fetched without the token."""
    if not url:
        raise Refusal(_NO_FILE)
    try:
        return await bot.http.get_from_cdn(url)
    except (discord.HTTPException, aiohttp.ClientError, TimeoutError):
        # Not left for the log, since anyone with the link can read the file.
        raise Refusal(_NO_FILE) from None
