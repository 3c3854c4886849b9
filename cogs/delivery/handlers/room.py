"""Making the solvers' room, and letting players in."""

import discord

from bot.errors import Refusal
from bot.services.outbox import faults
from bot.services.play import room as rooms
from bot.services.play.room import Room
from bot.storage.subjects import TendRoom
from cogs.delivery.attempt import Attempt
from cogs.framework.permissions import why_no_room
from cogs.ui.room import room_name

# Covers a clock that differs from Discord's.
_LOOK_BACK_SECONDS = 300
_ARCHIVED = 50083
# Unknown member, unknown user, a full thread, and a member who can't see the channel.
_CANT_JOIN = (10007, 10013, 30033, 50001)


async def tend(attempt: Attempt, _: TendRoom) -> None:
    if not (room := await rooms.current(attempt.runtime, attempt.guild.id)):
        return
    channel = attempt.server.get_channel(room.day.channel_id or attempt.guild.channel_id or 0)
    if not isinstance(channel, discord.TextChannel):
        raise Refusal(faults.NO_CHANNEL)
    if cause := why_no_room(channel):
        raise Refusal(cause)
    if not (thread_id := room.thread_id):
        thread_id = await _made_earlier(attempt, room) or await _make(attempt, room, channel)
        await rooms.record_thread(attempt.runtime, room, thread_id)
    for user_id in room.waiting:
        await _admit(attempt, thread_id, user_id)
    await rooms.record_guests(attempt.runtime, room)


async def _made_earlier(attempt: Attempt, room: Room) -> int | None:
    """Threads have no nonce, so look for one from an attempt whose outcome was never learned."""
    await attempt.sender.pace()
    ours = [
        thread.id
        for thread in await attempt.server.active_threads()
        if thread.is_private()
        and thread.owner_id == attempt.server.me.id
        and discord.utils.snowflake_time(thread.id).timestamp()
        > room.day.opens_at - _LOOK_BACK_SECONDS
    ]
    return await rooms.first_unused(attempt.runtime, sorted(ours, reverse=True))


async def _make(attempt: Attempt, room: Room, channel: discord.TextChannel) -> int:
    await attempt.sender.pace()
    thread = await channel.create_thread(
        name=room_name(room).render(attempt.language),
        type=discord.ChannelType.private_thread,
        invitable=False,
        auto_archive_duration=1440,
    )
    return thread.id


async def _admit(attempt: Attempt, thread_id: int, user_id: int) -> None:
    await attempt.sender.pace()
    try:
        await attempt.bot.http.add_user_to_thread(thread_id, user_id)
    except discord.HTTPException as error:
        if error.code == _ARCHIVED:
            await attempt.sender.pace()
            await attempt.bot.http.edit_channel(thread_id, archived=False)
            raise Refusal("The solvers' room had been closed.") from error  # So, try again.
        if error.code not in _CANT_JOIN:
            raise
