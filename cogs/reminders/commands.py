"""Reminders: a ping in a server, and a daily DM outside one."""

from typing import Literal

from discord import app_commands

from bot.core.outbox import quarantine
from bot.errors import Refusal
from bot.features.reminders import daily_dms
from bot.i18n import Message
from cogs.framework.commands.base import BaseCog, action, responds
from cogs.framework.limits.quarantine import Quarantined
from cogs.framework.replies.chat_reply import PRIVATE
from cogs.framework.replies.contexts import anywhere
from cogs.framework.replies.interaction_reply import InteractionReply
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import Screen
from cogs.reminders import dms, screens, switching


class Remind(BaseCog):
    @anywhere
    @app_commands.command(extras=PRIVATE)
    @app_commands.describe(switch="Leave it out to switch to the opposite of now")
    @responds
    async def remind(self, reply: Reply, switch: Literal["on", "off"] | None = None) -> None:
        """Turn your daily reminder on or off: a ping in a server, or a DM outside one"""
        if reply.in_server:
            on = _wants_on(switch, await switching.is_on(reply))
            await reply.show(await (switching.turn_on if on else switching.turn_off)(reply))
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

    @action("remindme")
    async def remind_me(self, reply: Reply) -> None:
        """The post can't show who has pressed it, so a second press turns nothing off."""
        await reply.show(await switching.turn_on(reply))

    @action("stopreminders")
    async def stop_reminders(self, reply: Reply) -> None:
        await reply.update(await switching.turn_off(reply))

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


def _wants_on(switch: str | None, is_on: bool) -> bool:
    return switch == "on" if switch else not is_on


def _dm_channel(reply: Reply) -> int | None:
    """The bot's DM with the person, if that is where they are."""
    elsewhere = isinstance(reply, InteractionReply) and not reply.interaction.context.dm_channel
    return None if elsewhere else reply.channel_id
