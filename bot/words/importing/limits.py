"""How much one word list may hold."""

from bot.errors import Refusal

MAX_BYTES = 10 * 1024 * 1024
MAX_ENTRIES = 1_000_000


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(
            f"That file is over the limit of {MAX_BYTES >> 20} MiB. "
            "Send a shorter list, without long words or definitions."
        )


def check_entries(count: int) -> None:
    if count > MAX_ENTRIES:
        raise Refusal(
            f"That file is over the limit of {MAX_ENTRIES:,} entries. Send a shorter list."
        )
