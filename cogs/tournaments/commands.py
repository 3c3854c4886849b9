"""The /tournament commands and their buttons, and following the names of teams' roles."""

import asyncio
import logging
from collections.abc import Iterable, Sequence
from contextlib import nullcontext

import discord
from discord import app_commands

from bot.core.dates.date_words import in_english
from bot.core.setup import settings
from bot.db.errors import DatabaseError
from bot.errors import About, Refusal
from bot.features.tournaments import organising
from bot.features.tournaments.organising import Changes
from bot.features.tournaments.tournaments import Team
from bot.i18n import Message, Text
from cogs.framework.commands.base import MODERATORS_ONLY, BaseCog, action, moderators, responds
from cogs.framework.replies.interaction_reply import InteractionReply
from cogs.framework.replies.reply import Reply
from cogs.panel import calendar
from cogs.tournaments import overview, screens

log = logging.getLogger(__name__)

RETRY_AFTER_A_FAILURE = 10


def _teams(roles: Iterable[discord.Role | None]) -> list[Team]:
    return [Team(role.id, role.name) for role in roles if role]


class Tournaments(BaseCog):
    tournament = app_commands.Group(
        name="tournament",
        description="Run a contest (moderators)",
        default_permissions=MODERATORS_ONLY,
    )

    @tournament.command()
    @app_commands.describe(
        name="What it is called, in up to 60 characters",
        first="Its first day, such as today, friday or 4 Jan",
        last="Its last day. It can run for up to 31 days",
        **{f"team_{number}": "A role whose members play as a team" for number in range(1, 9)},
    )
    @responds
    @moderators
    async def create(
        self,
        reply: Reply,
        name: str,
        first: str,
        last: str,
        team_1: discord.Role | None = None,
        team_2: discord.Role | None = None,
        team_3: discord.Role | None = None,
        team_4: discord.Role | None = None,
        team_5: discord.Role | None = None,
        team_6: discord.Role | None = None,
        team_7: discord.Role | None = None,
        team_8: discord.Role | None = None,
    ) -> None:
        """Give some days' puzzles a table of their own, with teams if you like"""
        roles = (team_1, team_2, team_3, team_4, team_5, team_6, team_7, team_8)
        await self._create(reply, name, first, last, _teams(roles))

    @tournament.command()
    @responds
    @moderators
    async def end(self, reply: Reply) -> None:
        """End a tournament early, or cancel one that is planned"""
        found = await organising.unfinished(self.runtime, reply.guild.id)
        if not found:
            raise Refusal("No tournament is under way or planned.")
        await reply.show(screens.which(found) if found[1:] else screens.confirm_end(found[0]))

    @action("newtourney")
    @moderators
    async def plan(self, reply: InteractionReply) -> None:
        if given := await reply.ask(overview.new_form()):
            teams = _teams(map(reply.guild.get_role, given["teams"] or ()))
            name, first, last = given["name"], given["first"], given["last"]
            await self._create(reply, name, first, last, teams, given.about)

    @action("tourney")
    @moderators
    async def show(self, reply: Reply, tournament_id: str) -> None:
        await self._show(reply, int(tournament_id), screens.HEADING)

    @action("retourney")
    @moderators
    async def change(self, reply: InteractionReply, tournament_id: str, has_begun: str) -> None:
        async with calendar.unless_gone(reply):
            found, teams = await organising.with_teams(
                self.runtime, reply.guild.id, int(tournament_id)
            )
            role_ids = [team.role_id for team in teams if reply.guild.get_role(team.role_id)]
            form = overview.change_form(found.tournament, role_ids, has_begun=has_begun == "1")
            if not (given := await reply.ask(form)):
                return
            new = given.changed
            for day in new.keys() & {"first", "last"}:
                new[day] = in_english(new[day], reply.language)
            if "teams" in new:
                new["teams"] = _teams(map(reply.guild.get_role, new["teams"] or ()))
            await organising.change(
                self.runtime, reply.as_member, found.tournament.id, Changes(**new), given.about
            )
            await self._show(reply, found.tournament.id, Message("🏆 Tournament saved"))

    @action("endwhich")
    @moderators
    async def ask_to_end(self, reply: Reply, tournament_id: str) -> None:
        async with calendar.unless_gone(reply):
            found = await organising.unfinished(self.runtime, reply.guild.id)
            await reply.go_to(screens.confirm_end(organising.among(found, int(tournament_id))))

    @action("endit")
    @moderators
    async def confirm(self, reply: Reply, tournament_id: str, has_begun: str) -> None:
        told = has_begun == "1"
        async with calendar.unless_gone(reply):
            was = await organising.end(
                self.runtime, reply.as_member, int(tournament_id), has_begun=told
            )
            if was.has_begun == told:
                await calendar.show(reply, screens.ended(was))
            else:
                await reply.go_to(screens.confirm_end(was))

    async def _create(
        self,
        reply: Reply,
        name: str,
        first: str,
        last: str,
        teams: Sequence[Team],
        about: About = nullcontext,
    ) -> None:
        span = in_english(first, reply.language), in_english(last, reply.language)
        made = await organising.create(self.runtime, reply.as_member, name, span, teams, about)
        await self._show(reply, made.id, Message("🏆 Tournament created"))

    async def _show(self, reply: Reply, tournament_id: int, heading: Text) -> None:
        async with calendar.unless_gone(reply):
            found, teams = await organising.with_teams(self.runtime, reply.guild.id, tournament_id)
            guild = await settings.get(self.runtime, reply.guild.id)
            await reply.go_to(screens.details(found, teams, heading, paused=guild.paused))

    @BaseCog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.name != after.name:
            await self._follow_renames()

    @BaseCog.listener("on_ready")
    async def _follow_renames(self) -> None:
        """Keeps trying, because Discord won't tell of a rename again."""
        while not self.bot.is_closed():
            try:
                await self._rename_teams()
                break
            except DatabaseError as error:
                log.warning("Couldn't check the names of teams, and will try again: %s", error)
                await asyncio.sleep(RETRY_AFTER_A_FAILURE)

    async def _rename_teams(self) -> None:
        for tournament, team in await organising.current_teams(self.runtime):
            guild = self.bot.get_guild(tournament.guild_id)
            role = guild.get_role(team.role_id) if guild else None
            if role and role.name != team.name:
                await organising.rename_team(self.runtime, tournament.id, Team(role.id, role.name))
