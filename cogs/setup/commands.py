"""The /puzzles commands that set up the daily puzzles and report on them."""

from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.core.days import conditions
from bot.core.servers.guilds import Guild
from bot.core.servers.setting import Changes, GivenRole, Setting, declared
from bot.core.setup import settings, shortages
from bot.errors import Refusal
from bot.i18n import Message
from cogs.framework import effects, roles
from cogs.framework.bot_base import BotBase
from cogs.framework.commands.base import BaseCog, action, holds, require_moderator, responds
from cogs.framework.effects import Fields, with_effects
from cogs.framework.replies.interaction_reply import InteractionReply
from cogs.framework.replies.reply import Reply
from cogs.setup import diagnosis, options, role_making, screens

_BASICS: list[Setting[Any]] = [Guild.channel_id, Guild.post_time, Guild.timezone, Guild.language]


class Moderation(BaseCog):
    # No default permissions: they would hide the commands from the moderator role.
    puzzles = app_commands.Group(name="puzzles", description="Run the daily puzzles (moderators)")

    def __init__(self, bot: BotBase) -> None:
        super().__init__(bot)
        # Not until now has every feature declared its settings.
        for command in (
            options.command(self, "setup", Moderation.setup, _BASICS, required=Guild.channel_id),
            options.command(self, "settings", Moderation.configure, declared(Setting), clears=True),
        ):
            self.puzzles.add_command(command)

    async def setup(self, reply: Reply, **given: Any) -> None:
        """Start the daily puzzles (09:00 UTC unless you choose)"""
        await require_moderator(reply)
        touched = await self._change(
            reply, options.changes(_BASICS, given) | Guild.paused.to(False)
        )
        await self._show_status(reply, Message("Doublets is set up"), touched)

    async def configure(self, reply: Reply, **given: Any) -> None:
        """See or change the settings"""
        await require_moderator(reply)
        changes = options.changes(declared(Setting), given)
        for setting in declared(GivenRole):
            if (role := given.get(setting.option)) and not await self._accepts(
                reply, role, setting
            ):
                return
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

    async def _accepts(self, reply: Reply, role: discord.Role, setting: GivenRole) -> bool:
        guild = await settings.get(self.runtime, reply.guild.id)
        if cause := roles.why_cant_use(role, guild, setting):
            await reply.show(screens.role_refused(cause, setting))
            return False
        roles.check_chooser(reply.member, role)
        return True

    @action("makerole")
    async def make_role(self, reply: Reply, purpose: str) -> None:
        await require_moderator(reply)
        setting = next((each for each in declared(GivenRole) if each.purpose == purpose), None)
        if not setting:
            raise Refusal("That button no longer does anything. Try /help.")
        role = await role_making.use_own_role(reply, setting)
        await self.bot.scheduler.wake_and_wait(reply.guild.id)
        await reply.show(screens.role_made(role.id, setting))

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
        touched = await self._change(reply, Guild.paused.to(True))
        await self._show_status(reply, Message("Paused"), touched)

    @puzzles.command()
    @responds
    async def resume(self, reply: Reply) -> None:
        """Start the daily posts again"""
        await require_moderator(reply)
        touched = await self._change(reply, Guild.paused.to(False))
        await self._show_status(reply, Message("Resumed"), touched)

    async def _change(self, reply: Reply, changes: Changes) -> Fields:
        before = await conditions.of(self.runtime, reply.guild.id)
        manages_server = holds(reply.member, "manage_guild")
        await settings.configure(
            self.runtime, reply.as_member, changes, manages_server=manages_server
        )
        if Guild.language in changes and isinstance(reply, InteractionReply):
            reply.language = self.bot.private_language(reply.interaction)
        if channel_id := changes.get(Guild.channel_id):
            is_deleted = partial(diagnosis.is_deleted, self.bot)
            await settings.bring_post_to(self.runtime, reply.guild.id, channel_id, is_deleted)
        if changes:
            await self.bot.scheduler.wake_and_wait(reply.guild.id)
        return await effects.since(self.runtime, before)

    async def _show_status(
        self, reply: Reply, heading: Message, touched: Fields | None = None
    ) -> None:
        overview = await settings.overview(self.runtime, reply.guild.id)
        fault, warnings = await diagnosis.examine(reply, overview)
        screen = screens.status(overview, fault, warnings, heading)
        screen.rows.append(
            screens.role_offers(await diagnosis.roles_to_offer(reply, overview.guild))
        )
        await reply.show(with_effects(screen, touched))
