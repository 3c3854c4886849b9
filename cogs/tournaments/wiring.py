"""Where this feature joins the bot."""

from bot.core.days import puzzles
from bot.core.posting import opening
from bot.core.results import leaderboards, results
from bot.db.recovery import restored
from bot.features.tournaments import posts, scores, tournaments
from cogs.framework.demo import commands as demo_commands
from cogs.framework.effects import touched
from cogs.help import screens as help_screens
from cogs.panel import calendar, parts
from cogs.posting import recap
from cogs.tournaments import delivery, demo, effects, leaderboard, overview, screens
from cogs.tournaments.commands import Tournaments
from cogs.tournaments.posts import in_recap

COGS = (Tournaments,)


def connect() -> None:
    delivery.connect()
    touched.add(effects.of_change)
    parts.summary.add(overview.summary)
    calendar.plans.add(overview.plans)
    restored.numbered_in_buttons.append("tournaments")
    help_screens.MODERATORS.update(tournament=3)
    help_screens.SERVER_RULES.append(screens.HELP)
    results.tracking.add(tournaments.covers)
    results.changed.add(scores.tally)
    results.earned.add(scores.assign_team)
    opening.opened.add(posts.day_opened)
    recap.extra_fields.add(in_recap)
    leaderboards.extra_periods.add(leaderboard.period)
    results.voided.add(scores.follow_void)
    puzzles.replaced.add(scores.drop_puzzle)
    demo_commands.add(demo.command)
