"""Answering a person, whether they used a slash command, a button or chat."""

import logging
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Coroutine
from dataclasses import replace
from typing import Any

import aiohttp
import discord

from bot.core.play.access import Closed
from bot.core.play.position import PlayContext
from bot.core.posting import languages, shared
from bot.core.servers.members import Member
from bot.core.servers.players import Player
from bot.errors import Refusal
from bot.i18n import Language, Message, Phrase, Text
from bot.puzzles.games import GAMES
from bot.words.bundled import DEFAULT_LANGUAGE
from cogs.framework.bot_base import BotBase
from cogs.framework.screens.screen import PRIMARY, Screen, button, panel_button
from cogs.framework.screens.text import plain

log = logging.getLogger(__name__)

APOLOGY = Message("Sorry, something went wrong on my side. Please try again in a moment.")
SERVERS_ONLY = Message("That works only in a server that has added me. Try /help.")
_EXPIRED_INTERACTION = 10062
_COMMAND = re.compile(r"\s`?/[a-z]")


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
    is_moderating = False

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

    async def go_to(self, screen: Screen) -> None:
        """Like `update`, but a message that others see is left alone."""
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
            async with self.bot.answers.until_closing(APOLOGY):
                if self.in_server:
                    self.player = replace(self.as_member, app_language=self.app_language)
                else:
                    await self._join_the_shared_daily()
                await handler
            return
        except Closed as closed:
            screen = _offer_todays(closed)
        except Refusal as refusal:
            screen = Screen(text=plain(refusal.message))
            # Discord may be hiding the command that it names.
            if self.is_moderating and _COMMAND.search(str(refusal)):
                screen.rows.append([panel_button()])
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

    async def follow(self, context: PlayContext) -> None:
        """Opening another language's board outside servers makes that their daily."""
        if not self.in_server and context.puzzle.series_id != self.player.series_id:
            await self._join_the_shared_daily()

    async def _join_the_shared_daily(self) -> None:
        own = await languages.follow(self.bot.runtime, self.user.id, self.app_language)
        self.daily_language = own.daily_at(self.bot.runtime.now())
        self.language = self.bot.language_called(own.spoken_on(self.daily_language))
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
            if cause := self._note(error) or self.bot.rate_limiter.cause:
                return cause
        log.error("Failed to answer %s", self._where, exc_info=error)
        return APOLOGY


def _offer_todays(error: Closed) -> Screen:
    label = Message("Play today's {game}", game=GAMES[error.game].noun)
    return Screen(text=error.message, rows=[[button(label, "today", error.game, style=PRIMARY)]])
