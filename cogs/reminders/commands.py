"""Reminders: a ping in a server, and a daily DM outside one."""

from typing import Literal

from discord import Role, app_commands

from bot.core.outbox import quarantine
from bot.core.setup import settings
from bot.errors import Refusal
from bot.features.reminders import daily_dms, pings
from bot.features.reminders.settings import REMINDER_ROLE
from bot.i18n import Message
from cogs.framework.commands.base import BaseCog, action, responds
from cogs.framework.limits.quarantine import Quarantined
from cogs.framework.replies.chat_reply import PRIVATE
from cogs.framework.replies.contexts import anywhere
from cogs.framework.replies.interaction_reply import InteractionReply
from cogs.framework.replies.reply import Reply
from cogs.framework.roles import why_cant_give, why_cant_use
from cogs.framework.screens.screen import Screen
from cogs.reminders import dms, screens


class Remind(BaseCog):
    @anywhere
    @app_commands.command(extras=PRIVATE)
    @app_commands.describe(switch="Leave it out to switch to the opposite of now")
    @responds
    async def remind(self, reply: Reply, switch: Literal["on", "off"] | None = None) -> None:
        """Turn your daily reminder on or off: a ping in a server, or a DM outside one"""
        if reply.in_server:
            await self._switch_ping(reply, switch)
            return
        dm = await daily_dms.find(self.runtime, reply.user.id)
        is_on = bool(dm and dm.due_at)
        if not _wants_on(switch, is_on):
            await self.stop_dms(reply)
        elif is_on:
            is_stopped = await quarantine.holds(self.runtime)
            text = screens.QUARANTINED if is_stopped else Message("🔔 Your daily DM is already on.")
            await reply.show(Screen(text=text, rows=[[screens.stop_button()]]))
        else:
            await self._start_dms(reply, was_closed=dm is not None)

    @action("stopdm")
    async def stop_dms(self, reply: Reply, _number: str = "") -> None:
        await daily_dms.turn_off(self.runtime, reply.user.id)
        await reply.say(screens.OFF)

    async def _start_dms(self, reply: Reply, *, was_closed: bool) -> None:
        daily_dms.before_trial(self.runtime, reply.player)
        try:
            channel_id = await dms.send_trial(
                self.bot, reply.user.id, _dm_channel(reply), reply.language
            )
        except Quarantined as error:
            raise Refusal(screens.QUARANTINED) from error
        except dms.FAILURES as error:
            if not dms.are_closed(error):
                raise Refusal(
                    "Discord isn't taking my DMs just now, so your daily DM is still off. "
                    "Try /remind again in a few minutes."
                ) from error
            await reply.show(screens.unreachable(was_closed=was_closed))
            return
        first_at = await daily_dms.turn_on(self.runtime, reply.player, channel_id)
        await reply.show(screens.turned_on(first_at, was_closed=was_closed))

    async def _switch_ping(self, reply: Reply, switch: str | None) -> None:
        guild = await settings.get(self.runtime, reply.guild.id)
        if not (role := reply.guild.get_role(guild[REMINDER_ROLE] or 0)):
            raise Refusal("There are no reminders here yet. A moderator can set them up.")
        has_it = bool(reply.member.get_role(role.id))
        on = _wants_on(switch, has_it)
        if on != has_it:
            if cause := why_cant_use(role, guild, REMINDER_ROLE) if on else why_cant_give(role):
                raise Refusal(
                    "A moderator needs to fix the reminder role first. {cause}", cause=cause
                )
            await self._set_role(reply, role, on=on)
        await reply.say(
            Message("🔔 I'll ping you with each daily post. `/remind` again turns it off.")
            if on
            else Message("🔕 Reminders are off.")
        )

    async def _set_role(self, reply: Reply, role: Role, *, on: bool) -> None:
        await pings.before_switching(self.runtime, reply.as_member, on=on)
        # Translators: for the server's audit log.
        reason = Message("Used /remind").render(reply.public_language)
        await (reply.member.add_roles if on else reply.member.remove_roles)(role, reason=reason)


def _wants_on(switch: str | None, is_on: bool) -> bool:
    return switch == "on" if switch else not is_on


def _dm_channel(reply: Reply) -> int | None:
    """The bot's DM with the person, if that is where they are."""
    elsewhere = isinstance(reply, InteractionReply) and not reply.interaction.context.dm_channel
    return None if elsewhere else reply.channel_id
