"""Setting up the daily post and changing it, by commands and from the panel."""

from typing import Any

from discord import app_commands

from bot.core.servers.guilds import Guild
from bot.core.servers.setting import Changes, GivenRole, Setting, declared
from bot.core.setup import settings, shortages
from bot.errors import Refusal
from bot.i18n import Message, Text
from cogs.framework import roles
from cogs.framework.bot_base import BotBase
from cogs.framework.commands.base import MODERATORS_ONLY, BaseCog, action, moderators, responds
from cogs.framework.effects import Fields, with_effects
from cogs.framework.replies.interaction_reply import InteractionReply
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import Screen
from cogs.panel import parts
from cogs.setup import changing, diagnosis, fields, options, role_making, screens

_STALE = Message("That button no longer does anything. Try /help.")
_SET_UP = Message("Doublets is set up")
_SAVED = Message("Settings saved")


class Moderation(BaseCog):
    puzzles = app_commands.Group(
        name="puzzles",
        description="Run the daily puzzles (moderators)",
        default_permissions=MODERATORS_ONLY,
    )

    def __init__(self, bot: BotBase) -> None:
        super().__init__(bot)
        # Not until now has every feature declared its settings.
        for command in (
            options.command(self, "setup", Moderation.setup, settings.BASICS, Guild.channel_id),
            options.command(self, "settings", Moderation.configure, declared(Setting), clears=True),
        ):
            self.puzzles.add_command(command)

    @moderators
    async def setup(self, reply: Reply, /, **given: Any) -> None:
        """Start the daily puzzles (09:00 UTC unless you choose)"""
        guild = await settings.get(self.runtime, reply.guild.id)
        changes = options.changes(reply, guild, settings.BASICS, given) | Guild.paused.to(False)
        touched = await changing.save(reply, changes)
        screen = await self._daily_post(reply, _SET_UP, touched)
        await reply.show(screens.noting_no_zone(screen, guild, changes))

    @action("setup")
    @moderators
    async def set_up_here(self, reply: InteractionReply) -> None:
        guild = await settings.get(self.runtime, reply.guild.id)
        if guild.channel_id:  # Perhaps by another moderator, while this one's form was open.
            screen = await self._daily_post(reply)
            screen.text = Message("Doublets is already set up here, so I changed nothing.")
            await reply.go_to(screen)
        elif answers := await reply.ask(fields.first_form(reply, guild)):
            touched = await changing.save(reply, fields.first_changes(reply, guild, answers))
            await reply.go_to(await self._daily_post(reply, _SET_UP, touched))

    @moderators
    async def configure(self, reply: Reply, /, **given: Any) -> None:
        """See or change the settings"""
        guild = await settings.get(self.runtime, reply.guild.id)
        try:
            changes = options.changes(reply, guild, declared(Setting), given)
        except changing.UnusableRole as refusal:
            await reply.show(screens.role_refused(refusal.message, refusal.setting))
            return
        touched = await changing.save(reply, changes)
        screen = await self._settings(reply, list(fields.groups()), changes=changes)
        await reply.show(screens.noting_no_zone(with_effects(screen, touched), guild, changes))

    @action("settings")
    @moderators
    async def show_settings(self, reply: Reply) -> None:
        await reply.go_to(await self._settings(reply, _page(advanced=False)))

    @action("advanced")
    @moderators
    async def show_advanced(self, reply: Reply) -> None:
        await reply.go_to(await self._settings(reply, _page(advanced=True)))

    @action("editsettings")
    @moderators
    async def edit_settings(self, reply: InteractionReply, option: str) -> None:
        if not (group := fields.group_with(option)):
            raise Refusal(_STALE)
        guild = await settings.get(self.runtime, reply.guild.id)
        back_to = "dailypost" if group.basic else "advanced" if group.advanced else "settings"
        if not (answers := await reply.ask(fields.of_group(reply, guild, group, back_to))):
            return
        changes = fields.changes(reply, guild, group, answers)
        touched = await changing.save(reply, changes) if changes else None
        if group.basic:
            screen = await self._daily_post(reply, _SAVED if changes else None)
        else:  # Alone, so that on a phone a warning isn't a screen above the group.
            above = "dailypost" if group.advanced else "settings"
            screen = await self._settings(reply, [group], above, changes or None)
        await reply.go_to(with_effects(screen, touched))

    @action("makerole")
    @moderators
    async def make_role(self, reply: Reply, purpose: str) -> None:
        setting = next((each for each in declared(GivenRole) if each.purpose == purpose), None)
        if not setting:
            raise Refusal(_STALE)
        role = await role_making.use_own_role(reply, setting)
        await self.bot.scheduler.wake_and_wait(reply.guild.id)
        groups = [each for each in fields.groups() if setting in each.settings]
        screen = await self._settings(reply, groups, "settings")
        screen.text = setting.made_reply(setting.show(role.id))
        await reply.go_to(screen)

    @puzzles.command()
    @responds
    async def status(self, reply: Reply) -> None:
        """See when the next post is due, and any problem"""
        await self.show_daily_post(reply)

    @action("dailypost")
    @moderators
    async def show_daily_post(self, reply: Reply) -> None:
        await reply.go_to(await self._daily_post(reply))

    @action("status")
    async def press_status(self, reply: Reply, guild_id: str) -> None:
        """A notice may have come by DM, to a process that can't see its server."""
        if reply.in_server:
            await self.show_daily_post(reply)
            return
        guild = await settings.get(self.runtime, int(guild_id))
        unused = await diagnosis.stored_warnings(self.runtime, guild.id)
        await reply.show(screens.status_by_dm(guild, unused))

    @puzzles.command()
    @responds
    async def pause(self, reply: Reply) -> None:
        """Stop the daily posts without breaking streaks"""
        await self.press_pause(reply)

    @action("pause")
    @moderators
    async def press_pause(self, reply: Reply) -> None:
        touched = await changing.save(reply, Guild.paused.to(True))
        await reply.go_to(await self._daily_post(reply, Message("Paused"), touched))

    @puzzles.command()
    @responds
    async def resume(self, reply: Reply) -> None:
        """Start the daily posts again"""
        await self.press_resume(reply)

    @action("resume")
    @moderators
    async def press_resume(self, reply: Reply) -> None:
        touched = await changing.save(reply, Guild.paused.to(False))
        await reply.go_to(await self._daily_post(reply, Message("Resumed"), touched))

    @action("postagain")
    @moderators
    async def post_again(self, reply: Reply) -> None:
        """Does nothing if the post is already back."""
        if channel_id := (await settings.get(self.runtime, reply.guild.id)).channel_id:
            await changing.bring_post_to(reply, channel_id)
        await self.show_daily_post(reply)

    async def _daily_post(
        self, reply: Reply, heading: Text | None = None, touched: Fields | None = None
    ) -> Screen:
        overview = await settings.overview(self.runtime, reply.guild.id)
        health = await diagnosis.examine(reply, overview)
        return with_effects(screens.daily_post(overview, health, heading), touched)

    async def _settings(
        self,
        reply: Reply,
        groups: list[fields.Group],
        back_to: str = "dailypost",
        changes: Changes | None = None,
    ) -> Screen:
        """Puzzles are slow to count, so that is done only after `changing.save`."""
        overview = await settings.overview(self.runtime, reply.guild.id)
        guild = overview.guild
        few = [] if changes is None else await shortages.after(self.runtime, guild, changes)
        warnings = [*few, *diagnosis.lesser_problems(reply, guild)]
        lacking = [*roles.unset(guild), *roles.unusable(reply.guild, guild)]
        heading = _SAVED if changes else None
        return screens.settings(overview, groups, warnings, lacking, heading, back_to)


def _page(*, advanced: bool) -> list[fields.Group]:
    """Channel and time have their own button, a screen above."""
    return [each for each in fields.groups() if each.advanced == advanced and not each.basic]


async def summary(reply: Reply) -> parts.Part:
    overview = await settings.overview(reply.bot.runtime, reply.guild.id)
    return screens.summary(overview, await diagnosis.examine(reply, overview))
