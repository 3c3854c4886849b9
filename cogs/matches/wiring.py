"""Where this feature joins the bot."""

from bot.core.days import puzzles
from bot.features.matches import matches, races
from cogs.matches import delivery
from cogs.matches.commands import Together

COGS = (Together,)


def connect() -> None:
    delivery.connect()
    puzzles.changed.add(matches.follow)
    puzzles.why_not_started.add(races.why_not_started)
