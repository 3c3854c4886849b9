"""Where this feature joins the bot."""

from bot.db.recovery import restored
from cogs.framework.effects import planned, touched
from cogs.help import screens as help_screens
from cogs.tournaments import delivery, effects, screens
from cogs.tournaments.commands import Tournaments

COGS = (Tournaments,)


def connect() -> None:
    delivery.connect()
    touched.add(effects.of_change)
    planned.add(effects.plans)
    restored.numbered_in_buttons.append("tournaments")
    help_screens.MODERATORS.update(tournament=3)
    help_screens.SERVER_RULES.append(screens.HELP)
