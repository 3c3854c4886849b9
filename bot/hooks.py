"""How features join in with code that doesn't know of them. `bot.app` connects them."""

from collections.abc import Callable
from threading import Event
from typing import Generic, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


class Hook(Generic[P, R]):
    """Calls the functions added to it, in order, and returns what each returned."""

    def __init__(self) -> None:
        self._functions: list[Callable[P, R]] = []

    def add(self, function: Callable[P, R]) -> None:
        self._functions.append(function)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        return [function(*args, **kwargs) for function in self._functions]


connected = Event()
"""Set once every feature has joined."""


def require_connected() -> None:
    """For exports, erasures and restores, where leaving a feature out would leak its data."""
    if not connected.is_set():
        raise RuntimeError("Call bot.app.connect_features() first.")
