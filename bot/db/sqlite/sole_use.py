"""One bot to a database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import OperatorError


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """The operating system drops the lock with its process, so a crash leaves none behind."""
    lock = FileLock(_lock_file(database), blocking=False, mode=0o600)
    try:
        database.resolve().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise OperatorError(f"Doublets is already running on {database}. Stop it first.") from None
    except OSError as error:
        raise OperatorError(f"Can't write beside {database}: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()


def in_use(database: Path) -> bool:
    if not _lock_file(database).exists():
        return False
    try:
        with sole_use(database):
            return False
    except OperatorError:
        return True


def _lock_file(database: Path) -> Path:
    real = database.resolve()
    return real.with_name(f"{real.name}.lock")
