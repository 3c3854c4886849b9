"""Long lists, a page at a time. Pages are counted from 0."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Generic, TypeVar

from bot.i18n import Message, Text
from cogs.framework.screens.screen import Button, button

Item = TypeVar("Item")


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: Sequence[Item]
    number: int
    count: int


def page_of(items: Sequence[Item], number: int, size: int) -> Page[Item]:
    """The nearest page that there is, since the list may have shrunk."""
    count = max(1, ceil(len(items) / size))
    number = max(0, min(number, count - 1))
    return Page(items[number * size : (number + 1) * size], number, count)


def page_line(page: int, pages: int) -> Text | None:
    return Message("Page {page} of {pages}", page=page + 1, pages=pages) if pages > 1 else None


def pager(action: str, *arguments: object, page: int, pages: int) -> list[Button]:
    """The page to show is the action's last argument."""
    return [
        button(label, action, *arguments, turned, disabled=not 0 <= turned < pages)
        for label, turned in ((Message("Previous"), page - 1), (Message("Next"), page + 1))
        if pages > 1
    ]
