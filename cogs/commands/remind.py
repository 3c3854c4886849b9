"""Reminders: a ping in a server, and a daily DM outside one."""

from discord import app_commands

from bot.errors import Refusal
from bot.i18n import Message
from bot.services.daily import reminding
from bot.services.servers import reminders, settings
from cogs.delivery import dms
from cogs.framework.base import BaseCog, action, responds
from cogs.framework.chat_reply import PRIVATE
from cogs.framework.interaction_reply import InteractionReply
from cogs.framework.places import anywhere
from cogs.framework.replies import Reply
from cogs.framework.roles import why_cant_give, why_cant_offer
from cogs.ui import daily_dm


class Remind(BaseCog):
    @anywhere
    @app_commands.command(extras=PRIVATE)
    @responds
    async def remind(self, reply: Reply) -> None:
        """Turn your daily reminder on or off: a ping in a server, or a DM outside one"""
        if reply.in_server:
            await self._switch_ping(reply)
            return
        dm = await reminding.find(self.runtime, reply.user.id)
        if dm and dm.due_at:
            await self.stop_dms(reply)
        else:
            await self._start_dms(reply, was_closed=dm is not None)

    @action("stopdm")
    async def stop_dms(self, reply: Reply, _number: str = "") -> None:
        await reminding.turn_off(self.runtime, reply.user.id)
        await reply.say(daily_dm.OFF)

    async def _start_dms(self, reply: Reply, *, was_closed: bool) -> None:
        reminding.before_trial(self.runtime, reply.player)
        try:
            channel_id = await dms.send_trial(
                self.bot, reply.user.id, _dm_channel(reply), reply.language
            )
        except dms.FAILURES as error:
            if not dms.are_closed(error):
                raise Refusal(
                    "Discord isn't taking my DMs just now, so your daily DM is still off. "
                    "Try /remind again in a few minutes."
                ) from error
            await reply.show(daily_dm.unreachable(was_closed=was_closed))
            return
        first_at = await reminding.turn_on(self.runtime, reply.player, channel_id)
        await reply.show(daily_dm.turned_on(first_at, was_closed=was_closed))

    async def _switch_ping(self, reply: Reply) -> None:
        role_id = (await settings.get(self.runtime, reply.guild.id)).reminder_role_id
        if not (role := reply.guild.get_role(role_id or 0)):
            raise Refusal("There are no reminders here yet. A moderator can set them up.")
        has_it = reply.member.get_role(role.id)
        if cause := why_cant_give(role) if has_it else why_cant_offer(role):
            raise Refusal("A moderator needs to fix the reminder role first. {cause}", cause=cause)
        await reminders.before_switching(self.runtime, reply.as_member, on=not has_it)
        # Translators: for the server's audit log.
        reason = Message("Used /remind").render(reply.public_language)
        if has_it:
            await reply.member.remove_roles(role, reason=reason)
            await reply.say(Message("🔕 Reminders are off."))
        else:
            await reply.member.add_roles(role, reason=reason)
            await reply.say(
                Message("🔔 I'll ping you with each daily post. `/remind` again turns it off.")
            )


def _dm_channel(reply: Reply) -> int | None:
    """The bot's DM with the person, if that is where they are."""
    elsewhere = isinstance(reply, InteractionReply) and not reply.interaction.context.dm_channel
    return None if elsewhere else reply.channel_id
