"""What insights show on the panel."""

from bot.features.insights import insights
from bot.i18n import Message, Plural, Text
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import Section, button
from cogs.panel import members, parts


async def summary(reply: Reply) -> parts.Part:
    return members.part(await _this_week(reply))


async def offer(reply: Reply) -> members.Offer:
    charts = Section(await _this_week(reply), button(Message("Insights"), "insights"))
    sheet = Section(Message("Results as a spreadsheet"), button(Message("Export"), "resultsfile"))
    return members.Offer(1, [charts, sheet])


async def _this_week(reply: Reply) -> Text:
    count = await insights.players_this_week(reply.bot.runtime, reply.guild.id)
    return Plural("{count:,} player this week", "{count:,} players this week", count)
