"""After a restore, the channel is the only record of which dailies went out since the backup."""

from contextlib import suppress
from datetime import UTC, datetime

import discord

from bot.core.days.subjects import PostDaily
from bot.core.posting import lost_days
from bot.core.posting.opening import LostPost
from bot.core.servers.guilds import Guild
from cogs.framework.bot_base import BotBase
from cogs.framework.delivery import post_ids

_MESSAGES_SEARCHED, _PAGE = 10_000, 100


async def newest(bot: BotBase, guild: Guild) -> LostPost | None:
    now = bot.runtime.now()
    since = await bot.runtime.db.read(lambda db: lost_days.possible_since(db, guild.id, now))
    if since is None or not guild.channel_id:
        return None
    channel = bot.get_partial_messageable(guild.channel_id)
    after = datetime.fromtimestamp(since, UTC)
    before: discord.Message | None = None
    with suppress(discord.NotFound, discord.Forbidden):
        for _ in range(_MESSAGES_SEARCHED // _PAGE):
            await bot.rate_limiter.pace()
            page = [each async for each in channel.history(limit=_PAGE, before=before)]
            for before in page:
                if before.created_at < after:
                    return None
                if before.author == bot.user and (daily := daily_on(before)):
                    return LostPost(daily, before.created_at.timestamp())
            if len(page) < _PAGE:
                break
    return None


def daily_on(message: discord.Message) -> PostDaily | None:
    match (post_ids.on(message) or "").split("_"):
        case [PostDaily.kind, number, date]:
            return PostDaily(int(number), date)
    return None
