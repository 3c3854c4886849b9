"""Answering a slash command, a button or a form."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, cast

import aiohttp
import discord

from bot.errors import Refusal
from bot.i18n import Message, Text, catalogues
from cogs.framework.bot_base import BotBase
from cogs.framework.limits.obstacles import UPLOADS_LIMITED
from cogs.framework.replies.contexts import member_acting
from cogs.framework.replies.reply import Reply
from cogs.framework.screens import drafts, forms
from cogs.framework.screens.forms import Answers, Form
from cogs.framework.screens.screen import Screen
from cogs.framework.screens.tiles import Emojis

# Discord allows three seconds, and the network needs its share of them.
DEFER_AFTER = 1.2
_ALREADY_ANSWERED = 40060


async def respond(send: Callable[[], Awaitable[object]]) -> None:
    """Send an interaction's first response. Discord takes only one, so a retry is safe.

    It may act and still answer 5xx, or drop the connection. The retry then finds it answered.
    """
    try:
        try:
            await send()
        except (aiohttp.ClientConnectionError, ConnectionError):
            await send()
    except discord.HTTPException as error:
        if error.code != _ALREADY_ANSWERED:
            raise


class _Modal(discord.ui.Modal):
    """Only for sending. The router answers it, so it outlives a restart."""

    def __init__(self, payload: dict[str, Any]) -> None:
        super().__init__(title=payload["title"])
        self._payload = payload
        self.stop()

    def to_dict(self) -> dict[str, Any]:
        return self._payload


class InteractionReply(Reply):
    """Defers by itself when the answer is slow, so no handler has to guess whether it will be."""

    def __init__(self, interaction: discord.Interaction) -> None:
        bot, member = cast(BotBase, interaction.client), member_acting(interaction)
        super().__init__(bot, interaction.user, member, interaction.channel_id or 0)
        self.interaction, self.in_dm = interaction, interaction.context.dm_channel
        self.app_language = catalogues.code_for(interaction.locale.value)
        self.language = bot.private_language(interaction)
        self.route = ""
        """The action and arguments that the router found."""
        self._data = cast(dict[str, Any], interaction.data)
        self._answers: Answers | None = None
        self._deferring: asyncio.Task[object] | None = None
        self._thinking = False
        # `interaction.response` doesn't know of a response whose confirmation was lost.
        self._responded = False
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self.defer)

    def defer(self) -> None:
        self._timer.cancel()
        if not self._deferring and not self._responded:
            self._thinking = self.interaction.message is None
            self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        defer = self.interaction.response.defer
        # If Discord took it after all, only an edit can replace "thinking…".
        with suppress(discord.DiscordServerError):
            await respond(lambda: defer(ephemeral=True, thinking=self._thinking))
        self._responded = True

    async def _respond(self, send: Callable[[], Awaitable[object]]) -> None:
        await respond(send)
        self._responded = True

    async def progress(self, text: Text) -> None:
        self.defer()
        await self._is_first_response()
        if self._thinking:
            await self.interaction.edit_original_response(
                **Screen(text=text).as_edit(self.language)
            )
        elif self._answers:
            await self.go_to(Screen(text=text, rows=[[self._answers.form.back]]))

    async def _is_first_response(self) -> bool:
        self._timer.cancel()
        if deferring := self._deferring:
            await asyncio.wait([deferring])  # Which leaves it running if the handler is cancelled.
            self._deferring = None
            deferring.result()
        return not self._responded

    async def show(self, screen: Screen, *, public: bool = False) -> None:
        await self._with_or_without_picture(screen, partial(self._show, public=public))

    async def _with_or_without_picture(
        self, screen: Screen, send: Callable[[Screen], Awaitable[None]]
    ) -> None:
        try:
            await send(screen)
        except discord.HTTPException as error:
            if error.code != UPLOADS_LIMITED or not screen.card:
                raise
            await send(screen.without_attachment(self._note(error)))

    def _emojis(self, public: bool) -> Emojis:
        tiles = self.bot.tiles
        return tiles.emojis if public and not self.in_dm else tiles.for_reader(self.user.id)

    async def _show(self, screen: Screen, public: bool) -> None:
        language = self.public_language if public else self.language
        emojis = self._emojis(public)
        if await self._is_first_response():
            send = self.interaction.response.send_message
            await self._respond(
                lambda: send(**screen.as_new(language, emojis), ephemeral=not public)
            )
            return
        if self._thinking:
            # The deferred message is private for good, so a public answer has to follow it.
            placeholder = Screen(text=Message("Here it is:")) if public else screen
            await self.interaction.edit_original_response(
                **placeholder.as_edit(self.language, emojis)
            )
            self._thinking = False
            if not public:
                return
        await self.interaction.followup.send(
            **screen.as_new(language, emojis), ephemeral=not public
        )

    async def refuse(self, screen: Screen) -> None:
        if self._answers and screen.text:
            await self.go_to(drafts.refusal(self._answers, screen.text, self.route))
        else:
            await self.show(screen)

    async def go_to(self, screen: Screen) -> None:
        message = self.interaction.message
        await (self.update if message and message.flags.ephemeral else self.show)(screen)

    async def update(self, screen: Screen) -> None:
        await self._with_or_without_picture(screen, self._update)

    async def _update(self, screen: Screen) -> None:
        if self.interaction.message is None:
            await self._show(screen, public=False)
            return
        if self.interaction.message.flags.components_v2:  # Discord never lets a message go back.
            screen = replace(screen, v2=True)
        is_private = self.interaction.message.flags.ephemeral
        language = self.language if is_private else self.public_language
        emojis = self._emojis(not is_private)
        if not await self._is_first_response():
            await self.interaction.edit_original_response(**screen.as_edit(language, emojis))
        else:
            edit = self.interaction.response.edit_message
            await self._respond(lambda: edit(**screen.as_edit(language, emojis)))

    async def open_form(self, form: Form, route: str) -> None:
        """`route` is the custom id of the action that gets the answers."""
        if not await self._is_first_response():
            raise Refusal("I was too slow to open the form. Please press the button again.")
        draft = drafts.kept_in(self.interaction.message, form, self.language)
        # Discord's apps restore old drafts into a form whose id they have seen before.
        modal = _Modal(form.payload(f"{route}#{self.interaction.id}", draft, self.language))
        await self._respond(lambda: self.interaction.response.send_modal(modal))

    async def ask(self, form: Form) -> Answers | None:
        """A press opens the form, and gives None. Submitting it runs the same action again.

        From then on, a refusal keeps what was entered.
        """
        if self.interaction.type is not discord.InteractionType.modal_submit:
            await self.open_form(form, self.route)
            return None
        self._answers = Answers(form, forms.submitted(self._data))
        self._answers.parse(self._attachment)
        return self._answers

    def _attachment(self, identifier: str) -> discord.Attachment:
        found = self._data["resolved"]["attachments"][identifier]
        return discord.Attachment(data=found, state=self.bot._connection)
