"""A moderator's view of the queue, which has only the answers that they have seen."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from math import ceil

from bot.core.days import conditions
from bot.core.play import seen_answers
from bot.core.runtime import Runtime
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.features.calendar import forecast, queue, queued
from bot.features.calendar.forecast import Outlook
from bot.features.calendar.queued import Queued
from bot.words.spelling import Spelling

PAGE_SIZE = 10


@dataclass(frozen=True)
class Page:
    listing: queue.Listing
    number: int
    pages: int
    outlooks: Sequence[Outlook]
    seen: Set[int]


async def page(runtime: Runtime, moderator: Member, number: int) -> Page:
    """The nearest to the one asked for."""
    guild_id = moderator.guild_id
    found = await queue.listing(runtime, guild_id)
    entries = found.waiting + found.missed
    pages = max(1, ceil(len(entries) / PAGE_SIZE))
    number = max(0, min(number, pages - 1))
    shown = entries[number * PAGE_SIZE : (number + 1) * PAGE_SIZE]
    outlooks = await forecast.of(runtime, await conditions.of(runtime, guild_id), shown)
    seen = await runtime.db.read(lambda db: queue.seen_by(db, moderator, shown))
    return Page(found, number, pages, outlooks, seen)


def _unopened(db: Connection, guild_id: int, entry_id: int) -> Queued:
    for entry in queued.waiting(db, guild_id) + queued.missed(db, guild_id):
        if entry.id == entry_id:
            return entry
    raise Refusal("That puzzle is no longer queued. /queue list shows what is waiting.")


async def find(runtime: Runtime, guild_id: int, entry_id: int) -> Queued:
    return await runtime.db.read(lambda db: _unopened(db, guild_id, entry_id))


async def reveal(runtime: Runtime, moderator: Member, entry_id: int) -> tuple[Outlook, Spelling]:
    """It costs them their rank on the puzzle."""
    guild_id = moderator.guild_id

    def note(db: Connection) -> tuple[Queued, Spelling]:
        entry = _unopened(db, guild_id, entry_id)
        seen_answers.note(db, moderator.user_id, [entry])
        return entry, queue.spelling_in_use(runtime, db, guild_id)

    entry, spelling = await runtime.db.write(note)
    [outlook] = await forecast.of(runtime, await conditions.of(runtime, guild_id), [entry])
    return outlook, spelling
