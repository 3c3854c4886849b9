"""Where this feature joins the bot."""

from bot.core.servers import player_languages
from bot.features.reminders import daily_dms
from cogs.chat import direct, typed_commands
from cogs.reminders import typed
from cogs.reminders.commands import Remind
from cogs.reminders.sending import DailyDms

COGS = (Remind, DailyDms)


def connect() -> None:
    direct.arrived.add(typed.stop_if_asked)
    typed_commands.aliases.add(typed.command_for)
    typed_commands.NOT_TO_REPEAT.add("remind")
    player_languages.daily_set.add(daily_dms.move)
