"""Where this feature joins the bot."""

from bot.core.results import stats
from cogs.world import screens

COGS = ()


def connect() -> None:
    stats.extra_lines.add(screens.stats_lines)
