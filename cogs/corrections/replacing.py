"""Swapping an open puzzle, from the panel's Daily post or from /puzzles."""

from discord import app_commands

from bot.core.days.puzzles import StoredPuzzle
from bot.core.setup.settings import Overview
from bot.errors import Refusal
from bot.features.corrections import corrections
from bot.i18n import Message, Plural, Text
from cogs.corrections import screens
from cogs.framework.commands.base import action, moderators, responds
from cogs.framework.commands.choices import GameChoice
from cogs.framework.commands.subcommands import Subcommands
from cogs.framework.replies.interaction_reply import InteractionReply
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.confirming import confirmation
from cogs.framework.screens.screen import Button, Screen, Section, back, button, card
from cogs.framework.screens.text import puzzle_name

_TITLE = Message("Replace a puzzle")


def way_in(overview: Overview) -> Button | None:
    day = overview.day
    return button(_TITLE, "replacing") if day and overview.now < day.closes_at else None


def _choice(puzzles: list[StoredPuzzle], news: Text | None) -> Screen:
    what = Message("Swap one of today's puzzles for a new one. The channel is told.")
    sections = [
        Section(puzzle_name(each), button(Message("Replace"), "askreplace", each.id))
        for each in puzzles
    ]
    shown = card(_TITLE, what if puzzles else Message("No puzzle is open."))
    return Screen(shown, [[back("dailypost")]], text=news, v2=True, sections=sections)


def _question(puzzle: StoredPuzzle, finishers: int) -> Screen:
    named = puzzle_name(puzzle)
    return confirmation(
        Message("Replace {puzzle}?", puzzle=named),
        Plural("{count:,} player has solved it.", "{count:,} players have solved it.", finishers),
        Message("Its points and half-played boards are dropped here, and streaks are kept."),
        yes=button(Message("Replace {puzzle}", puzzle=named), "replace", puzzle.id),
        no=back("replacing"),
    )


class Replacing(Subcommands):
    group_name = "puzzles"

    @app_commands.command(name="replace")
    @app_commands.describe(game="Which of today's puzzles")
    @responds
    @moderators
    async def replace_daily(self, reply: Reply, game: GameChoice) -> None:
        """Swap a bad open puzzle. Its points are dropped and streaks are kept"""
        old = await corrections.todays(self.runtime, reply.as_member, game)
        await corrections.replace_daily(self.runtime, reply.as_member, old)
        await reply.show(Screen(text=screens.swapped(old)))

    @action("replacing")
    @moderators
    async def choose(self, reply: InteractionReply) -> None:
        await self._show(reply, None)

    @action("askreplace")
    @moderators
    async def ask(self, reply: InteractionReply, puzzle_id: str) -> None:
        try:
            old = await corrections.still_open(self.runtime, reply.guild.id, int(puzzle_id))
        except Refusal as refusal:
            await self._show(reply, refusal.message)
            return
        await reply.go_to(_question(old, await corrections.solvers(self.runtime, old)))

    @action("replace")
    @moderators
    async def confirm(self, reply: InteractionReply, puzzle_id: str) -> None:
        try:
            old = await corrections.still_open(self.runtime, reply.guild.id, int(puzzle_id))
            await corrections.replace_daily(self.runtime, reply.as_member, old)
            news = screens.swapped(old)
        except Refusal as refusal:
            news = refusal.message
        await self._show(reply, news)

    async def _show(self, reply: Reply, news: Text | None) -> None:
        puzzles = await corrections.open_dailies(self.runtime, reply.guild.id)
        await reply.go_to(_choice(puzzles, news))
