"""Leaderboards, stats, champions and reminders."""

from typing import Literal

import discord
from discord import app_commands

from bot.errors import Refusal
from bot.services import seasons, settings, standings, stats
from bot.services.standings import Leaderboard, Period
from bot.storage.members import Member
from cogs.base import Topic, action, responds
from cogs.chat_reply import OPEN, PRIVATE
from cogs.cooldown import Cooldown
from cogs.host import Host
from cogs.replies import Reply
from cogs.roles import why_cant_give
from cogs.ui import stats as stats_screens
from cogs.ui import tables


class Standings(Topic):
    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        self._costly = Cooldown(15, 60)

    @app_commands.command(extras=OPEN)
    @app_commands.describe(game="Both, unless you pick one", period="This month by default")
    @responds
    async def leaderboard(
        self,
        reply: Reply,
        game: Literal["both", "ladder", "shift"] = "both",
        period: Period = "month",
    ) -> None:
        """See who is ahead"""
        table = await self._table(reply, game, period, 0)
        await reply.show(tables.leaderboard(table, reply.member.id), public=not table.viewer_hidden)

    @action("ranks")
    async def turn_page(
        self, reply: Reply, game: str, period: str, page: str, owner: str = "0", *_: str
    ) -> None:
        table = await self._table(reply, game, period, int(page))
        screen = tables.leaderboard(table, reply.member.id)
        # Anyone else gets a copy of their own, with their own row at the foot.
        in_place = int(owner) == reply.member.id and not table.viewer_hidden
        await (reply.update(screen) if in_place else reply.show(screen))

    async def _table(self, reply: Reply, game: str, period: str, page: int) -> Leaderboard:
        chosen = None if game == "both" else game
        return await standings.leaderboard(self.core, reply.player, chosen, period, page)

    @app_commands.command(name="stats", extras=OPEN)
    @app_commands.describe(member="You, unless you pick someone")
    @responds
    async def show_stats(self, reply: Reply, member: discord.Member | None = None) -> None:
        """See a streak, a rank and a chart of results"""
        self._costly.spend(reply)
        subject = Member(reply.guild.id, member.id, member.display_name) if member else reply.player
        found = await stats.of_member(self.core, reply.player, subject)
        screen = await self.core.workers.in_thread(reply.guild.id, stats_screens.stats, found)
        await reply.show(screen, public=not found.member.hidden)

    @app_commands.command(extras=OPEN)
    @responds
    async def champions(self, reply: Reply) -> None:
        """See who won each past month"""
        titles = await seasons.past_champions(self.core, reply.guild.id)
        await reply.show(tables.champions(titles, 0), public=True)

    @action("champions")
    async def earlier_champions(self, reply: Reply, page: str) -> None:
        titles = await seasons.past_champions(self.core, reply.guild.id)
        await reply.show(tables.champions(titles, int(page)))

    @app_commands.command(extras=PRIVATE)
    @responds
    async def remind(self, reply: Reply) -> None:
        """Turn your daily ping on or off"""
        role_id = (await settings.get(self.core, reply.guild.id)).reminder_role_id
        if not (role := reply.guild.get_role(role_id or 0)):
            raise Refusal("There are no reminders here yet. A moderator can set them up.")
        if cause := why_cant_give(role):
            raise Refusal(f"A moderator needs to fix the reminder role first. {cause}")
        self._costly.spend(reply)
        if reply.member.get_role(role.id):
            await reply.member.remove_roles(role, reason="Used /remind")
            await reply.say("🔕 Reminders are off.")
        else:
            await reply.member.add_roles(role, reason="Used /remind")
            await reply.say("🔔 I'll ping you with each daily post. `/remind` again turns it off.")
