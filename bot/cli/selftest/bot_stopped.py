"""Making sure that no bot is running, which would answer the self-test's buttons too."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from bot.db.location import Location
from bot.db.sqlite.sole_use import in_use, sole_use
from bot.errors import OperatorError


@contextmanager
def bot_stopped(location: Location) -> Iterator[None]:
    """Keeps one from starting meanwhile, if the database exists. The refusals name no place."""
    with ExitStack() as held:
        try:
            is_free = _keep_out(location, held)
        except OperatorError:
            raise OperatorError(
                "Can't reach the database to see whether the bot is running. Run doublets doctor."
            ) from None
        if not is_free:
            raise OperatorError("Doublets is running on this database. Stop it first.")
        yield


def _keep_out(location: Location, held: ExitStack) -> bool:
    if isinstance(location, Path):
        if in_use(location):
            return False
        if location.exists():
            held.enter_context(sole_use(location))
        return True
    from bot.db.postgres import locks, session

    return locks.keep_out(held.enter_context(session.connected(location)))
