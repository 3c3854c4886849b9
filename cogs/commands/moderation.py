"""The /puzzles commands."""

from typing import Any, Literal

import discord
from discord import app_commands

from bot.errors import Refusal
from bot.puzzles.games import GameName
from bot.services.daily import corrections
from bot.services.daily.dates import parse_span
from bot.services.daily.schedule import Schedule, parse_time
from bot.services.daily.zones import matching_zones, parse_zone
from bot.services.rankings import export
from bot.services.servers import settings
from bot.storage.tables.days import Day
from bot.storage.tables.guilds import Guild
from cogs.framework import roles
from cogs.framework.base import BaseCog, holds, require_moderator, responds
from cogs.framework.bot_base import BotBase
from cogs.framework.cooldown import Cooldown
from cogs.framework.permissions import FOR_THREADS, TO_INVITE, TO_POST, missing, why_cant_post
from cogs.framework.replies import Reply
from cogs.ui import settings as screens
from cogs.ui.screen import download
from cogs.ui.text import name, puzzle_name

_MOST_CHOICES = 25
_SHAPES_THE_PUZZLES = {"games", "difficulty", "ladder_length", "shift_length", "wrap"}
_WHEN_AND_WHERE = {
    "channel": "Where the daily puzzles are posted",
    "time": "When, such as 09:00 or 6pm",
    "timezone": "A city, or an offset such as UTC+2",
}


