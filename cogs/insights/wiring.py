"""Where this feature joins the bot."""

from cogs.insights import panel
from cogs.insights.commands import Insights
from cogs.panel import members, parts

COGS = (Insights,)


def connect() -> None:
    parts.summary.add(panel.summary)
    members.offers.add(panel.offer)
