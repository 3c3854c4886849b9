"""Limits on how often anything costly or noisy may be done."""

import time
from collections import OrderedDict, defaultdict
from dataclasses import dataclass
from math import ceil

from bot.errors import Refusal
from bot.i18n import Plural


@dataclass(frozen=True, eq=False)
class Limit:
    """So many uses, counted from the first. Each limit keeps its own count."""

    uses: int
    seconds: int


SEARCHES = Limit(30, 60)
"""Whatever searches a word list for a player, such as a hint or a review."""
LIGHT_COMMANDS = Limit(15, 60)
"""Stats, and other commands that cost a query or one request to Discord."""
WHOLE_LISTS = Limit(12, 300)
"""Uploading and downloading dictionaries."""
PUZZLE_CHANGES = Limit(20, 300)
"""Replacing a daily, and counting the puzzles that fit the settings."""
RESULT_EXPORTS = Limit(5, 300)
PERSONAL_EXPORTS = Limit(5, 300)
MESSAGES = Limit(30, 60)
"""DMs and chat together. Their replies wait in Discord's queue, as no interaction's do."""
INTRODUCTIONS = Limit(1, 3600)
"""Today's puzzles in full, for a DM that is no answer. After that, a line of guidance."""
CHANNEL_POSTS = Limit(3, 5 * 60)
"""Tables and stats shown in public. It counts by channel, the others by person."""


@dataclass
class _Window:
    ends: float
    used: int = 0


class Cooldowns:
    def __init__(self) -> None:
        self._windows: defaultdict[Limit, OrderedDict[int, _Window]] = defaultdict(OrderedDict)

    def spend(self, limit: Limit, user_id: int) -> None:
        if wait := self._take(limit, user_id):
            raise Refusal(_too_many(wait))

    def admit(self, limit: Limit, user_id: int) -> tuple[bool, Plural | None]:
        """Whether a use was left, and a notice for only the first that is over the limit."""
        wait = self._take(limit, user_id)
        is_first = self._windows[limit][user_id].used == limit.uses + 1
        return not wait, _too_many(wait) if is_first else None

    def try_spend(self, limit: Limit, spender_id: int) -> bool:
        return not self._take(limit, spender_id)

    def _take(self, limit: Limit, spender_id: int) -> float:
        """Takes a use, and returns the seconds to wait if there was none left."""
        now, windows = time.monotonic(), self._windows[limit]
        # A limit's windows are equally long, so the oldest ends first.
        while windows and next(iter(windows.values())).ends <= now:
            windows.popitem(last=False)
        window = windows.setdefault(spender_id, _Window(now + limit.seconds))
        window.used += 1
        return window.ends - now if window.used > limit.uses else 0


def _too_many(wait: float) -> Plural:
    return Plural(
        "That's a lot at once. Try again in {count:,} second.",
        "That's a lot at once. Try again in {count:,} seconds.",
        ceil(wait),
    )
