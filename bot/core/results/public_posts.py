"""Tables and stats share a few public posts in each channel, so they can't flood it."""

from bot.core.cooldowns import CHANNEL_POSTS
from bot.core.runtime import Runtime
from bot.errors import Refusal
from bot.i18n import Plural, joined


def try_spend(runtime: Runtime, channel_id: int) -> bool:
    return runtime.cooldowns.try_spend(CHANNEL_POSTS, channel_id)


def spend(runtime: Runtime, channel_id: int) -> None:
    if not try_spend(runtime, channel_id):
        posted = Plural(
            "This channel has just had {count} table.",
            "This channel has just had {count} tables.",
            CHANNEL_POSTS.uses,
        )
        wait = Plural(
            "Try again in {count} minute.",
            "Try again in {count} minutes.",
            CHANNEL_POSTS.seconds // 60,
        )
        raise Refusal(joined(" ", (posted, wait)))
