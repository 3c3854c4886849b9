"""One bot to a database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import Refusal


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """The operating system drops the lock with its process, so a crash leaves none behind."""
    real = database.resolve()
    lock = FileLock(real.with_name(f"{real.name}.lock"), blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise Refusal(f"Doublets is already running on {database}. Stop it first.") from None
    except OSError as error:
        raise Refusal(f"Can't write beside {database}: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()
