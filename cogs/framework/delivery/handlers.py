"""Joining a kind of delivery to the function that carries it out."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from bot.core.outbox.subjects import Subject
from cogs.framework.delivery.attempt import Attempt

S = TypeVar("S", bound=Subject)

HANDLERS: dict[type[Subject], Callable[[Attempt, Any], Awaitable[None]]] = {}


def add(kind: type[S], handler: Callable[[Attempt, S], Awaitable[None]]) -> None:
    """An attempt may be cut short at any point, so a handler must be safe to repeat."""
    HANDLERS[kind] = handler
