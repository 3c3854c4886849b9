"""Leaderboards and stats."""

from collections.abc import Awaitable
from typing import Any

import discord
from discord import app_commands

from bot.core.results import leaderboards, public_posts, stats
from bot.core.results.leaderboards import Leaderboard
from bot.core.servers.members import Member
from bot.errors import Refusal
from bot.hooks import Hook
from cogs.framework.bot_base import BotBase
from cogs.framework.commands.base import BaseCog, action, responds
from cogs.framework.commands.choices import GameOrBoth
from cogs.framework.replies.chat_reply import OPEN, ChatReply
from cogs.framework.replies.contexts import anywhere
from cogs.framework.replies.interaction_reply import InteractionReply
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.drawing import drawn
from cogs.framework.screens.screen import Screen
from cogs.results import stats as stats_screens
from cogs.results import tables

private_stats = Hook[[Reply], Awaitable[Screen | None]]()
"""What follows a player's own stats, for their eyes only."""


def _subject(viewer: Member, picked: discord.Member | discord.User | None) -> Member:
    if isinstance(picked, discord.User):
        raise Refusal("That person isn't in this server. Pick one of its members.")
    return Member(viewer.guild_id, picked.id, picked.display_name) if picked else viewer


def offer_periods(command: app_commands.Command[Any, ..., None]) -> None:
    """Set the choices of its `period`. Features add theirs too late for an annotation."""
    periods = [*leaderboards.PERIODS, *(each.name for each in leaderboards.extra_periods())]
    choices = [app_commands.Choice(name=each, value=each) for each in periods]
    app_commands.choices(period=choices)(command)


def _may_post(reply: Reply) -> bool:
    return public_posts.try_spend(reply.bot.runtime, reply.channel_id)


async def _table(reply: Reply, game: str, period: str, page: int) -> Leaderboard:
    chosen = None if game == "both" else game
    return await leaderboards.leaderboard(reply.bot.runtime, reply.as_member, chosen, period, page)


async def show_leaderboard(reply: Reply, game: str, period: str) -> None:
    table = await _table(reply, game, period, 0)
    if isinstance(reply, ChatReply) and _may_post(reply):
        await reply.show(tables.posted_leaderboard(table), public=True)
    else:
        await reply.show(tables.leaderboard(table))


class Standings(BaseCog):
    def __init__(self, bot: BotBase) -> None:
        super().__init__(bot)
        offer_periods(self.leaderboard)

    @app_commands.command(extras=OPEN)
    @app_commands.describe(game="Both, unless you pick one", period="This month by default")
    @responds
    async def leaderboard(
        self, reply: Reply, game: GameOrBoth = "both", period: str = "month"
    ) -> None:
        """See who is ahead"""
        await show_leaderboard(reply, game, period)

    @action("ranks", pages=True)
    async def show_page(
        self, reply: InteractionReply, game: str, period: str, page: str, *_: str
    ) -> None:
        screen = tables.leaderboard(await _table(reply, game, period, int(page)))
        pressed = reply.interaction.message
        await (reply.update(screen) if pressed and pressed.flags.ephemeral else reply.show(screen))

    @action("postranks")
    async def post_table(self, reply: InteractionReply, game: str, period: str, page: str) -> None:
        granted = reply.interaction.permissions
        in_thread = isinstance(reply.interaction.channel, discord.Thread)
        if not (granted.send_messages_in_threads if in_thread else granted.send_messages):
            raise Refusal("You can't post in this channel. Try /leaderboard in one where you can.")
        public_posts.spend(self.runtime, reply.channel_id)
        table = await _table(reply, game, period, int(page))
        await reply.update(tables.leaderboard(table, posted=True))
        await reply.show(tables.posted_leaderboard(table), public=True)

    @anywhere
    @app_commands.command(name="stats", extras=OPEN)
    @app_commands.describe(member="You, unless you pick someone")
    @responds
    async def show_stats(
        self, reply: Reply, member: discord.Member | discord.User | None = None
    ) -> None:
        """See a streak, a rank and a chart of results"""
        if isinstance(viewer := reply.player, Member):
            found = await stats.of_member(self.runtime, viewer, _subject(viewer, member))
        else:
            found = await stats.on_shared_daily(self.runtime, viewer, (member or reply.user).id)
        is_own = not member or member.id == reply.user.id
        private = [each for ask in (private_stats(reply) if is_own else ()) if (each := await ask)]
        # Chat posts the public part, with an Open button for the rest.
        reopened = private and isinstance(reply, InteractionReply) and reply.interaction.message
        public = not found.hidden and not reopened and _may_post(reply)
        language = reply.public_language if public else reply.language
        screen = stats_screens.stats(found, language)
        screen = await drawn(self.runtime, viewer.queue_key, screen)
        await reply.show(screen, public=public)
        if public or not isinstance(reply, ChatReply):  # Or there is an Open button already.
            for each in private:
                await reply.show(await drawn(self.runtime, viewer.queue_key, each))
