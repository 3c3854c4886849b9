"""The connection that every query is given, on either database."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from bot.db.errors import ConflictError

T = TypeVar("T")
Values = Sequence[Any] | Mapping[str, Any]
Apply = Callable[["Connection", list[T]], None]


class Rows(Protocol):
    @property
    def rowcount(self) -> int: ...
    @property
    def description(self) -> Any: ...
    def fetchone(self) -> Any: ...
    def fetchall(self) -> list[Any]: ...
    def __iter__(self) -> Iterator[Any]: ...


class Connection(ABC):
    """Queries are in the SQL that both databases take, with SQLite's placeholders."""

    def __init__(self) -> None:
        self.events: list[object] = []
        self.deferred: list[tuple[Apply[Any], list[Any]]] | None = None
        """None outside a batch."""
        self.beside_others = False
        """Whether other processes may be writing too."""

    @abstractmethod
    def execute(self, query: str, values: Values = (), /) -> Rows: ...

    @abstractmethod
    def executemany(self, query: str, rows: Iterable[Values], /) -> object: ...

    @abstractmethod
    def insert(self, query: str, values: Values, /) -> int:
        """Returns the id that the new row was given."""

    @abstractmethod
    def save(self) -> None:
        """Keep what has been written so far, should the next job fail."""

    @abstractmethod
    def undo(self) -> bool:
        """Go back to the last save. False if the whole transaction is lost."""

    def be_alone(self) -> None:
        """For a job with `only` that finds it must change others' rows too. It is run again."""
        if self.beside_others:
            # Not shown: the writer catches it.
            raise ConflictError("the job must run alone")

    def announce(self, event: object) -> None:
        """Its listeners hear of it once this transaction is on disk, and never if it fails."""
        self.events.append(event)

    def at_commit(self, apply: Apply[T], items: list[T]) -> None:
        """For rows that every process writes. A batch's items are applied together, at its end."""
        if self.deferred is None:
            apply(self, items)
        else:
            self.deferred.append((apply, items))

    def awaiting_commit(self, apply: Apply[T]) -> list[T]:
        """The items that this job has passed to `at_commit` for that function."""
        return [item for each, items in self.deferred or () if each is apply for item in items]
