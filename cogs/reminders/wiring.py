"""Where this feature joins the bot."""

from bot.core.servers import opt_outs, player_languages
from bot.db.recovery import restored
from bot.features.reminders import daily_dms, pings
from cogs.chat import direct, typed_commands
from cogs.help import screens as help_screens
from cogs.reminders import delivery, typed
from cogs.reminders.commands import Remind
from cogs.reminders.sending import DailyDms

COGS = (Remind, DailyDms)


def connect() -> None:
    direct.arrived.add(typed.stop_if_asked)
    typed_commands.aliases.add(typed.command_for)
    typed_commands.NOT_TO_REPEAT.add("remind")
    player_languages.daily_set.add(daily_dms.move)
    delivery.connect()
    opt_outs.declare("stop_dms", daily_dms.remove)
    opt_outs.erased.add(pings.take_role_back)
    restored.opt_outs_lost.add(daily_dms.remove_all)
    # Not shown: it is for the operator.
    restored.opt_ins.append("sent a DM")
    help_screens.YOU.update(remind=4)
