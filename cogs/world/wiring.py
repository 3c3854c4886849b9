"""Where this feature joins the bot."""

from bot.core.results import names, results, stats
from bot.core.servers import opt_outs
from bot.db.recovery import restored
from bot.features.world import world_scores, world_table
from cogs.posting import recap
from cogs.world import screens
from cogs.world.commands import WorldLeaderboard, WorldName

COGS = (WorldLeaderboard, WorldName)


def connect() -> None:
    stats.extra_lines.add(screens.stats_lines)
    opt_outs.declare("leave_world", world_scores.leave)
    opt_outs.declare("name_removed", world_table.remove_name)
    restored.opt_outs_lost.add(world_scores.leave_all)
    # Not shown: it is for the operator.
    restored.opt_ins.append("named in the world table")
    names.named_elsewhere.add(screens.still_named)
    results.changed.add(world_scores.tally)
    recap.extra_lines.add(screens.recap_line)
