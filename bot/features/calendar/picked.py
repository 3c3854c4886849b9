"""What becomes of a queued puzzle on its day."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from datetime import date, timedelta
from random import Random

from bot.core.days import conditions, puzzles
from bot.core.days.days import Day
from bot.core.days.puzzles import StoredPuzzle
from bot.core.generation import games_of, unsaved
from bot.core.lists import word_lists
from bot.core.outbox import deliveries
from bot.core.outbox.subjects import DAY, Subject
from bot.core.play import seen_answers
from bot.core.runtime import Runtime
from bot.core.servers.guilds import Guild
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.features.calendar import queued
from bot.features.calendar.queued import Cause, Queued
from bot.puzzles.game import Options, Order, Picked, Puzzle
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.modes import DAILY
from bot.puzzles.shift.generator import fair_answers
from bot.puzzles.shift.scrambling import SWEEP_SIZES
from bot.puzzles.shift.search import sweep_words

MISSED_KEPT_FOR = timedelta(days=30)


@dataclass(frozen=True)
class TellQueueMissed(Subject, kind="unqueued"):
    date: str

    lifetime = 7 * DAY


@dataclass(frozen=True)
class Ready:
    puzzle: StoredPuzzle
    added: Set[str]
    """Ends that the dictionary lacks."""


@dataclass(frozen=True)
class Due:
    """The queued puzzles that a day's opening uses or passes over."""

    day: Day
    verdicts: dict[Queued, Ready | Cause]

    @property
    def games(self) -> set[str]:
        return {entry.game for entry, found in self.verdicts.items() if isinstance(found, Ready)}

    def is_current(self, db: Connection) -> bool:
        return queued.due(db, self.day.series_id, self.day.date) == list(self.verdicts)

    def store(self, db: Connection) -> None:
        _settle(db, self.day, self.verdicts, self.day.opens_at)


async def due_on(runtime: Runtime, guild: Guild, day: Day) -> Due:
    due = await runtime.db.read(lambda db: queued.due(db, guild.id, day.date))
    return Due(day, {entry: await _check(runtime, guild, day, entry) for entry in due})


def ruled_out(guild: Guild, entry: Queued) -> Cause | None:
    if guild.follows:
        return "following"
    return None if entry.game in games_of(guild) else "game_off"


async def _check(runtime: Runtime, guild: Guild, day: Day, entry: Queued) -> Ready | Cause:
    """Against the dictionary and the settings as they are now."""
    if entry.date != day.date:
        return "skipped"
    if cause := ruled_out(guild, entry):
        return cause
    state = await conditions.of(runtime, guild.id)
    lexicon = await runtime.lexicons.lexicon(state.key, len(entry.start))
    found = await runtime.workers.in_background(
        guild.id, _prepare, lexicon, entry, guild.style.options, state.list_name
    )
    if isinstance(found, str):
        return found
    picked, spent = found
    made = unsaved(guild.id, DAILY, picked.puzzle, state.key, entry.difficulty)
    made = replace(made, owner_id=entry.setter_id, title=entry.title, unusual_par=not picked.fair)
    return Ready(replace(made, strict=guild.strict, spent=spent), picked.added)


def _prepare(
    lexicon: Lexicon, entry: Queued, options: Options, list_name: str
) -> tuple[Picked, Sequence[str]] | Cause:
    """The puzzle and the words that it spends, or why there is none."""
    picked = judge(lexicon, entry, options, list_name)
    if isinstance(picked, str):
        return picked
    return picked, GAMES[entry.game].spends(picked.puzzle, lexicon.edited(picked.added))


def judge(lexicon: Lexicon, entry: Queued, options: Options, list_name: str) -> Picked | Cause:
    if any(map(lexicon.is_banned, entry.chosen)):
        return "blocked"
    allowed = entry.added if list_name == entry.list_name else ()
    if not all(lexicon.accepts(word) or word in allowed for word in entry.chosen):
        return "unlisted"
    try:
        return _pick_again(entry, lexicon, options)
    except Refusal:
        return "unsolvable"


def _pick_again(entry: Queued, lexicon: Lexicon, options: Options) -> Picked:
    """A ladder's par is found afresh. A lock that has gone stale is made again from its word."""
    kept = None
    if (
        entry.word
        and lexicon.is_common(entry.word)
        and set(entry.start) <= set(lexicon.spelling.alphabet)
        and entry.word in fair_answers(lexicon, entry.start, options, entry.par)
    ):
        kept = Picked(Puzzle(entry.game, entry.start, None, entry.par, options), entry.chosen)
        if _has_sweep(kept, lexicon):
            return kept
    # Seeded, so that the lock that is posted is the one that the list showed.
    rng = Random(entry.id)
    fresh = GAMES[entry.game].pick(lexicon, Order(entry.difficulty, options), entry.chosen, rng)
    return kept if kept and not _has_sweep(fresh, lexicon) else fresh


def _has_sweep(lock: Picked, lexicon: Lexicon) -> bool:
    return len(sweep_words(lock.puzzle, lexicon)) in SWEEP_SIZES


def _settle(db: Connection, day: Day, verdicts: dict[Queued, Ready | Cause], now: float) -> None:
    """Take what was due off the queue, and open those that are ready."""
    queued.drop_opened(db, day.series_id)
    long_ago = date.fromisoformat(day.date) - MISSED_KEPT_FOR
    queued.drop_missed(db, day.series_id, long_ago.isoformat())
    for entry, verdict in verdicts.items():
        if isinstance(verdict, Ready):
            queued.mark_opened(db, entry)
            puzzle = _with_its_ends(db, verdict)
            dated = replace(puzzle, number=day.number, date=day.date, closes_at=day.closes_at)
            seen_answers.note_opened(db, entry, puzzles.add(db, dated))
        else:
            queued.mark_missed(db, entry, day.date, verdict)
    if not all(isinstance(each, Ready) for each in verdicts.values()):
        deliveries.enqueue(db, day.series_id, TellQueueMissed(day.date), now)


def _with_its_ends(db: Connection, ready: Ready) -> StoredPuzzle:
    """The edits are the puzzle's own. No revision has them, so the server's dictionary doesn't."""
    if not ready.added:
        return ready.puzzle
    edits_id = ready.puzzle.edits_id
    edits = word_lists.edits(db, edits_id).adding(ready.added, listed=frozenset())
    return replace(ready.puzzle, edits_id=word_lists.store_edits(db, edits, edits_id))


def restore_after(db: Connection, guild_id: int, true_date: str, _now: float) -> None:
    """A clock that ran ahead passed over dates that are still to come."""
    taken = {each.place for each in queued.waiting(db, guild_id)}
    for entry in {each.place: each for each in queued.missed(db, guild_id)}.values():
        if entry.date > true_date and entry.place not in taken:
            queued.mark_waiting(db, entry)


async def missed_on(runtime: Runtime, guild_id: int, day: str) -> list[Queued]:
    found = await runtime.db.read(lambda db: queued.missed(db, guild_id))
    return [each for each in found if each.missed_on == day]
