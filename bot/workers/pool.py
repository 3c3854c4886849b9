"""Worker processes. They start on demand, and end when idle or when the bot does.

Each is a pebble pool of one. A larger pool would start all its workers at once and keep them,
and one that died while reading their shared pipe would block the rest.
"""

import asyncio
import multiprocessing
import os
import threading
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from multiprocessing.process import BaseProcess
from typing import TypeVar, TypeVarTuple, cast

from pebble import ProcessExpired, ProcessPool

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
Prepare = Callable[[], None] | None
"""What a new worker runs first. A job goes only to a worker that was prepared in its way."""

IDLE_SECONDS = 10
_LOST = (ProcessExpired, BrokenExecutor, TimeoutError)

_idle: defaultdict[Prepare, dict[ProcessPool, threading.Timer]] = defaultdict(dict)
_lock = threading.Lock()


async def run(
    seconds: float, work: Callable[[*Arguments], T], *arguments: *Arguments, prepare: Prepare = None
) -> T:
    """Callers limit how many run at once. `seconds` count from when the worker has the job.

    Raises what the job does, TimeoutError, or ChildProcessError if the worker dies.
    """
    worker = _take(prepare)
    job = worker.schedule(work, arguments, timeout=seconds)
    try:
        return await asyncio.wrap_future(job)
    except (ProcessExpired, BrokenExecutor) as error:
        # Not shown: it is for the log.
        raise ChildProcessError(f"A worker process died: {error!r}") from error
    finally:
        if job.done() and not job.cancelled() and not isinstance(job.exception(), _LOST):
            _keep(worker, prepare)
        else:
            threading.Thread(target=_end, args=[worker]).start()


def _take(prepare: Prepare) -> ProcessPool:
    """The one used last, so that the others can end."""
    with _lock:
        worker = next((each for each in reversed(_idle[prepare]) if each.active), None)
        if worker:
            _idle[prepare].pop(worker).cancel()
            return worker
    context = multiprocessing.get_context("spawn")
    return ProcessPool(1, initializer=_begin, initargs=[prepare], context=context)


def _keep(worker: ProcessPool, prepare: Prepare) -> None:
    with _lock:
        timer = threading.Timer(IDLE_SECONDS, _end_if_idle, [worker, prepare])
        _idle[prepare][worker] = timer
        timer.daemon = True
        timer.start()


def _end_if_idle(worker: ProcessPool, prepare: Prepare) -> None:
    with _lock:
        idle = _idle[prepare].pop(worker, None)
    if idle:
        _end(worker)


def _end(worker: ProcessPool) -> None:
    worker.stop()  # type: ignore[no-untyped-call]
    worker.join()


def _begin(prepare: Prepare) -> None:
    if prepare:
        prepare()
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    cast(BaseProcess, multiprocessing.parent_process()).join()
    os._exit(0)
