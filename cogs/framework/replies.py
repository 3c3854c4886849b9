"""Answering a person, whether they used a slash command, a button or chat."""

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Coroutine
from dataclasses import replace
from typing import Any, cast

import aiohttp
import discord

from bot.errors import Refusal
from bot.i18n import Language, Message, Phrase, Text, catalogues, render
from bot.services.daily import languages, shared
from bot.services.play.access import Closed
from bot.storage.tables.members import Member
from bot.storage.tables.players import Player
from bot.words.bundled import DEFAULT_LANGUAGE
from cogs.framework.bot_base import BotBase
from cogs.framework.callback import send_components
from cogs.framework.obstacles import UPLOADS_LIMITED
from cogs.framework.places import member_acting
from cogs.ui import boards
from cogs.ui.screen import Screen
from cogs.ui.text import clipped, plain

log = logging.getLogger(__name__)

# Discord allows three seconds, and the network needs its share of them.
DEFER_AFTER = 1.2
APOLOGY = Message("Sorry, something went wrong on my side. Please try again in a moment.")
SERVERS_ONLY = Message("That works only in a server that has added me. Try /help.")
_EXPIRED_INTERACTION = 10062
_LONGEST_FORM_TITLE = 45


class Reply(ABC):
    """Outside a server, `member`, `guild` and `as_member` refuse the person."""

    player: Player
    """A Member in a server. Elsewhere, it is set just before the handler runs."""
    in_dm = False
    """In a DM with the bot, as opposed to a server or a chat between people."""
    daily_language = DEFAULT_LANGUAGE
    """Whose shared daily is played outside a server."""
    app_language: str | None = None
    """That of the person's Discord app, which only an interaction tells."""

    def __init__(
        self, bot: BotBase, user: discord.abc.User, member: discord.Member | None, channel_id: int
    ) -> None:
        self.bot, self.user, self._member, self.channel_id = bot, user, member, channel_id
        self.language = bot.public_language(member.guild.id) if member else bot.language
        """Of what only this person sees."""
        self.in_server = member is not None
        if member:
            role_ids = tuple(role.id for role in member.roles)
            self.player = Member(member.guild.id, member.id, member.display_name, role_ids=role_ids)

    @property
    def public_language(self) -> Language:
        return self.bot.public_language(self.guild.id) if self.in_server else self.language

    @property
    def member(self) -> discord.Member:
        if not self._member:
            raise Refusal(SERVERS_ONLY)
        return self._member

    @property
    def guild(self) -> discord.Guild:
        return self.member.guild

    @property
    def as_member(self) -> Member:
        if not isinstance(self.player, Member):
            raise Refusal(SERVERS_ONLY)
        return self.player

    @property
    def account_name(self) -> str:
        """What Discord calls them everywhere. A nickname belongs to its server."""
        return self.user.global_name or self.user.name

    @property
    def _where(self) -> str:
        # Not shown: for the log.
        return f"in server {self.guild.id}" if self.in_server else "outside servers"

    def _note(self, error: discord.HTTPException) -> Phrase | None:
        return self.bot.obstacles.note(self.guild.id if self.in_server else None, error)

    @abstractmethod
    async def show(self, screen: Screen, *, public: bool = False) -> None:
        """Send a new message, which only this person sees unless it is public."""

    @abstractmethod
    async def refuse(self, screen: Screen) -> None: ...

    def defer(self) -> None:  # noqa: B027
        """Show that an answer is coming, where that is possible."""

    async def progress(self, text: Text) -> None:  # noqa: B027
        """Say what is taking time, in a message that the answer will replace."""

    async def update(self, screen: Screen) -> None:
        """Replace the message whose button was pressed, if there is one."""
        await self.show(screen)

    async def say(self, text: Text) -> None:
        await self.show(Screen(text=text))

    async def answer_with(self, handler: Coroutine[Any, Any, None]) -> None:
        began = time.monotonic()
        await self._handle_errors(handler)
        if self.bot.time_answer:
            self.bot.time_answer(time.monotonic() - began)

    async def _handle_errors(self, handler: Coroutine[Any, Any, None]) -> None:
        """The one error handler. Bad input gets its reason; a bug gets an apology and a log."""
        try:
            if not self.in_server:
                await self._join_the_shared_daily()
            await handler
            return
        except Closed as closed:
            screen = boards.closed(closed)
        except Refusal as refusal:
            screen = Screen(text=plain(refusal.message))
        except Exception as error:
            if not (explanation := self._explain(error)):
                return
            screen = Screen(text=explanation)
        finally:
            handler.close()  # It may never have begun.
        try:
            await self.refuse(screen)
        except (discord.HTTPException, discord.RateLimited, OSError, aiohttp.ClientError) as error:
            log.warning("Couldn't reply %s: %s", self._where, error)

    async def _join_the_shared_daily(self) -> None:
        own = await languages.follow(self.bot.runtime, self.user.id, self.app_language)
        self.language, self.daily_language = self.bot.language_called(own.messages), own.daily
        day = await shared.today(self.bot.runtime, self.daily_language)
        self.player = Player(day.series_id, self.user.id, self.account_name)

    def _explain(self, error: Exception) -> Phrase | None:
        """None if no reply could reach the person."""
        if isinstance(error, discord.RateLimited):
            return None
        if isinstance(error, discord.HTTPException):
            if error.code == _EXPIRED_INTERACTION:
                log.warning("An interaction %s expired unanswered", self._where)
                return None
            if cause := self._note(error) or self.bot.brake.cause:
                return cause
        log.error("Failed to answer %s", self._where, exc_info=error)
        return APOLOGY


