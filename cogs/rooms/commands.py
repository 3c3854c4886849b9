"""Joining the solvers' room."""

import asyncio
from weakref import WeakValueDictionary

import discord

from bot.core.cooldowns import LIGHT_COMMANDS
from bot.core.outbox import faults
from bot.core.play import playing
from bot.core.play.position import PlayContext
from bot.errors import Refusal
from bot.features.rooms import rooms
from bot.features.rooms.rooms import Room
from bot.i18n import Message
from cogs.framework.commands.base import action
from cogs.framework.permissions import missing
from cogs.framework.replies.reply import Reply
from cogs.framework.threads import ARCHIVED, reopening
from cogs.play.board_cog import BoardCog
from cogs.rooms import screens
from cogs.rooms.diagnosis import TO_STOP_INVITES, why_no_room

# Unknown channel, archived by a moderator, and locked.
_CLOSED = (10003, ARCHIVED, 160005)
_NO_ACCESS = 50001
_making: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def make_room(channel: discord.TextChannel, name: str) -> discord.Thread:
    return await channel.create_thread(
        name=name,
        type=discord.ChannelType.private_thread,
        # In an invitable thread, a mention brings in someone who may still be playing.
        invitable=bool(missing(channel, TO_STOP_INVITES)),
        auto_archive_duration=1440,
    )


class SolversRoom(BoardCog):
    @action("room")
    async def join(self, reply: Reply, puzzle_id: str, sure: str = "") -> None:
        self.runtime.cooldowns.spend(LIGHT_COMMANDS, reply.user.id)
        context = await self.context(reply, puzzle_id)
        room = await rooms.open_to(self.runtime, context)
        channel = _parent(reply, room)
        sweeps = await rooms.sweeps_at_stake(self.runtime, context.player, room)
        if (room.guest_is_hidden or sweeps) and not sure:
            costs = {"hidden": room.guest_is_hidden, "sweeping": bool(sweeps)}
            await reply.show(screens.confirm_joining(context.puzzle.id, **costs))
            return
        try:
            thread_id = room.thread_id or await self._make(reply, context, channel)
            await self.bot.rate_limiter.pace()
            add = self.bot.http.add_user_to_thread
            await reopening(self.bot, thread_id, lambda: add(thread_id, reply.user.id))
        except discord.HTTPException as error:
            raise self._refusal(reply.guild.id, error) from error
        for each in sweeps:
            await playing.finalise(self.runtime, each)
        self.bot.obstacles.forget(reply.guild.id, "room")
        await reply.say(Message("You're in the solvers' room: {room}", room=f"<#{thread_id}>"))

    async def _make(self, reply: Reply, context: PlayContext, channel: discord.TextChannel) -> int:
        """If Discord's answer is lost, so is only an empty thread that no player can see."""
        async with _making.setdefault(channel.guild.id, asyncio.Lock()):
            room = await rooms.open_to(self.runtime, context)
            if room.thread_id:
                return room.thread_id
            await self.bot.rate_limiter.pace()
            thread = await make_room(channel, screens.room_name(room).render(reply.public_language))
            await rooms.record_thread(self.runtime, room, thread.id)
            return thread.id

    def _refusal(self, guild_id: int, error: discord.HTTPException) -> Refusal:
        if error.code in _CLOSED:
            return Refusal("Today's solvers' room has been closed by a moderator.")
        if error.status >= 500 or error.status == 429:
            return Refusal("Discord is busy, so you aren't in the room yet. Try again in a moment.")
        if known := self.bot.obstacles.note(guild_id, error):
            return Refusal(known)
        cause = Message(
            "Discord refused to let a player into the solvers' room, with error {code}.",
            code=error.code or error.status,
        )
        if error.code == _NO_ACCESS:
            cause = Message(
                "Discord refused to let a player into the solvers' room, for lack of access "
                "(error 50001). We both need View Channel there, and I need Manage Threads."
            )
        self.bot.obstacles.remember(guild_id, "room", cause)
        return Refusal(cause)


def _parent(reply: Reply, room: Room) -> discord.TextChannel:
    channel = reply.guild.get_channel(room.channel_id or 0)
    if not isinstance(channel, discord.TextChannel):
        raise Refusal(faults.NO_CHANNEL)
    if cause := why_no_room(channel):
        raise Refusal("A moderator needs to fix the solvers' room first. {cause}", cause=cause)
    if not channel.permissions_for(reply.member).view_channel:
        raise Refusal("The solvers' room is in the puzzle channel, which you can't see.")
    return channel
