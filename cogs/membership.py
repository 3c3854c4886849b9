"""Joining and leaving servers."""

import logging

import discord
from discord.ext import commands

from bot.services import membership
from cogs.base import Topic

log = logging.getLogger(__name__)


class Membership(Topic):
    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        log.info("Joined server %s", guild.id)
        await membership.joined(self.core, guild.id)
        self.bot.scheduler.wake(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        log.info("Removed from server %s", guild.id)
        await membership.removed(self.core, guild.id)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        log.info("Ready in %s servers", len(self.bot.guilds))
        await membership.reconcile(self.core, {guild.id for guild in self.bot.guilds})
        self.bot.scheduler.tick_by(self.core.now())
        self.bot.dispatch("membership_known")
