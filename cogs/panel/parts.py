"""How a part of the bot shows itself on the panel's home."""

from collections.abc import Awaitable, Sequence
from dataclasses import dataclass

from bot.hooks import Hook
from bot.i18n import Text
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import Section


@dataclass(frozen=True)
class Part:
    title: Text
    action: str
    """What opens it. Parts that share one are shown as one."""
    position: int
    state: Text | None = None
    waiting: Sequence[Section] = ()
    urgent: bool = False


summary = Hook[[Reply], Awaitable[Part]]()
"""Asked each time that the home is drawn. It must show no answer, since moderators play too."""
