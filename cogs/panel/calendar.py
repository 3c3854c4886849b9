"""The panel's Calendar, which features fill with what they have planned."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from bot.errors import Gone
from bot.hooks import Hook
from bot.i18n import Message, Text
from cogs.framework.commands.base import BaseCog, action, moderators
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import Button, Screen, Section, back, card
from cogs.framework.screens.text import plain
from cogs.panel.parts import Part

_TITLE, _ACTION = Message("Calendar"), "calendar"
BACK = back(_ACTION)


class Plans(NamedTuple):
    text: Text
    rows: Sequence[list[Button]]


plans = Hook[[Reply, int], Awaitable[Plans]]()
"""What a feature has planned, given the page that is asked for. It must show no unseen answer."""


def part(state: Text | None, waiting: Sequence[Section] = ()) -> Part:
    return Part(_TITLE, _ACTION, 3, state, waiting)


async def show(reply: Reply, notice: Text | None = None, page: int = 0) -> None:
    found = await asyncio.gather(*plans(reply, page))
    sections = [Section(each.text, ruled=at > 0) for at, each in enumerate(found)]
    rows = [row for each in found for row in each.rows]
    await reply.go_to(Screen(card(_TITLE), [*rows, [back()]], notice, sections=sections, v2=True))


@asynccontextmanager
async def unless_gone(reply: Reply) -> AsyncIterator[None]:
    """A press on what is no longer there says so, above the calendar as it is now."""
    try:
        yield
    except Gone as gone:
        await show(reply, plain(gone.message))


class Calendar(BaseCog):
    @action(_ACTION, pages=True)
    @moderators
    async def show_page(self, reply: Reply, page: str = "0") -> None:
        await show(reply, page=int(page))
