"""A moderator's view of the queue, which has only the answers that they have seen."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from bot.core.days import conditions
from bot.core.play import seen_answers
from bot.core.runtime import Runtime
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.errors import Gone
from bot.features.calendar import forecast, queue, queued
from bot.features.calendar.forecast import Outlook
from bot.features.calendar.queued import Queued
from bot.i18n import Message
from bot.words.spelling import Spelling

_GONE = Message("That puzzle is no longer queued.")


@dataclass(frozen=True)
class View:
    outlooks: Sequence[Outlook]
    seen: Set[int]
    spelling: Spelling


async def of(runtime: Runtime, moderator: Member, entries: Sequence[Queued]) -> View:
    guild_id = moderator.guild_id
    state, seen, spelling = await runtime.db.read(
        lambda db: (
            conditions.read(runtime, db, guild_id),
            queue.seen_by(db, moderator, entries),
            queue.spelling_in_use(runtime, db, guild_id),
        )
    )
    return View(await forecast.of(runtime, state, entries), seen, spelling)


async def on(runtime: Runtime, moderator: Member, day: str, game: str | None = None) -> View:
    if not (entries := (await queue.listing(runtime, moderator.guild_id)).on(day, game)):
        raise Gone(_GONE)
    return await of(runtime, moderator, entries)


async def days_at_risk(runtime: Runtime, found: queue.Listing) -> list[str]:
    if not found.waiting:
        return []
    state = await conditions.of(runtime, found.guild.id)
    outlooks = await forecast.of(runtime, state, found.waiting)
    return sorted({each.entry.date for each in outlooks if each.risk})


def _unopened(db: Connection, guild_id: int, entry_id: int) -> Queued:
    for entry in queued.waiting(db, guild_id) + queued.missed(db, guild_id):
        if entry.id == entry_id:
            return entry
    raise Gone(_GONE)


async def find(runtime: Runtime, guild_id: int, entry_id: int) -> Queued:
    return await runtime.db.read(lambda db: _unopened(db, guild_id, entry_id))


async def reveal(runtime: Runtime, moderator: Member, entry_id: int) -> Queued:
    """It costs them their rank on the puzzle."""

    def note(db: Connection) -> Queued:
        entry = _unopened(db, moderator.guild_id, entry_id)
        seen_answers.note(db, moderator.user_id, [entry])
        return entry

    return await runtime.db.write(note)
