"""Charting and exporting results, from the panel or from /puzzles."""

from functools import partial

from discord import app_commands

from bot.core.cooldowns import RESULT_EXPORTS
from bot.core.dates.date_words import in_english
from bot.features.insights import insights, spreadsheet
from cogs.framework.commands.base import action, moderators, responds
from cogs.framework.commands.subcommands import Subcommands
from cogs.framework.replies.interaction_reply import InteractionReply
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.drawing import drawn
from cogs.insights import screens


class Insights(Subcommands):
    group_name = "puzzles"

    @app_commands.command(name="insights")
    @responds
    async def insights_command(self, reply: Reply) -> None:
        """See charts of how many play, come back and finish"""
        await self.show_insights(reply)

    @action("insights")
    @moderators
    async def show_insights(self, reply: Reply) -> None:
        present = partial(screens.insights, language=reply.language)
        screen = await insights.report(self.runtime, reply.as_member, present)
        await reply.go_to(await drawn(self.runtime, reply.guild.id, screen))

    @app_commands.command(name="export")
    @app_commands.describe(
        first="The first day, such as 2027-01-04 or 4 Jan", last="The last day, such as yesterday"
    )
    @responds
    @moderators
    async def export_results(
        self, reply: Reply, first: str | None = None, last: str | None = None
    ) -> None:
        """Download the closed days' results as a spreadsheet"""
        await self._export(reply, await self._request(reply, first, last))

    @action("resultsfile")
    @moderators
    async def export_by_form(self, reply: InteractionReply) -> None:
        await spreadsheet.require_a_post(self.runtime, reply.guild.id)
        if not (answers := await reply.ask(screens.export_form())):
            return
        with answers.about("first"):
            await self._request(reply, answers["first"], None)
        with answers.about("last"):
            request = await self._request(reply, answers["first"], answers["last"])
        await self._export(reply, request)

    async def _request(
        self, reply: Reply, first: str | None, last: str | None
    ) -> spreadsheet.Request:
        first, last = (each and in_english(each, reply.language) for each in (first, last))
        return await spreadsheet.accept(self.runtime, reply.guild.id, first, last)

    async def _export(self, reply: Reply, request: spreadsheet.Request) -> None:
        self.runtime.cooldowns.spend(RESULT_EXPORTS, reply.user.id)
        reply.defer()
        sheet = await spreadsheet.sheet(self.runtime, request)
        await reply.go_to(
            await self.runtime.workers.in_thread(
                reply.guild.id, screens.spreadsheet, request, sheet, reply.language
            )
        )
