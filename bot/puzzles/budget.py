"""A limit on the processor time that one job may spend searching."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from time import thread_time
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

JOB_SECONDS = 3.0
# Each search takes a share of what is left, so that the last resort still gets to run.
_SHARE = 1 / 3
_LEAST_SECONDS = 0.02

_in_force: ContextVar["Budget | None"] = ContextVar("budget", default=None)


class Budget:
    def __init__(self, seconds: float = JOB_SECONDS) -> None:
        self.seconds = seconds

    def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Several runs may draw on one budget."""
        token = _in_force.set(self)
        try:
            return work(*arguments)
        finally:
            _in_force.reset(token)

    def _ration(self, tries: Iterable[T]) -> Iterator[T]:
        last = thread_time()
        deadline = last + max(self.seconds * _SHARE, _LEAST_SECONDS)
        for each in tries:
            yield each
            now = thread_time()
            self.seconds, last = self.seconds - (now - last), now
            if now > deadline:
                return


def rationed(tries: Iterable[T]) -> Iterable[T]:
    """As many as there is time for. With no budget in force, all: a seed then repeats exactly."""
    budget = _in_force.get()
    return budget._ration(tries) if budget else tries
