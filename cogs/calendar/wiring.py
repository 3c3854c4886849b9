"""Where this feature joins the bot."""

from bot.core import generation
from bot.core.days import nearby
from bot.core.play import seen_answers
from bot.core.posting import clock, opening
from bot.core.upkeep import expiry
from bot.db.recovery import restored
from bot.features.calendar import picked, queued
from cogs.calendar import delivery, effects, overview
from cogs.calendar.commands import Queue
from cogs.framework.effects import touched
from cogs.help import screens as help_screens
from cogs.panel import calendar, parts
from cogs.setup import diagnosis

COGS = (Queue,)


def connect() -> None:
    delivery.connect()
    touched.add(effects.of_change)
    parts.summary.add(overview.summary)
    calendar.plans.add(overview.plans)
    diagnosis.warnings.add(effects.unused_puzzles)
    restored.numbered_in_buttons.append("queued")
    help_screens.MODERATORS.update(queue=2)
    expiry.swept.add(queued.drop_previews)
    generation.reserving.add(queued.reserved)
    nearby.planning.add(queued.planned)
    opening.choosing.add(picked.due_on)
    opening.discarded.add(queued.put_back)
    clock.redated.add(picked.restore_after)
    seen_answers.awaited.add(queued.may_open)
