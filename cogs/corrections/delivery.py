"""Telling the channel what a moderator has put right."""

from bot.features.corrections import corrections
from bot.features.corrections.corrections import AnnounceReplacement
from cogs.corrections import screens
from cogs.framework.delivery import handlers
from cogs.framework.delivery.attempt import Attempt


async def tell_of_replacement(attempt: Attempt, subject: AnnounceReplacement) -> None:
    if found := await corrections.replacement(attempt.runtime, subject.puzzle_id):
        await attempt.send(attempt.puzzle_channel(), screens.replaced(*found))


def connect() -> None:
    handlers.add(AnnounceReplacement, tell_of_replacement)
