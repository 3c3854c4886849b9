"""Where the daily post joins the panel."""

from cogs.panel import parts
from cogs.setup.commands import summary


def connect() -> None:
    parts.summary.add(summary)
