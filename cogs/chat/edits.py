"""Whether a message says anything new. Discord also reports a pin or an unfurled link as an edit.

The bot keeps no messages, so it remembers a hash of the words of those that were meant for it.
"""

from collections import OrderedDict
from datetime import datetime
from enum import Enum, auto

import discord

from bot.puzzles.typed import narrowed
from cogs.chat.courtesies import bare

_MOST_REMEMBERED = 5000


class Heard(Enum):
    NEW = auto()
    PERHAPS = auto()
    """An edit of words that aren't remembered, and so may have been acted on."""


class Edits:
    def __init__(self) -> None:
        self._heard: OrderedDict[int, tuple[int, datetime]] = OrderedDict()
        self._forgotten_until = discord.utils.utcnow()

    def hear(self, message: discord.Message) -> Heard | None:
        """None if its words have been heard already."""
        words, written = hash(bare(narrowed(message.content))), message.edited_at
        before = self._heard.pop(message.id, None)
        self._heard[message.id] = words, written or message.created_at
        if len(self._heard) > _MOST_REMEMBERED:
            _, (_, oldest) = self._heard.popitem(last=False)
            self._forgotten_until = max(self._forgotten_until, oldest)
        if before:
            return Heard.NEW if before[0] != words else None
        if not written or message.created_at > self._forgotten_until:
            return Heard.NEW
        return Heard.PERHAPS if written > self._forgotten_until else None
