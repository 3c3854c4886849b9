"""How many entries one word list may hold."""

from bot.errors import Refusal

MAX_ENTRIES = 1_000_000


def check_entries(count: int) -> None:
    if count > MAX_ENTRIES:
        raise Refusal(
            "That file is over the limit of {most:,} entries. Send a shorter list.",
            most=MAX_ENTRIES,
        )
