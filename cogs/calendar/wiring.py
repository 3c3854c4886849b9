"""Where this feature joins the bot."""

from bot.core.upkeep import expiry
from bot.db.recovery import restored
from bot.features.calendar import queued
from cogs.calendar import delivery, effects
from cogs.calendar.commands import Queue
from cogs.framework.effects import touched
from cogs.help import screens as help_screens
from cogs.setup import diagnosis

COGS = (Queue,)


def connect() -> None:
    delivery.connect()
    touched.add(effects.of_change)
    diagnosis.warnings.add(effects.unused_puzzles)
    restored.numbered_in_buttons.append("queued")
    help_screens.MODERATORS.update(queue=2)
    expiry.swept.add(queued.drop_previews)
