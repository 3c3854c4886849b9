"""A server's queue of dailies: its dates and limits, and adding to it and taking from it."""

import unicodedata
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from datetime import date, timedelta
from zlib import crc32

from bot.core.dates.dates import is_weekday, parse_date
from bot.core.days import days
from bot.core.days.dictionaries import key_in_use
from bot.core.days.puzzles import StoredPuzzle
from bot.core.days.schedule import ONE_DAY, date_in_play
from bot.core.generation import games_of
from bot.core.lists import word_lists
from bot.core.play import seen_answers
from bot.core.runtime import Runtime
from bot.core.servers import guilds
from bot.core.servers.guilds import Guild
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.errors import Gone, Refusal
from bot.features.calendar import queued
from bot.features.calendar.queued import Queued
from bot.puzzles.games import GAMES
from bot.puzzles.typed import typed_words, visible
from bot.words.spelling import Spelling

MOST_QUEUED = 120
MOST_DAYS_AHEAD = 180
LONGEST_TITLE = 60


@dataclass(frozen=True)
class Calendar:
    """The dates that a server can queue for."""

    guild: Guild
    today: date
    first: date

    @property
    def last(self) -> date:
        return self.today + timedelta(MOST_DAYS_AHEAD)

    def read(self, text: str) -> date:
        day = parse_date(text, self.today, "ahead", earliest=self.first)
        if day > self.last:
            # With no year, last week's date reads as next year's.
            behind = parse_date(text, self.today, "back")
            day = min(day, behind, key=lambda each: abs(each - self.today))
        self.check(day)
        return day

    def read_last(self, text: str, begins: date) -> date:
        """A weekday counts on from the first day, so "friday" to "thursday" is a week."""
        if not is_weekday(text):
            return self.read(text)
        day = parse_date(text, begins, "ahead")
        self.check(day)
        return day

    def check(self, day: date) -> None:
        if day < self.today:
            raise Refusal(
                "{date} is in the past. The first day that you can queue is {first}.",
                date=day,
                first=self.first,
            )
        if day < self.first:
            raise Refusal(
                "The puzzles of {date} are already made. "
                "The first day that you can queue is {first}.",
                date=day,
                first=self.first,
            )
        if day > self.last:
            raise Refusal(
                "You can queue up to {most} days ahead, which is until {last}.",
                most=MOST_DAYS_AHEAD,
                last=self.last,
            )

    def check_game(self, game: str) -> None:
        if game not in games_of(self.guild):
            raise Refusal(
                "This server doesn't post the {game}. Turn it on under Daily post first.",
                game=GAMES[game].noun,
            )


@dataclass(frozen=True)
class Batch:
    """The puzzles that one button queues."""

    id: int
    entries: Sequence[Queued]
    replaces: Sequence[Queued]
    seen: Set[int]
    """Of those replaced, the ones whose words this moderator may be shown."""
    guild: Guild
    spelling: Spelling


@dataclass(frozen=True)
class Listing:
    guild: Guild
    waiting: list[Queued]
    missed: list[Queued]
    spelling: Spelling

    @property
    def dates(self) -> list[str]:
        """Those to come, and then those that were missed."""
        return list(dict.fromkeys(each.date for each in self.waiting + self.missed))

    def on(self, day: str, game: str | None = None) -> list[Queued]:
        entries = self.waiting + self.missed
        return [each for each in entries if each.date == day and game in (None, each.game)]


@dataclass(frozen=True)
class Removed:
    entries: Sequence[Queued]
    seen: Set[int]
    spelling: Spelling


def _calendar(runtime: Runtime, db: Connection, guild_id: int, now: float) -> Calendar:
    guild, latest = guilds.get(db, guild_id), days.latest(db, guild_id)
    today = date_in_play(db, guild, now, runtime.shared_time)
    following = date.fromisoformat(latest.date) + ONE_DAY if latest else today
    return Calendar(guild, today, max(today, following))


async def calendar(runtime: Runtime, guild_id: int) -> Calendar:
    now = runtime.now()
    return await runtime.db.read(lambda db: _calendar(runtime, db, guild_id, now))


def read_title(text: str | None) -> str | None:
    printable = "".join(" " if unicodedata.category(c) == "Cc" else c for c in text or "")
    title = " ".join(printable.split())
    if len(title) > LONGEST_TITLE:
        raise Refusal(
            "A title can have up to {most} characters, and that has {length}.",
            most=LONGEST_TITLE,
            length=len(title),
        )
    return title if visible(title).strip() else None


def spelling_in_use(runtime: Runtime, db: Connection, guild_id: int) -> Spelling:
    return word_lists.spelling(db, key_in_use(runtime, db, guild_id).list_id)


def on_post(puzzle: Queued | StoredPuzzle, spelling: Spelling) -> list[str]:
    """The words that anyone can read there: a ladder's ends, and the title."""
    ends = (puzzle.start, puzzle.goal) if puzzle.goal else ()
    return [*ends, *typed_words(puzzle.title or "", spelling)]


def seen_by(db: Connection, moderator: Member, entries: Sequence[Queued]) -> set[int]:
    return {each.id for each in entries if seen_answers.has_seen(db, moderator.user_id, each)}


