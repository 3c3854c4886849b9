"""Where this feature joins the bot."""

from bot.core.days import puzzles
from bot.core.servers import opt_outs, personal
from bot.features.matches import coop, matches, races
from cogs.chat import replies
from cogs.help import screens as help_screens
from cogs.matches import delivery
from cogs.matches.commands import Together

COGS = (Together,)


def connect() -> None:
    delivery.connect()
    puzzles.changed.add(matches.follow)
    puzzles.why_not_started.add(races.why_not_started)
    personal.exporting_puzzles.add(matches.amend_export)
    opt_outs.visibility_changed.add(puzzles.all_changed)
    replies.FORMS["coopform"] = replies.Form("coopword", coop.is_meant)
    help_screens.TOGETHER.update(race=1, coop=2, challenge=3)