async def _suggest_zones(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    zones = matching_zones(typed)[:_MOST_CHOICES]
    return [app_commands.Choice(name=zone, value=zone) for zone in zones]


class Moderation(BaseCog):
    # No default permissions: they would hide the commands from the moderator role.
    puzzles = app_commands.Group(name="puzzles", description="Run the daily puzzles (moderators)")

    def __init__(self, bot: BotBase) -> None:
        super().__init__(bot)
        self._costly = Cooldown(20, 300)
        self._exports = Cooldown(5, 300)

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
        threads="Whether each daily post gets a discussion thread",
        races="Whether members can call races",
        coop="Whether members can start co-op ladders",
        challenges="Whether members can set their own ladders",
        moderator_role="A role that may use these commands",
        champion_role="A role for the winners of the last season",
        reminder_role="A role that members take with /remind, pinged by the daily post",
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
        threads: bool | None = None,
        races: bool | None = None,
        coop: bool | None = None,
        challenges: bool | None = None,
        moderator_role: discord.Role | None = None,
        champion_role: discord.Role | None = None,
        reminder_role: discord.Role | None = None,
        clear: Literal["moderator_role", "champion_role", "reminder_role"] | None = None,
    ) -> None:
        """See or change the settings"""
        await require_moderator(reply)
        choices = {"games": games, "difficulty": difficulty, "wrap": wrap, "share": share}
        choices |= {"threads": threads, "races": races, "coop": coop, "challenges": challenges}
        lengths = {"ladder_length": ladder_length, "shift_length": shift_length}
        changes = _when_and_where(channel, time, timezone)
        changes |= {key: value for key, value in choices.items() if value is not None}
        changes |= {key: value or None for key, value in lengths.items() if value is not None}
        changes |= {f"{clear}_id": None} if clear else {}
        for key, role in (("champion_role_id", champion_role), ("reminder_role_id", reminder_role)):
            if role:
                roles.check_choice(reply.member, role, offered=key == "reminder_role_id")
                changes[key] = role.id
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
        overview = await settings.overview(self.runtime, reply.guild.id)
        try:
            warnings = (
                await settings.shortages(self.runtime, overview.guild) if worth_counting else []
            )
        except Refusal as refusal:  # The settings are saved, even if the dictionary is unusable.
            warnings = [str(refusal)]
        warnings += _missing_extras(reply, overview.guild)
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
        new = await corrections.replace_daily(self.runtime, reply.player, game)
        await reply.say(
            f"{puzzle_name(new)} is a new puzzle now. Points on the old one are dropped, "
            "and everyone who finished it keeps the day for their streak."
        )

    @puzzles.command()
    @app_commands.describe(
        member="Whose result", game="Which game", number="The day's number. The latest by default"
    )
    @responds
    async def void(
        self,
        reply: Reply,
        member: discord.User,
        game: GameName,
        number: app_commands.Range[int, 1] | None = None,
    ) -> None:
        """Strike a cheated result"""
        await require_moderator(reply)
        puzzle = await corrections.void(self.runtime, reply.guild.id, member.id, game, number)
        await reply.say(
            f"Struck **{name(member.display_name)}**'s result on {puzzle_name(puzzle)}. "
            "It no longer counts for points or streak, and can't be played again for rank."
        )

    @puzzles.command(name="export")
    @app_commands.describe(
        first="The first day, such as 2027-01-04 or 4 Jan", last="The last day, such as yesterday"
    )
    @responds
    async def export_results(
        self, reply: Reply, first: str | None = None, last: str | None = None
    ) -> None:
        """Download the closed days' results as a spreadsheet"""
        await require_moderator(reply)
        overview = await settings.overview(self.runtime, reply.guild.id)
        if not overview.day:
            raise Refusal("There is nothing to export: no puzzle has been posted here yet.")
        today = Schedule.of(overview.guild).local(overview.now).date()
        since, until = parse_span(first, last, today)
        self._exports.spend(reply)
        reply.defer()
        request = (self.runtime.db.path.resolve(), reply.guild.id, overview.now, since, until)
        sheet = await self.runtime.workers.in_process(
            reply.guild.id, export.closed_days_csv, *request
        )
        span = f" from {since}" * bool(first) + f" up to {until}" * bool(last)
        text = f"Every result from the closed days{span}."
        try:
            screen = await self.runtime.workers.in_thread(
                reply.guild.id, download, text, "results.csv", sheet
            )
        except Refusal:
            raise Refusal(
                "That is too large for Discord, even zipped. "
                "Export fewer days at a time with `first` and `last`."
            ) from None
        await reply.show(screen)

    async def _change(self, reply: Reply, changes: dict[str, Any]) -> None:
        await settings.change(self.runtime, reply.guild.id, **changes)
        day = (await settings.overview(self.runtime, reply.guild.id)).day
        if (
            "channel_id" in changes
            and day
            and not await _is_posted_in(changes["channel_id"], day, reply)
        ):
            await settings.repost_open_day(self.runtime, reply.guild.id)
        await self.bot.scheduler.wake_and_wait(reply.guild.id)

    async def _show_status(self, reply: Reply, heading: str) -> None:
        overview = await settings.overview(self.runtime, reply.guild.id)
        fault = why_cant_post(reply.guild, overview.guild.channel_id)
        fault = fault or reply.bot.brake.cause or overview.guild.fault
        warnings = _missing_extras(reply, overview.guild)
        day = overview.day
        if not fault and day and overview.now < day.closes_at and await _is_deleted(day, reply):
            warnings.append(
                f"The post of #{day.number} has been deleted. "
                "Run `/puzzles setup` with the same channel to bring it back."
            )
        await reply.show(screens.status(overview, fault, warnings, heading))


async def _is_posted_in(channel_id: int, day: Day, reply: Reply) -> bool:
    return day.channel_id == channel_id and not await _is_deleted(day, reply)


async def _is_deleted(day: Day, reply: Reply) -> bool:
    """False unless Discord says so."""
    if not day.channel_id or not day.message_id:
        return False
    try:
        await reply.bot.get_partial_messageable(day.channel_id).fetch_message(day.message_id)
    except discord.HTTPException as error:
        return isinstance(error, discord.NotFound)
    return False


def _missing_extras(reply: Reply, guild: Guild) -> list[str]:
    """What doesn't stop the daily post, but does stop something else."""
    server = reply.guild
    found = roles.problems(server, guild) + reply.bot.obstacles.causes(server.id)
    if (channel := server.get_channel(guild.channel_id or 0)) and not missing(channel, TO_POST):
        if missing(channel, TO_INVITE):
            found.append("Without Manage Messages, I can't delete answers typed in chat.")
        if guild.threads and (lacking := missing(channel, FOR_THREADS)):
            found.append(f"Daily threads need these permissions: {lacking}.")
    return found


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
