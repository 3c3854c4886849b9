"""What would become of queued puzzles as things stand, and what a change does to the calendar."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core.days.schedule import Schedule
from bot.core.play import seen_answers
from bot.core.runtime import Runtime
from bot.core.servers.guilds import Guild
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.features.calendar import picked, queued
from bot.features.calendar.picked import Conditions
from bot.features.calendar.queued import Cause, Queued
from bot.features.tournaments import organising
from bot.features.tournaments.tournaments import Tournament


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
    tournaments: Sequence[Tournament] = ()
    paused: bool | None = None
    """Set if the change was a pause, or the end of one."""
    new_times: bool = False
    new_puzzles: bool = False
    """The coming days have other games, rules or words."""


async def conditions(runtime: Runtime, guild_id: int) -> Conditions:
    return await runtime.db.read(lambda db: picked.conditions(runtime, db, guild_id))


async def of(runtime: Runtime, state: Conditions, entries: Sequence[Queued]) -> list[Outlook]:
    return [await _outlook(runtime, state, entry) for entry in entries]


async def _outlook(runtime: Runtime, state: Conditions, entry: Queued) -> Outlook:
    if entry.state == "missed":
        return Outlook(entry)
    if cause := picked.ruled_out(state.guild, entry):
        return Outlook(entry, cause)
    lexicon = await runtime.lexicons.lexicon(state.key, len(entry.start))
    found = await runtime.workers.in_thread(
        entry.guild_id, picked.judge, lexicon, entry, bool(state.guild.wrap), state.list_name
    )
    if isinstance(found, str):
        return Outlook(entry, found)
    current = replace(entry, start=found.puzzle.start, par=found.puzzle.par)
    return Outlook(current, "skipped" if state.guild.paused else None, not found.fair)


def _for_the_queue(state: Conditions) -> object:
    guild = state.guild
    return state.key, state.list_name, guild.follows, guild.games, guild.wrap, guild.paused


def _for_tournaments(state: Conditions) -> object:
    """Single words come and go without changing the contest."""
    guild = state.guild
    if guild.follows:
        return guild.games, guild.language
    lengths = guild.ladder_length, guild.shift_length
    return guild.games, state.key.list_id, guild.wrap, guild.scoring, guild.difficulty, lengths


def _schedule(runtime: Runtime, guild: Guild) -> Schedule:
    return Schedule.in_force(guild, runtime.shared_time)


async def touched(runtime: Runtime, before: Conditions, editor: Member | None = None) -> Touched:
    """Since `before` was read. An `editor` of the dictionary knows which words were changed."""
    guild_id, now = before.guild.id, runtime.now()
    after, waiting, planned = await runtime.db.read(
        lambda db: (
            picked.conditions(runtime, db, guild_id),
            queued.waiting(db, guild_id),
            organising.unfinished_in(runtime, db, guild_id, now),
        )
    )
    days = []
    if _for_the_queue(before) != _for_the_queue(after):
        # The change is made, so a search that is turned away must not read as a refusal of it.
        with suppress(Refusal):
            old, new = await of(runtime, before, waiting), await of(runtime, after, waiting)
            days = [each for each in map(Difference, old, new) if each.before != each.after]
    new_times = _schedule(runtime, before.guild) != _schedule(runtime, after.guild)
    same_source = before.guild.follows == after.guild.follows
    new_puzzles = _for_tournaments(before) != _for_tournaments(after)
    paused = bool(after.guild.paused) if before.guild.paused != after.guild.paused else None
    any_tournament = new_times or new_puzzles or paused is not None
    return Touched(
        days,
        waiting if new_times and same_source else (),
        await _learnt(runtime, editor, days) if editor else (),
        [each.tournament for each in planned if any_tournament],
        paused,
        new_times,
        new_puzzles,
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


async def stranded(runtime: Runtime, guild_id: int, list_name: str) -> Touched:
    """Those queued on a list that is now deleted, which the one in use can't post."""
    state = await conditions(runtime, guild_id)
    waiting = await runtime.db.read(lambda db: queued.waiting(db, guild_id))
    found = await of(runtime, state, [each for each in waiting if each.list_name == list_name])
    lost = (each for each in found if each.risk in ("unlisted", "unsolvable"))
    return Touched([Difference(Outlook(each.entry), each) for each in lost])
