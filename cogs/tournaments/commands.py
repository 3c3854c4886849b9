"""The /tournament commands, and following the names of teams' roles."""

import asyncio
import logging

import discord
from discord import app_commands

from bot.core.dates.date_words import in_english
from bot.core.setup import settings
from bot.db.errors import DatabaseError
from bot.errors import Refusal
from bot.features.tournaments import organising
from bot.features.tournaments.tournaments import Team
from cogs.framework.commands.base import BaseCog, action, require_moderator, responds
from cogs.framework.replies.reply import Reply
from cogs.tournaments import screens

log = logging.getLogger(__name__)

RETRY_AFTER_A_FAILURE = 10


class Tournaments(BaseCog):
    tournament = app_commands.Group(name="tournament", description="Run a contest (moderators)")

    @tournament.command()
    @app_commands.describe(
        name="What it is called, in up to 60 characters",
        first="Its first day, such as today, friday or 4 Jan",
        last="Its last day. It can run for up to 31 days",
        **{f"team_{number}": "A role whose members play as a team" for number in range(1, 9)},
    )
    @responds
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
        await require_moderator(reply)
        roles = (team_1, team_2, team_3, team_4, team_5, team_6, team_7, team_8)
        teams = [Team(role.id, role.name) for role in roles if role]
        first, last = (in_english(each, reply.language) for each in (first, last))
        made = await organising.create(self.runtime, reply.as_member, name, first, last, teams)
        guild = await settings.get(self.runtime, reply.guild.id)
        await reply.show(screens.created(made, teams, paused=guild.paused))

    @tournament.command()
    @responds
    async def end(self, reply: Reply) -> None:
        """End a tournament early, or cancel one that is planned"""
        await require_moderator(reply)
        found = await organising.unfinished(self.runtime, reply.guild.id)
        if not found:
            raise Refusal("No tournament is under way or planned.")
        await reply.show(screens.which(found) if found[1:] else screens.confirm_end(found[0]))

    @action("endwhich")
    async def choose(self, reply: Reply, tournament_id: str) -> None:
        await require_moderator(reply)
        found = await organising.unfinished(self.runtime, reply.guild.id)
        # In a new message, or the second tap of a double tap would land on Yes.
        await reply.show(screens.confirm_end(organising.among(found, int(tournament_id))))

    @action("endit")
    async def confirm(self, reply: Reply, tournament_id: str, has_begun: str) -> None:
        await require_moderator(reply)
        told = has_begun == "1"
        was = await organising.end(
            self.runtime, reply.as_member, int(tournament_id), has_begun=told
        )
        if was.has_begun == told:
            await reply.update(screens.ended(was))
        else:
            await reply.show(screens.confirm_end(was))

    @action("keepit")
    async def keep(self, reply: Reply, tournament_id: str) -> None:
        await require_moderator(reply)
        found = await organising.unfinished(self.runtime, reply.guild.id)
        await reply.update(screens.kept(organising.among(found, int(tournament_id))))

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
