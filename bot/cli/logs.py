"""The live process's log."""

import logging
import time

from bot.db.errors import OutageError

_SECONDS_BETWEEN_OUTAGE_LINES = 60


class _Outages(logging.Filter):
    """Everything fails while the database is away, and one line says as much as all of them."""

    _quiet_until = float("-inf")

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if not isinstance(error, OutageError):
            return True
        if time.monotonic() < self._quiet_until:
            return False
        self._quiet_until = time.monotonic() + _SECONDS_BETWEEN_OUTAGE_LINES
        record.msg, record.args = "%s, as the database is away: %s", (record.getMessage(), error)
        record.exc_info = None
        return True


def start_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.addFilter(_Outages())
    layout = "%(asctime)s %(levelname)s %(name)s: %(message)s"
    logging.basicConfig(format=layout, handlers=[handler])
    # discord.py stays at warnings: its debug log holds interaction tokens and players' answers.
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(level)
    # It warns of a missing Message Content intent, which mentions don't need.
    logging.getLogger("discord.ext.commands.bot").setLevel(logging.ERROR)
