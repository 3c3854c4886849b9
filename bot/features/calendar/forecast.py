"""What would become of queued puzzles as things stand, and what a change does to them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core.days.conditions import Change, Conditions
from bot.core.play import seen_answers
from bot.core.runtime import Runtime
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.features.calendar import picked, queued
from bot.features.calendar.queued import Cause, Queued


@dataclass(frozen=True)
class Outlook:
    entry: Queued
    """With the start and par that it would be posted with."""
    risk: Cause | None = None
    unusual_par: bool = False


class Difference(NamedTuple):
    before: Outlook
    after: Outlook


@dataclass(frozen=True)
class Touched:
    """What one change did."""

    days: Sequence[Difference] = ()
    retimed: Sequence[Queued] = ()
    """Those that now open at another time."""
    learnt: Sequence[Queued] = ()
    """Locks whose word the moderator can tell from this, and so won't rank on."""


async def of(runtime: Runtime, state: Conditions, entries: Sequence[Queued]) -> list[Outlook]:
    return [await _outlook(runtime, state, entry) for entry in entries]


async def _outlook(runtime: Runtime, state: Conditions, entry: Queued) -> Outlook:
    if entry.state == "missed":
        return Outlook(entry)
    if cause := picked.ruled_out(state.guild, entry):
        return Outlook(entry, cause)
    lexicon = await runtime.lexicons.lexicon(state.key, len(entry.start))
    found = await runtime.workers.in_thread(
        entry.guild_id, picked.judge, lexicon, entry, state.guild.style.options, state.list_name
    )
    if isinstance(found, str):
        return Outlook(entry, found)
    current = replace(entry, start=found.puzzle.start, par=found.puzzle.par)
    return Outlook(current, "skipped" if state.guild.paused else None, not found.fair)


def _for_the_queue(state: Conditions) -> object:
    guild = state.guild
    return state.key, state.list_name, guild.follows, guild.games, guild.style.options, guild.paused


async def touched(runtime: Runtime, change: Change) -> Touched:
    before, after = change.before, change.after
    waiting = await runtime.db.read(lambda db: queued.waiting(db, after.guild.id))
    if change.deleted_list:
        orphans = [each for each in waiting if each.list_name == change.deleted_list]
        return await _stranded(runtime, after, orphans)
    days = []
    if _for_the_queue(before) != _for_the_queue(after):
        # The change is made, so a search that is turned away must not read as a refusal of it.
        with suppress(Refusal):
            old, new = await of(runtime, before, waiting), await of(runtime, after, waiting)
            days = [each for each in map(Difference, old, new) if each.before != each.after]
    return Touched(
        days,
        waiting if change.new_times and before.guild.follows == after.guild.follows else (),
        await _learnt(runtime, change.editor, days) if change.editor else (),
    )


async def _learnt(runtime: Runtime, editor: Member, days: Sequence[Difference]) -> list[Queued]:
    """To be told that a block hits a lock is to be told its word."""
    hit = [old.entry for old, new in days if old.entry.word and "blocked" in (old.risk, new.risk)]
    return await note_learnt(runtime, editor, hit)


async def note_learnt(
    runtime: Runtime, moderator: Member, entries: Sequence[Queued]
) -> list[Queued]:
    """Record that a warning gives these answers away. Returns those that were news."""

    def note(db: Connection) -> list[Queued]:
        news = [each for each in entries if not seen_answers.has_seen(db, moderator.user_id, each)]
        seen_answers.note(db, moderator.user_id, news)
        return news

    return await runtime.db.write(note) if entries else []


async def _stranded(runtime: Runtime, state: Conditions, entries: Sequence[Queued]) -> Touched:
    """Of those queued on a list that is now deleted, the ones that the list in use can't post."""
    found = await of(runtime, state, entries)
    lost = (each for each in found if each.risk in ("unlisted", "unsolvable"))
    return Touched([Difference(Outlook(each.entry), each) for each in lost])
