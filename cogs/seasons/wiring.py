"""Where this feature joins the bot."""

from bot.core.posting import clock, opening
from bot.core.results import results, stats
from bot.core.servers import bans, opt_outs
from bot.core.setup import settings
from bot.db.recovery import restored
from bot.features.seasons import seasons
from cogs.help import screens as help_screens
from cogs.seasons import delivery, roles
from cogs.seasons.commands import Seasons

COGS = (Seasons,)


def connect() -> None:
    delivery.connect()
    roles.connect()
    opt_outs.visibility_changed.add(seasons.review_roles)
    restored.happened.add(seasons.review_after_restore)
    help_screens.YOU.update(champions=3)
    opening.opened.add(seasons.day_opened)
    clock.redated.add(seasons.reopen)
    results.voided.add(seasons.follow_void)
    bans.changed.add(seasons.follow_ban)
    stats.extra_lines.add(seasons.in_stats)
    settings.changed.add(seasons.review_roles)