class InteractionReply(Reply):
    """Defers by itself when the answer is slow, so no handler has to guess whether it will be."""

    def __init__(self, interaction: discord.Interaction) -> None:
        bot, member = cast(BotBase, interaction.client), member_acting(interaction)
        super().__init__(bot, interaction.user, member, interaction.channel_id or 0)
        self.interaction, self.in_dm = interaction, interaction.context.dm_channel
        self.app_language = catalogues.code_for(interaction.locale.value)
        self.language = bot.private_language(interaction)
        self._deferring: asyncio.Task[object] | None = None
        self._thinking = False
        # Asking `interaction.response` would make a cycle, which only a collection could free.
        self._responded = False
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self.defer)

    def defer(self) -> None:
        self._timer.cancel()
        if not self._deferring and not self._responded:
            self._thinking = self.interaction.message is None
            deferring = self.interaction.response.defer(ephemeral=True, thinking=self._thinking)
            self._deferring = asyncio.create_task(self._respond(deferring))

    async def _respond(self, first_response: Awaitable[object]) -> None:
        await first_response
        self._responded = True

    async def progress(self, text: Text) -> None:
        self.defer()
        await self._is_first_response()
        if self._thinking:
            await self.interaction.edit_original_response(
                **Screen(text=text).as_edit(self.language)
            )

    async def _is_first_response(self) -> bool:
        self._timer.cancel()
        deferring, self._deferring = self._deferring, None
        if deferring:
            await deferring
        return not self._responded

    async def show(self, screen: Screen, *, public: bool = False) -> None:
        try:
            await self._show(screen, public)
        except discord.HTTPException as error:
            if error.code != UPLOADS_LIMITED or not screen.card:
                raise
            cause = self._note(error)
            await self._show(screen.without_attachment(cause), public)

    async def _show(self, screen: Screen, public: bool) -> None:
        language = self.public_language if public else self.language
        if await self._is_first_response():
            if screen.v2 and not public:
                await self._send_components(screen.as_v2(language), in_place=False)
            else:
                send = self.interaction.response.send_message
                await self._respond(send(**screen.as_new(language), ephemeral=not public))
            return
        if self._thinking:
            # The deferred message is private for good, so a public answer has to follow it.
            placeholder = Screen(text=Message("Here it is:")) if public else screen
            await self.interaction.edit_original_response(**placeholder.as_edit(self.language))
            self._thinking = False
            if not public:
                return
        await self.interaction.followup.send(**screen.as_new(language), ephemeral=not public)

    async def _send_components(self, components: list[dict[str, Any]], *, in_place: bool) -> None:
        # Drawing all of a batch's boards before sending any suits the processor's caches.
        await asyncio.sleep(0)
        session = self.bot.brake.quick_session()
        await self._respond(
            send_components(self.interaction, components, session, in_place=in_place)
        )

    async def refuse(self, screen: Screen) -> None:
        await self.show(screen)

    async def update(self, screen: Screen) -> None:
        if self.interaction.message is None:
            await self.show(screen)
            return
        if self.interaction.message.flags.components_v2:  # Discord never lets a message go back.
            screen = replace(screen, v2=True)
        is_private = self.interaction.message.flags.ephemeral
        language = self.language if is_private else self.public_language
        if not await self._is_first_response():
            await self.interaction.edit_original_response(**screen.as_edit(language))
        elif screen.v2:
            await self._send_components(screen.as_v2(language), in_place=True)
        else:
            await self._respond(self.interaction.response.edit_message(**screen.as_edit(language)))

    async def ask(
        self, title: Text, form_id: str, label: Text, example: Text, above: Text | None = None
    ) -> None:
        """Open a one-box form. Its answer is routed by id, so it outlives a restart."""
        if not await self._is_first_response():
            raise Refusal("I was too slow to open the form. Please press the button again.")
        title, label, example = (render(each, self.language) for each in (title, label, example))
        # Discord's apps restore old drafts into a form whose id they have seen before.
        form = discord.ui.Modal(
            title=clipped(title, _LONGEST_FORM_TITLE), custom_id=f"{form_id}#{self.interaction.id}"
        )
        if above:
            form.add_item(discord.ui.TextDisplay(render(above, self.language)))
        box: discord.ui.TextInput[discord.ui.Modal]
        box = discord.ui.TextInput(custom_id="text", placeholder=example, max_length=1000)
        form.add_item(discord.ui.Label(text=label, component=box))
        form.stop()
        await self._respond(self.interaction.response.send_modal(form))
