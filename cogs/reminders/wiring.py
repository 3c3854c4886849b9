"""Where this feature joins the bot."""

from bot.core.results import names
from bot.core.servers import opt_outs, player_languages
from bot.core.setup import settings
from bot.db.recovery import restored
from bot.features.reminders import daily_dms, pings
from cogs.chat import direct, typed_commands
from cogs.help import screens as help_screens
from cogs.posting import daily
from cogs.reminders import delivery, ping_screens, status, typed
from cogs.reminders.commands import Remind
from cogs.reminders.sending import DailyDms
from cogs.setup import diagnosis

COGS = (Remind, DailyDms)


def connect() -> None:
    direct.arrived.add(typed.stop_if_asked)
    typed_commands.aliases.add(typed.command_for)
    typed_commands.NOT_TO_REPEAT.add("remind")
    player_languages.daily_set.add(daily_dms.move)
    delivery.connect()
    daily.extra_buttons.add(ping_screens.remind_button)
    settings.changed.add(pings.review)
    diagnosis.warnings.add(status.warnings)
    diagnosis.roles_needed.add(status.roles_needed)
    names.named_elsewhere.add(ping_screens.still_named)
    opt_outs.declare("stop_dms", daily_dms.remove)
    opt_outs.declare_in_server(pings.STOPPED, pings.remove)
    opt_outs.erased.add(pings.take_role_back)
    restored.opt_outs_lost.add(daily_dms.remove_all)
    restored.opt_outs_lost.add(pings.remove_all)
    # Not shown: it is for the operator.
    restored.opt_ins += ["sent a DM", "mentioned by a daily post"]
    help_screens.YOU.update(remind=4)
