"""The connection that every query is given."""

import sqlite3
from typing import Any


class Connection(sqlite3.Connection):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.events: list[object] = []

    def announce(self, event: object) -> None:
        """Its listeners hear of it once this transaction is on disk, and never if it fails."""
        self.events.append(event)