def fingerprint(entries: Sequence[Queued]) -> str:
    """For a button, which must not delete a puzzle that its screen didn't name."""
    return str(crc32(repr(sorted(each.id for each in entries)).encode()))


def _make_room(db: Connection, dates: Calendar, entries: Sequence[Queued]) -> list[Queued]:
    """The waiting puzzles that these would replace. Refuses unless all of them can be queued."""
    for entry in entries:
        dates.check(date.fromisoformat(entry.date))
        dates.check_game(entry.game)
    places = {each.place for each in entries}
    waiting = queued.waiting(db, dates.guild.id)
    replaces = [each for each in waiting if each.place in places]
    if len(waiting) - len(replaces) + len(entries) > MOST_QUEUED:
        raise Refusal(
            "The queue holds up to {most} puzzles, and has {queued}. Remove some first.",
            most=MOST_QUEUED,
            queued=len(waiting),
        )
    return replaces


def _batch(
    runtime: Runtime, db: Connection, moderator: Member, entries: Sequence[Queued], now: float
) -> Batch:
    """It is about to be shown, so they have seen its answers."""
    guild_id = moderator.guild_id
    dates = _calendar(runtime, db, guild_id, now)
    replaces = _make_room(db, dates, entries)
    seen_answers.note(db, moderator.user_id, entries)
    seen, spelling = seen_by(db, moderator, replaces), spelling_in_use(runtime, db, guild_id)
    return Batch(entries[0].preview_id, entries, replaces, seen, dates.guild, spelling)


async def save_preview(runtime: Runtime, moderator: Member, entries: Sequence[Queued]) -> Batch:
    now = runtime.now()

    def save(db: Connection) -> Batch:
        guilds.ensure(db, moderator.guild_id)
        batch = _batch(runtime, db, moderator, entries, now)
        return replace(batch, id=queued.add_preview(db, entries))

    return await runtime.db.write(save)


def _undecided(db: Connection, guild_id: int, preview_id: int) -> list[Queued]:
    entries = queued.of_preview(db, guild_id, preview_id)
    if not entries:
        raise Gone("That preview is no longer open.")
    if entries[0].state != "preview":
        raise Gone("That has already been queued.")
    return entries


async def reopen(
    runtime: Runtime, moderator: Member, preview_id: int, changes: Sequence[Queued] = ()
) -> Batch:
    """A saved preview, with these puzzles in place of those of the same date and game."""
    guild_id, now = moderator.guild_id, runtime.now()

    def revise(db: Connection) -> Batch:
        queued.revise_preview(db, _undecided(db, guild_id, preview_id), changes)
        return _batch(runtime, db, moderator, _undecided(db, guild_id, preview_id), now)

    return await runtime.db.write(revise)


async def confirm(
    runtime: Runtime, moderator: Member, preview_id: int, replacing: str
) -> tuple[Batch, bool]:
    """Also whether it was queued. It isn't if it would replace more than was told: `replacing`."""
    guild_id, now = moderator.guild_id, runtime.now()

    def enqueue(db: Connection) -> tuple[Batch, bool]:
        batch = _batch(runtime, db, moderator, _undecided(db, guild_id, preview_id), now)
        if batch.replaces and fingerprint(batch.replaces) != replacing:
            return batch, False
        for entry in batch.replaces:
            queued.remove(db, entry)
        for entry in batch.entries:
            queued.mark_waiting(db, entry)
        return batch, True

    return await runtime.db.write(enqueue)


async def cancel(runtime: Runtime, guild_id: int, preview_id: int) -> None:
    def forget(db: Connection) -> None:
        for entry in _undecided(db, guild_id, preview_id):
            queued.remove(db, entry)

    await runtime.db.write(forget)


def _listing(runtime: Runtime, db: Connection, guild_id: int) -> Listing:
    found = queued.waiting(db, guild_id), queued.missed(db, guild_id)
    return Listing(guilds.get(db, guild_id), *found, spelling_in_use(runtime, db, guild_id))


async def listing(runtime: Runtime, guild_id: int) -> Listing:
    return await runtime.db.read(lambda db: _listing(runtime, db, guild_id))


async def remove(
    runtime: Runtime, moderator: Member, text: str, game: str | None, told: str | None = None
) -> Removed:
    """A date's puzzles, or one game's. Those that were missed can be cleared away too.

    `told` is the fingerprint of those that the moderator was asked about.
    """
    guild_id, now = moderator.guild_id, runtime.now()

    def take(db: Connection) -> Removed:
        dates, found = _calendar(runtime, db, guild_id, now), _listing(runtime, db, guild_id)
        ahead = parse_date(text, dates.today, "ahead", earliest=dates.first)
        # With no year, a date that has just passed reads as next year's.
        day = parse_date(text, dates.today, "back") if ahead > dates.last else ahead
        meant = found.on(day.isoformat(), game)
        if told and told != fingerprint(meant):
            raise Gone("That day has changed since I asked, so I removed nothing.")
        if not meant:
            raise Refusal(
                "No such puzzle is queued for {date}. /queue list shows what is waiting, "
                "and /puzzles replace swaps a puzzle that is already open.",
                date=day,
            )
        for entry in meant:
            queued.remove(db, entry)
        return Removed(meant, seen_by(db, moderator, meant), found.spelling)

    return await runtime.db.write(take)
