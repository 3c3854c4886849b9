"""The daily post and its thread, and finding the post again after a restore."""

import logging
from contextlib import suppress
from datetime import UTC, datetime

import discord

from bot.core.days.subjects import EditDaily, OpenThread, PostDaily, RetractDaily
from bot.core.posting import lost_days, opening
from bot.core.posting.opening import DailyPost, LostPost
from bot.core.servers.guilds import Guild
from bot.hooks import Hook
from bot.i18n import Message
from cogs.framework.bot_base import BotBase
from cogs.framework.delivery import handlers, post_ids
from cogs.framework.delivery.attempt import Attempt
from cogs.framework.permissions import FOR_THREADS, missing
from cogs.framework.screens.screen import Button, Screen, without_post_id
from cogs.posting import mentions, posts
from cogs.posting.mentions import Mentions

log = logging.getLogger(__name__)

extra_buttons = Hook[[], Button]()
"""What else the post offers, after its own buttons."""

_THREAD_EXISTS = 160004
_MESSAGES_SEARCHED, _PAGE = 10_000, 100


async def compose(attempt: Attempt, daily: DailyPost) -> tuple[Screen, Mentions]:
    screen, mentioned = posts.daily(daily), await mentions.of(attempt, daily.day)
    screen.text = mentioned.text or None
    screen.rows[-1] += extra_buttons()
    return screen, mentioned


async def post(attempt: Attempt, subject: PostDaily) -> None:
    runtime, guild, sender = attempt.runtime, attempt.guild, attempt.sender
    daily = await opening.daily_post(runtime, guild.id, subject.number)
    if not daily or daily.day.message_id:
        return
    screen, mentioned = await compose(attempt, daily)
    if runtime.now() < daily.day.closes_at and (daily.day.posted or not guild.paused):
        channel_id = attempt.puzzle_channel()
        # A day that is posted again, or moved, has had its pings.
        pinging = None if daily.day.posted else mentioned.pinging
        message = await sender.send_once(channel_id, screen, pinging=pinging)
    elif earlier := await sender.find_earlier(screen, guild.channel_id):
        message = earlier
    else:
        await opening.discard_unposted(runtime, guild.id)
        return
    # An earlier attempt's message may show a puzzle that has since been replaced.
    await _bring_up_to_date(attempt, message, screen)
    at = message.created_at.timestamp()
    await opening.record_post(runtime, daily.day, message.channel.id, message.id, at)
    log.info("Posted day %s in server %s", daily.day.number, guild.id)


async def _bring_up_to_date(attempt: Attempt, message: discord.Message, screen: Screen) -> None:
    wanted = screen.as_edit(attempt.language, attempt.bot.tiles.emojis)["embed"].description
    # After a restore, the same puzzles may have other ids than its buttons give.
    buttons = [without_post_id(each.custom_id or "") for each in post_ids.buttons_on(message)]
    is_stale = buttons != [each.custom_id for row in screen.rows for each in row]
    is_stale = is_stale or message.content != (screen.text or "")
    # Or it may have fields, which name players whom the backup doesn't know.
    if is_stale or [(each.description, each.fields) for each in message.embeds] != [(wanted, [])]:
        await attempt.sender.edit(message.channel.id, message.id, screen, attempt.sender.post_id)


async def edit(attempt: Attempt, subject: EditDaily) -> None:
    daily = await opening.daily_post(attempt.runtime, attempt.guild.id, subject.number)
    if daily and daily.day.channel_id and daily.day.message_id:
        post_id = PostDaily(daily.day.number, daily.day.date).post_id
        screen, _ = await compose(attempt, daily)
        assert screen.card
        for fields in posts.extra_fields(attempt.runtime, daily.day):
            screen.card.fields += await fields
        await attempt.sender.edit(daily.day.channel_id, daily.day.message_id, screen, post_id)


async def retract(attempt: Attempt, subject: RetractDaily) -> None:
    channel_id, message_id = subject.channel_id, subject.message_id
    channel = attempt.server.get_channel(channel_id)
    if (
        isinstance(channel, discord.TextChannel)
        and channel.permissions_for(channel.guild.me).view_channel
    ):
        await attempt.sender.pace()
        with suppress(discord.NotFound):
            await channel.get_partial_message(message_id).delete()


async def open_thread(attempt: Attempt, subject: OpenThread) -> None:
    daily = await opening.daily_post(attempt.runtime, attempt.guild.id, subject.number)
    if not daily or not daily.day.message_id:
        return
    channel = attempt.server.get_channel(daily.day.channel_id or 0)
    if not isinstance(channel, discord.TextChannel) or missing(channel, FOR_THREADS):
        return
    await attempt.sender.pace()
    try:
        await channel.get_partial_message(daily.day.message_id).create_thread(
            name=posts.thread_name(daily.day.number).render(attempt.language),
            auto_archive_duration=1440,
        )
    except discord.HTTPException as error:
        if error.code != _THREAD_EXISTS:
            cause = Message(
                "Discord refused to open the day's thread, with error {code}.",
                code=error.code or error.status,
            )
            attempt.bot.obstacles.remember(attempt.guild.id, "thread", cause)
            raise
    attempt.bot.obstacles.forget(attempt.guild.id, "thread")
    await opening.record_thread(attempt.runtime, daily.day)


async def find_lost_post(bot: BotBase, guild: Guild) -> LostPost | None:
    """After a restore, only the channel records which dailies went out since the backup."""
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


def connect() -> None:
    handlers.add(PostDaily, post)
    handlers.add(EditDaily, edit)
    handlers.add(RetractDaily, retract)
    handlers.add(OpenThread, open_thread)
