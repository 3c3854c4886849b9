"""The /puzzles commands."""

import asyncio
from typing import Any, Literal

import discord
from discord import app_commands

from bot.errors import Refusal
from bot.puzzles.games import GameName
from bot.services import corrections, settings
from bot.services.schedule import matching_zones, parse_time, parse_zone
from cogs.base import Topic, holds, require_moderator, responds
from cogs.cooldown import Cooldown
from cogs.host import Host
from cogs.permissions import TO_POST, missing, why_cant_post
from cogs.replies import Reply
from cogs.ui import settings as screens
from cogs.ui.text import puzzle_name

_MOST_CHOICES = 25
_PATIENCE_FOR_A_POST = 10
_SHAPES_THE_PUZZLES = {"games", "difficulty", "ladder_length", "shift_length", "wrap"}
_WHEN_AND_WHERE = {
    "channel": "Where the daily puzzles are posted",
    "time": "When, such as 09:00 or 6pm",
    "timezone": "Start typing a city",
}


async def _suggest_zones(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    zones = matching_zones(typed)[:_MOST_CHOICES]
    return [app_commands.Choice(name=zone, value=zone) for zone in zones]


class Moderation(Topic):
    # No default permissions: they would hide the commands from the moderator role.
    puzzles = app_commands.Group(name="puzzles", description="Run the daily puzzles (moderators)")

    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        self._costly = Cooldown(20, 300)

    @puzzles.command()
    @app_commands.describe(**_WHEN_AND_WHERE)
    @app_commands.autocomplete(timezone=_suggest_zones)
    @responds
    async def setup(
        self,
        reply: Reply,
        channel: discord.TextChannel,
        time: str | None = None,
        timezone: str | None = None,
    ) -> None:
        """Start the daily puzzles (09:00 UTC unless you choose)"""
        await require_moderator(reply)
        await self._change(reply, {"paused": False} | _when_and_where(channel, time, timezone))
        await self._show_status(reply, "Doublets is set up")

    @puzzles.command(name="settings")
    @app_commands.describe(
        **_WHEN_AND_WHERE,
        games="Which games are posted",
        difficulty="Weekly is easy on Monday and hard at the weekend",
        ladder_length="3 to 7 letters, or 0 to follow the difficulty",
        shift_length="3 to 6 letters, or 0 to follow the difficulty",
        wrap="Whether Z and A are neighbours in shift",
        share="Whether players can post their result cards",
        moderator_role="A role that may use these commands",
        clear="Stop using one of the roles",
    )
    @app_commands.autocomplete(timezone=_suggest_zones)
    @responds
    async def configure(
        self,
        reply: Reply,
        channel: discord.TextChannel | None = None,
        time: str | None = None,
        timezone: str | None = None,
        games: Literal["both", "ladder", "shift"] | None = None,
        difficulty: Literal["weekly", "easy", "normal", "hard"] | None = None,
        ladder_length: Literal[0, 3, 4, 5, 6, 7] | None = None,
        shift_length: Literal[0, 3, 4, 5, 6] | None = None,
        wrap: bool | None = None,
        share: bool | None = None,
        moderator_role: discord.Role | None = None,
        clear: Literal["moderator_role"] | None = None,
    ) -> None:
        """See or change the settings"""
        await require_moderator(reply)
        choices = {"games": games, "difficulty": difficulty, "wrap": wrap, "share": share}
        lengths = {"ladder_length": ladder_length, "shift_length": shift_length}
        changes = _when_and_where(channel, time, timezone)
        changes |= {key: value for key, value in choices.items() if value is not None}
        changes |= {key: value or None for key, value in lengths.items() if value is not None}
        changes |= {f"{clear}_id": None} if clear else {}
        if moderator_role:
            if moderator_role.is_default():
                raise Refusal("Everyone has that role. Choose one that only moderators have.")
            changes["moderator_role_id"] = moderator_role.id
        if "moderator_role_id" in changes and not holds(reply.member, "manage_guild"):
            raise Refusal("Only someone with Manage Server can change the moderator role.")
        worth_counting = not changes or changes.keys() & _SHAPES_THE_PUZZLES
        if worth_counting:
            self._costly.spend(reply)
        if changes:
            await self._change(reply, changes)
        overview = await settings.overview(self.core, reply.guild.id)
        warnings = await settings.shortages(self.core, overview.guild) if worth_counting else []
        await reply.show(screens.settings(overview, warnings, changed=bool(changes)))

    @puzzles.command()
    @responds
    async def status(self, reply: Reply) -> None:
        """See when the next post is due, and any problem"""
        await require_moderator(reply)
        await self._show_status(reply, "Status")

    @puzzles.command()
    @responds
    async def pause(self, reply: Reply) -> None:
        """Stop the daily posts without breaking streaks"""
        await require_moderator(reply)
        await self._change(reply, {"paused": True})
        await self._show_status(reply, "Paused")

    @puzzles.command()
    @responds
    async def resume(self, reply: Reply) -> None:
        """Start the daily posts again"""
        await require_moderator(reply)
        await self._change(reply, {"paused": False})
        await self._show_status(reply, "Resumed")

    @puzzles.command()
    @app_commands.describe(game="Which of today's puzzles")
    @responds
    async def replace(self, reply: Reply, game: GameName) -> None:
        """Swap a bad open puzzle. Its points are dropped and streaks are kept"""
        await require_moderator(reply)
        self._costly.spend(reply)
        new = await corrections.replace_daily(self.core, reply.player, game)
        self.bot.scheduler.wake(reply.guild.id)
        await reply.say(
            f"{puzzle_name(new)} is a new puzzle now. Points on the old one are dropped, "
            "and everyone who finished it keeps the day for their streak."
        )

    async def _change(self, reply: Reply, changes: dict[str, Any]) -> None:
        await settings.change(self.core, reply.guild.id, **changes)
        day = (await settings.overview(self.core, reply.guild.id)).day
        if "channel_id" in changes and day and not reply.guild.get_channel(day.channel_id or 0):
            await settings.repost_open_day(self.core, reply.guild.id)
        await asyncio.wait([self.bot.scheduler.wake(reply.guild.id)], timeout=_PATIENCE_FOR_A_POST)

    async def _show_status(self, reply: Reply, heading: str) -> None:
        overview = await settings.overview(self.core, reply.guild.id)
        fault = why_cant_post(reply.guild, overview.guild.channel_id) or overview.guild.fault
        await reply.show(screens.status(overview, fault, heading))


def _when_and_where(
    channel: discord.TextChannel | None, time: str | None, timezone: str | None
) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    if channel:
        if lacking := missing(channel, TO_POST):
            raise Refusal(f"I can't post there yet. Give me these permissions in it: {lacking}.")
        changes["channel_id"] = channel.id
    if time:
        changes["post_time"] = parse_time(time)
    if timezone:
        changes["timezone"] = parse_zone(timezone)
    return changes
