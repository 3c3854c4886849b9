"""The /puzzles commands that set up the daily puzzles and report on them."""

from dataclasses import replace
from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot.core.dates.zones import matching_zones, parse_zone
from bot.core.days import conditions
from bot.core.days.schedule import parse_time
from bot.core.servers.guilds import Changes
from bot.core.setup import settings, shortages
from bot.errors import Refusal
from bot.i18n import Message
from cogs.framework import effects, roles
from cogs.framework.commands.base import BaseCog, action, holds, require_moderator, responds
from cogs.framework.commands.choices import GameOrBoth, LanguageChoice
from cogs.framework.effects import Fields, with_effects
from cogs.framework.permissions import TO_POST, missing
from cogs.framework.replies.interaction_reply import InteractionReply
from cogs.framework.replies.reply import Reply
from cogs.setup import diagnosis, role_making, screens

_MOST_CHOICES = 25
_Clearable = Literal["moderator_role", "champion_role", "reminder_role", "language"]
_describe_basics = app_commands.describe(
    channel="Where the daily puzzles are posted",
    time="When, such as 09:00 or 6pm",
    timezone="A city, or an offset such as UTC+2",
    language="The language of my messages and of the bundled dictionary",
)


async def _suggest_zones(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    zones = matching_zones(typed)[:_MOST_CHOICES]
    return [app_commands.Choice(name=zone, value=zone) for zone in zones]


class Moderation(BaseCog):
    # No default permissions: they would hide the commands from the moderator role.
    puzzles = app_commands.Group(name="puzzles", description="Run the daily puzzles (moderators)")

    @puzzles.command()
    @_describe_basics
    @app_commands.autocomplete(timezone=_suggest_zones)
    @responds
    async def setup(
        self,
        reply: Reply,
        channel: discord.TextChannel,
        time: str | None = None,
        timezone: str | None = None,
        language: LanguageChoice | None = None,
    ) -> None:
        """Start the daily puzzles (09:00 UTC unless you choose)"""
        await require_moderator(reply)
        place = _when_and_where(channel, time, timezone)
        touched = await self._change(reply, replace(place, language=language, paused=False))
        await self._show_status(reply, Message("Doublets is set up"), touched)

    @puzzles.command(name="settings")
    @_describe_basics
    @app_commands.describe(
        source="This server's own puzzles, or the daily that is shared with everyone",
        games="Which games are posted",
        difficulty="Weekly is easy on Monday and hard at the weekend",
        ladder_length="3 to 7 letters, or 0 to follow the difficulty",
        shift_length="3 to 6 letters, or 0 to follow the difficulty",
        wrap="Whether Z and A are neighbours in shift",
        scoring="Best counts a player's best finish. Strict also counts each slip as a move",
        share="Whether players can post their result cards",
        threads="Whether each daily post gets a discussion thread",
        solvers_room="Whether each daily gets a private thread for those who are done",
        races="Whether members can call races",
        coop="Whether members can start co-op ladders",
        challenges="Whether members can set their own ladders",
        moderator_role="A role that may use these commands",
        champion_role="A role for the winners of the last season",
        reminder_role="A role that members take with /remind, pinged by the daily post",
        clear="Stop using one of the roles, or the chosen language",
    )
    @app_commands.autocomplete(timezone=_suggest_zones)
    @responds
    async def configure(
        self,
        reply: Reply,
        channel: discord.TextChannel | None = None,
        time: str | None = None,
        timezone: str | None = None,
        language: LanguageChoice | None = None,
        source: Literal["own", "shared"] | None = None,
        games: GameOrBoth | None = None,
        difficulty: Literal["weekly", "easy", "normal", "hard"] | None = None,
        ladder_length: Literal[0, 3, 4, 5, 6, 7] | None = None,
        shift_length: Literal[0, 3, 4, 5, 6] | None = None,
        wrap: bool | None = None,
        scoring: Literal["best", "strict"] | None = None,
        share: bool | None = None,
        threads: bool | None = None,
        solvers_room: bool | None = None,
        races: bool | None = None,
        coop: bool | None = None,
        challenges: bool | None = None,
        moderator_role: discord.Role | None = None,
        champion_role: discord.Role | None = None,
        reminder_role: discord.Role | None = None,
        clear: Literal["moderator_role", "champion_role", "reminder_role", "language"]
        | None = None,
    ) -> None:
        """See or change the settings"""
        await require_moderator(reply)
        place = _when_and_where(channel, time, timezone)
        chosen: dict[roles.Purpose, discord.Role | None]
        chosen = {"champion": champion_role, "reminder": reminder_role}
        for purpose, role in chosen.items():
            if role and not await self._accepts(reply, role, purpose):
                return
        changes = replace(
            place,
            language=language or ("" if clear == "language" else None),
            source=source,
            games=games,
            difficulty=difficulty,
            ladder_length=ladder_length,
            shift_length=shift_length,
            wrap=wrap,
            scoring=scoring,
            share=share,
            threads=threads,
            solvers_room=solvers_room,
            races=races,
            coop=coop,
            challenges=challenges,
            moderator_role_id=_role_id(moderator_role, cleared=clear == "moderator_role"),
            champion_role_id=_role_id(champion_role, cleared=clear == "champion_role"),
            reminder_role_id=_role_id(reminder_role, cleared=clear == "reminder_role"),
        )
        touched = await self._change(reply, changes)
        overview = await settings.overview(self.runtime, reply.guild.id)
        warnings = [
            *await shortages.after(self.runtime, overview.guild, changes),
            *diagnosis.lesser_problems(reply, overview.guild),
        ]
        screen = screens.settings(overview, warnings, changed=bool(changes))
        lacking = [*roles.unset(overview.guild), *roles.unusable(reply.guild, overview.guild)]
        screen.rows.append(screens.role_offers(lacking))
        await reply.show(with_effects(screen, touched))

    async def _accepts(self, reply: Reply, role: discord.Role, purpose: roles.Purpose) -> bool:
        guild = await settings.get(self.runtime, reply.guild.id)
        if cause := roles.why_cant_use(role, guild, purpose):
            await reply.show(screens.role_refused(cause, purpose))
            return False
        roles.check_chooser(reply.member, role)
        return True

    @action("makerole")
    async def make_role(self, reply: Reply, purpose: roles.Purpose) -> None:
        await require_moderator(reply)
        role = await role_making.use_own_role(reply, purpose)
        await self.bot.scheduler.wake_and_wait(reply.guild.id)
        await reply.show(screens.role_made(role.id, purpose))

    @puzzles.command()
    @responds
    async def status(self, reply: Reply) -> None:
        """See when the next post is due, and any problem"""
        await require_moderator(reply)
        await self._show_status(reply, Message("Status"))

    @action("status")
    async def press_status(self, reply: Reply, guild_id: str) -> None:
        """A notice may have come by DM, to a process that can't see its server."""
        if reply.in_server:
            await require_moderator(reply)
            await self._show_status(reply, Message("Status"))
            return
        guild = await settings.get(self.runtime, int(guild_id))
        unused = await diagnosis.stored_warnings(self.runtime, guild.id)
        await reply.show(screens.status_by_dm(guild, unused))

    @puzzles.command()
    @responds
    async def pause(self, reply: Reply) -> None:
        """Stop the daily posts without breaking streaks"""
        await require_moderator(reply)
        touched = await self._change(reply, Changes(paused=True))
        await self._show_status(reply, Message("Paused"), touched)

    @puzzles.command()
    @responds
    async def resume(self, reply: Reply) -> None:
        """Start the daily posts again"""
        await require_moderator(reply)
        touched = await self._change(reply, Changes(paused=False))
        await self._show_status(reply, Message("Resumed"), touched)

    async def _change(self, reply: Reply, changes: Changes) -> Fields:
        before = await conditions.of(self.runtime, reply.guild.id)
        manages_server = holds(reply.member, "manage_guild")
        await settings.configure(
            self.runtime, reply.as_member, changes, manages_server=manages_server
        )
        if changes.language is not None and isinstance(reply, InteractionReply):
            reply.language = self.bot.private_language(reply.interaction)
        if changes.channel_id:
            is_deleted = partial(diagnosis.is_deleted, self.bot)
            await settings.bring_post_to(
                self.runtime, reply.guild.id, changes.channel_id, is_deleted
            )
        if changes:
            await self.bot.scheduler.wake_and_wait(reply.guild.id)
        return await effects.since(self.runtime, before)

    async def _show_status(
        self, reply: Reply, heading: Message, touched: Fields | None = None
    ) -> None:
        overview = await settings.overview(self.runtime, reply.guild.id)
        fault, warnings = await diagnosis.examine(reply, overview)
        screen = screens.status(overview, fault, warnings, heading)
        screen.rows.append(screens.role_offers(roles.unusable(reply.guild, overview.guild)))
        await reply.show(with_effects(screen, touched))


def _role_id(role: discord.Role | None, *, cleared: bool) -> int | None:
    if role:
        return role.id
    return 0 if cleared else None


def _when_and_where(
    channel: discord.TextChannel | None, time: str | None, timezone: str | None
) -> Changes:
    if channel and (lacking := missing(channel, TO_POST)):
        raise Refusal(
            "I can't post there yet. Give me these permissions in it: {permissions}.",
            permissions=lacking,
        )
    return Changes(
        channel_id=channel.id if channel else None,
        post_time=parse_time(time) if time else None,
        timezone=parse_zone(timezone) if timezone else None,
    )
