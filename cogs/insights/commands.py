"""The /puzzles commands that chart and export results."""

from functools import partial

from discord import app_commands

from bot.core.dates.date_words import in_english
from bot.features.insights import insights, spreadsheet
from cogs.framework.commands.base import require_moderator, responds
from cogs.framework.commands.subcommands import Subcommands
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.drawing import drawn
from cogs.insights import screens


class Insights(Subcommands):
    group_name = "puzzles"

    @app_commands.command(name="insights")
    @responds
    async def show_insights(self, reply: Reply) -> None:
        """See charts of how many play, come back and finish"""
        await require_moderator(reply)
        present = partial(screens.insights, language=reply.language)
        screen = await insights.report(self.runtime, reply.as_member, present)
        await reply.show(await drawn(self.runtime, reply.guild.id, screen))

    @app_commands.command(name="export")
    @app_commands.describe(
        first="The first day, such as 2027-01-04 or 4 Jan", last="The last day, such as yesterday"
    )
    @responds
    async def export_results(
        self, reply: Reply, first: str | None = None, last: str | None = None
    ) -> None:
        """Download the closed days' results as a spreadsheet"""
        await require_moderator(reply)
        first, last = (each and in_english(each, reply.language) for each in (first, last))
        request = await spreadsheet.accept(self.runtime, reply.as_member, first, last)
        reply.defer()
        sheet = await spreadsheet.sheet(self.runtime, request)
        await reply.show(
            await self.runtime.workers.in_thread(
                reply.guild.id, screens.spreadsheet, request, sheet, reply.language
            )
        )
