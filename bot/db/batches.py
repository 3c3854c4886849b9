"""Runs the jobs that are waiting as one batch, which shares a thread hop and a commit."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, NamedTuple, Protocol

from bot.db.connection import Apply, Connection


class Job(NamedTuple):
    run: Callable[[Connection], Any]
    only: int | None = None
    """See `Database.write`."""


class Outcome(NamedTuple):
    value: Any = None
    events: Sequence[object] = ()
    error: Exception | None = None


class Session(Protocol):
    """One connection, with a thread of its own."""

    largest_batch: int

    async def open(self) -> None: ...
    async def close(self) -> None: ...
    async def transact(self, jobs: list[Job]) -> list[Outcome]: ...


class _Done(NamedTuple):
    outcome: Outcome
    deferred: Sequence[tuple[Apply[Any], list[Any]]] = ()


def run_jobs(db: Connection, jobs: list[Job]) -> list[Outcome]:
    """Inside a transaction. A job that fails leaves nothing behind, and spoils no other."""
    done: list[_Done] = []
    for can_run_again, group in groupby(jobs, lambda job: job.only is not None):
        some = list(group)
        # Failures are rare, so these share one savepoint until one of them fails.
        if can_run_again and len(some) > 1 and not (tried := _attempt(db, some))[0].outcome.error:
            done += tried
        else:
            done += (_attempt(db, [job])[0] for job in some)
    deferred: defaultdict[Apply[Any], list[Any]] = defaultdict(list)
    for each in done:
        for apply, items in each.deferred:
            deferred[apply] += items
    for apply, items in deferred.items():
        apply(db, items)
    return [each.outcome for each in done]


def _attempt(db: Connection, jobs: list[Job]) -> list[_Done]:
    """All of the jobs, or else none of them and the error."""
    db.save()
    done = []
    try:
        for job in jobs:
            db.events, db.deferred = [], []
            done.append(_Done(Outcome(job.run(db), db.events), db.deferred))
    except Exception as error:
        if not db.undo():
            raise
        return [_Done(Outcome(error=error))]
    return done


class Batcher:
    """Queues the jobs for one session."""

    def __init__(self, session: Session, tell: Callable[[object], None]) -> None:
        self.session, self._tell = session, tell
        self.draining: asyncio.Task[None] | None = None
        self._waiting: list[tuple[Job, asyncio.Future[Any]]] = []

    async def close(self) -> None:
        if self.draining:
            await asyncio.wait([self.draining])
        await self.session.close()

    def submit(self, job: Job) -> "asyncio.Future[Any]":
        future = asyncio.get_running_loop().create_future()
        self._waiting.append((job, future))
        if not self.draining or self.draining.done():
            self.draining = asyncio.create_task(self._drain())
        return future

    async def _drain(self) -> None:
        most = self.session.largest_batch
        while self._waiting:
            batch, self._waiting = self._waiting[:most], self._waiting[most:]
            try:
                outcomes = await self.session.transact([job for job, _ in batch])
            except Exception as error:
                outcomes = [Outcome(error=error)] * len(batch)
            for (_, future), (value, events, failure) in zip(batch, outcomes, strict=True):
                for event in events:
                    asyncio.get_running_loop().call_soon(self._tell, event)
                if future.cancelled():
                    continue
                if failure:
                    future.set_exception(failure)
                else:
                    future.set_result(value)
