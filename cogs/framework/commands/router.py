"""Sends every press, pick and form to its handler by custom id, so all outlive a restart."""

from contextlib import suppress
from inspect import signature
from typing import Any, cast

import aiohttp
import discord
from discord.ext import commands

from bot.errors import Refusal
from cogs.framework.bot_base import BotBase
from cogs.framework.commands.base import BaseCog, is_moderator
from cogs.framework.commands.taps import Taps
from cogs.framework.replies.interaction_reply import InteractionReply
from cogs.framework.screens import forms
from cogs.framework.screens.screen import TWIN, custom_id, without_post_id

ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)
# Their first argument is a puzzle's id, which is enough to draw its board again.
_BOARD_ACTIONS = {"move", "dial", "keypad", "try", "hint"}


class Router(BaseCog):
    def __init__(self, bot: BotBase) -> None:
        super().__init__(bot)
        self._taps = Taps()

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """The bot passes on only the kinds that are `ROUTED`."""
        data = cast(dict[str, Any], interaction.data)
        is_tap = interaction.type is discord.InteractionType.component
        handler = self.bot.actions.get(data["custom_id"].partition(":")[0])
        pages = getattr(handler, "pages", False)
        if is_tap and self._taps.is_stray(interaction, data["custom_id"], pages=pages):
            # Unacknowledged, it would show as "This interaction failed".
            with suppress(discord.HTTPException, discord.RateLimited, OSError, aiohttp.ClientError):
                await interaction.response.defer()
            return
        reply = InteractionReply(interaction)
        await reply.answer_with(self._route(reply, data))

    async def _route(self, reply: InteractionReply, data: dict[str, Any]) -> None:
        identifier = without_post_id(data["custom_id"]).partition(TWIN)[0]
        # What follows a # only makes a form's id unique. A button's id may hold typed text.
        if "components" in data:
            identifier = identifier.partition("#")[0]
        name, *arguments = identifier.split(":")
        arguments += data.get("values", ())
        reply.route = custom_id(name, *arguments)
        if (typed := forms.submitted(data).get(forms.ONE_BOX)) is not None:
            arguments.append(typed)
        if self._understands(name, arguments):
            await self.bot.actions[name](reply, *arguments)
        elif name in _BOARD_ACTIONS and arguments:
            await self.bot.actions["board"](reply, arguments[0])
        else:
            # So that the refusal offers the panel, which has whatever the button was for.
            reply.is_moderating = reply.in_server and await is_moderator(self.runtime, reply.member)
            raise Refusal("That button no longer does anything. Try /help.")

    def _understands(self, name: str, arguments: list[str]) -> bool:
        try:
            signature(self.bot.actions[name]).bind(None, *arguments)
        except (KeyError, TypeError):
            return False
        return True
