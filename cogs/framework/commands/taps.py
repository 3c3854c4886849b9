"""Telling a double tap from two meant ones.

The bot can redraw between the two, so the second lands on a button that the person never saw.
"""

from collections import OrderedDict
from datetime import datetime, timedelta

import discord

DOUBLE_TAP = timedelta(milliseconds=400)
# Events can arrive late, so a tap is kept for longer than it matters.
_KEPT = timedelta(minutes=1)


class Taps:
    def __init__(self) -> None:
        self._latest: OrderedDict[tuple[int, int | None], tuple[datetime, str | None]]
        self._latest = OrderedDict()

    def is_stray(self, tap: discord.Interaction, custom_id: str, *, pages: bool) -> bool:
        """Notes the tap. It is timed by Discord's clock, however long it took to get here."""
        now, kind = tap.created_at, _repeatable_kind(custom_id, pages)
        while self._latest and next(iter(self._latest.values()))[0] < now - _KEPT:
            self._latest.popitem(last=False)
        # Not by message: the first tap may have put a new one under the finger.
        finger = tap.user.id, tap.channel_id
        before = self._latest.pop(finger, None)
        self._latest[finger] = now, kind
        if not before or abs(now - before[0]) > DOUBLE_TAP:
            return False
        return kind is None or kind != before[1]


def _repeatable_kind(custom_id: str, pages: bool) -> str | None:
    """What people tap quickly on purpose: pages and dials."""
    match custom_id.split(":"):
        case ["dial", puzzle_id, *_]:
            return puzzle_id
        case [name, *_] if pages:
            return name
    return None
