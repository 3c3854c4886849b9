"""Worker processes. They start on demand, and end when idle or when the bot does.

Each is a pebble pool of one. A larger pool would start all its workers at once and keep them,
and one that died while reading their shared pipe would block the rest.
"""

import asyncio
import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from multiprocessing.process import BaseProcess
from typing import TypeVar, TypeVarTuple, cast

from pebble import ProcessExpired, ProcessPool

from bot import interpreter

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

IDLE_SECONDS = 10
_LOST = (ProcessExpired, BrokenExecutor, TimeoutError)

_idle: dict[ProcessPool, threading.Timer] = {}
_lock = threading.Lock()


async def run(seconds: float, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Callers limit how many run at once. `seconds` count from when the worker has the job.

    Raises what the job does, TimeoutError, or ChildProcessError if the worker dies.
    """
    worker = _take()
    job = worker.schedule(work, arguments, timeout=seconds)
    try:
        return await asyncio.wrap_future(job)
    except (ProcessExpired, BrokenExecutor) as error:
        # Not shown: it is for the log.
        raise ChildProcessError(f"A worker process died: {error!r}") from error
    finally:
        if job.done() and not job.cancelled() and not isinstance(job.exception(), _LOST):
            _keep(worker)
        else:
            threading.Thread(target=_end, args=[worker]).start()


def _take() -> ProcessPool:
    """The one used last, so that the others can end."""
    with _lock:
        worker = next((each for each in reversed(_idle) if each.active), None)
        if worker:
            _idle.pop(worker).cancel()
            return worker
    return ProcessPool(1, initializer=_prepare, context=multiprocessing.get_context("spawn"))


def _keep(worker: ProcessPool) -> None:
    with _lock:
        _idle[worker] = timer = threading.Timer(IDLE_SECONDS, _end_if_idle, [worker])
        timer.daemon = True
        timer.start()


def _end_if_idle(worker: ProcessPool) -> None:
    with _lock:
        idle = _idle.pop(worker, None)
    if idle:
        _end(worker)


def _end(worker: ProcessPool) -> None:
    worker.stop()  # type: ignore[no-untyped-call]
    worker.join()


def _prepare() -> None:
    interpreter.tune()
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    cast(BaseProcess, multiprocessing.parent_process()).join()
    os._exit(0)
