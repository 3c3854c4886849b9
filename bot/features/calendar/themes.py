"""Previewing several days of dailies made from a theme's words."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from random import Random

from bot.core.cooldowns import WHOLE_LISTS
from bot.core.days import dictionaries, puzzles
from bot.core.days.dictionaries import ListState
from bot.core.days.schedule import week_of
from bot.core.generation import games_of
from bot.core.runtime import Runtime
from bot.core.servers.members import Member
from bot.db.table import NEW
from bot.errors import Refusal
from bot.features.calendar import forecast, queue, queued
from bot.features.calendar.queued import Queued
from bot.puzzles import themes
from bot.puzzles.budget import Budget
from bot.puzzles.game import DIFFICULTIES, Options, Order, Picked, Puzzle
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.themes import Brief, Dated, Plan, Slot
from bot.puzzles.typed import typed_entries, typed_words
from bot.words.importing import ReadOptions, Reason, Skipped, read_list
from bot.words.spelling import Spelling, is_letters

MOST_WORDS = 200
MOST_DAYS = 25
MOST_KIB = 64
# The rest of three seconds is for reading a file and loading the dictionary.
_SEARCH_SECONDS = 2


@dataclass(frozen=True)
class Request:
    moderator: Member
    slots: Sequence[Slot]
    title: str | None
    options: Options


@dataclass(frozen=True)
class Preview:
    request: Request
    plan: Plan
    batch: queue.Batch | None
    """None if the theme made no puzzle at all."""
    kept: Collection[Slot]
    """Those that it couldn't fill and that already have a queued puzzle."""
    skipped: Sequence[Skipped]
    spelling: Spelling


class _TitleSpoilsError(Exception):
    def __init__(self, lock: Queued) -> None:
        self.lock = lock


async def admit(
    runtime: Runtime, moderator: Member, first: str, last: str, title: str | None, size: int
) -> Request:
    """Everything that can refuse a theme before its file, of `size` bytes, is fetched."""
    dates = await queue.calendar(runtime, moderator.guild_id)
    begins = dates.read(first)
    ends, title = dates.read_last(last, begins), queue.read_title(title)
    if ends < begins:
        raise Refusal(
            "The last day, {last}, is before the first, {first}.", first=begins, last=ends
        )
    count = (ends - begins).days + 1
    if count > MOST_DAYS:
        raise Refusal(
            "A theme can last up to {most} days, and that is {days}.", most=MOST_DAYS, days=count
        )
    if size > MOST_KIB * 1024:
        raise Refusal(
            "A theme's file can be up to {most} KiB. Send {words} words at most.",
            most=MOST_KIB,
            words=MOST_WORDS,
        )
    runtime.cooldowns.spend(WHOLE_LISTS, moderator.user_id)
    week = week_of(dates.guild)
    slots = [
        Slot(day.isoformat(), GAMES[game], week[day.weekday()])
        for day in (begins + timedelta(days) for days in range(count))
        for game in games_of(dates.guild)
    ]
    return Request(moderator, slots, title, dates.guild.style.options)


async def preview(runtime: Runtime, request: Request, typed: str, raw: bytes | None) -> Preview:
    guild_id, now = request.moderator.guild_id, runtime.now()
    state = await dictionaries.in_use(runtime, guild_id)
    words, skipped = await _read(runtime, guild_id, state.spelling, typed, raw)
    games = {slot.game.name for slot in request.slots}
    used, waiting, running = await runtime.db.read(
        lambda db: (
            {key for game in games for key in puzzles.history(db, guild_id, game)},
            queued.waiting(db, guild_id),
            puzzles.open_to_all(db, guild_id, now),
        )
    )
    title = " ".join(typed_words(request.title or "", state.spelling))
    public = (each for each in running if not each.mode.lobby)
    shown = [Dated("", word) for each in public for word in queue.on_post(each, state.spelling)]
    brief = Brief(words, request.slots, Order("easy", request.options, used), title, shown)
    lexicons = await _lexicons(runtime, state, brief)
    try:
        plan, kept = await runtime.workers.in_thread(
            guild_id, Budget(_SEARCH_SECONDS).run, _plan, brief, waiting, lexicons, state.spelling
        )
    except _TitleSpoilsError as spoilt:
        await forecast.note_learnt(runtime, request.moderator, [spoilt.lock])
        raise Refusal(
            "That title would give away the lock that is queued for {date}. Choose another. "
            "As you know its word, you won't rank on it.",
            date=date.fromisoformat(spoilt.lock.date),
        ) from None
    entries = [
        _entry(request, slot, plan.made[slot], state.revision.name, now)
        for slot in request.slots
        if slot in plan.made
    ]
    batch = await queue.save_preview(runtime, request.moderator, entries) if entries else None
    return Preview(request, plan, batch, kept, skipped, state.spelling)


def _read_file(raw: bytes, options: ReadOptions) -> tuple[set[str], list[Skipped]]:
    reading = read_list(raw, options)
    skipped = [each for each in reading.skipped if each.reason is not Reason.REPEATED]
    return set(reading.words.accepted), skipped


async def _read(
    runtime: Runtime, guild_id: int, spelling: Spelling, typed: str, raw: bytes | None
) -> tuple[set[str], list[Skipped]]:
    words, skipped = set(typed_entries(typed, spelling)), list[Skipped]()
    if raw is not None:
        # Names and long words are kept, so that the preview can use them or say why not.
        options = ReadOptions(for_server=False, spelling=spelling)
        listed, skipped = await runtime.workers.in_process(guild_id, _read_file, raw, options)
        words |= listed
    if not words:
        # Translators: the second "words" is an option's name, and stays in English.
        raise Refusal("Give the theme's words: type them in words, or attach a file.")
    if len(words) > MOST_WORDS:
        raise Refusal(
            "A theme can have up to {most} words, and that has {words:,}.",
            most=MOST_WORDS,
            words=len(words),
        )
    if others := sorted(word for word in words if not is_letters(word)):
        skipped.append(Skipped(Reason.NOT_LETTERS, len(others), tuple(others[:3])))
    return words.difference(others), skipped


async def _lexicons(runtime: Runtime, state: ListState, brief: Brief) -> dict[int, Lexicon]:
    playable = {length for slot in brief.slots for length in slot.game.lengths}
    return {
        length: await runtime.lexicons.lexicon(state.lexicon_key, length)
        for length in sorted(playable.intersection(map(len, brief.words)))
    }


def _plan(
    brief: Brief, waiting: Sequence[Queued], lexicons: Mapping[int, Lexicon], spelling: Spelling
) -> tuple[Plan, set[Slot]]:
    """A queued puzzle stays if the theme has none for its place, and the rest must then suit it."""
    slots = {(slot.date, slot.game.name): slot for slot in brief.slots}
    taken = {slots[each.date, each.game] for each in waiting if (each.date, each.game) in slots}
    kept: set[Slot] = set()
    while True:
        open_slots = [slot for slot in brief.slots if slot not in kept]
        staying = [each for each in waiting if slots.get((each.date, each.game)) not in open_slots]
        around = _around(replace(brief, slots=open_slots), staying, spelling)
        plan = themes.plan(around, lexicons, Random())
        if not (unfilled := taken - kept - plan.made.keys()):
            return plan, kept
        kept |= unfilled


def _around(brief: Brief, staying: Sequence[Queued], spelling: Spelling) -> Brief:
    secrets = [Dated(each.date, each.word) for each in staying if each.word]
    for each in staying:
        is_later = any(slot.date <= each.date for slot in brief.slots)
        if each.word and is_later and themes.in_title(brief.title, each.word):
            raise _TitleSpoilsError(each)
    shown = list(brief.shown)
    shown += [Dated(each.date, word) for each in staying for word in queue.on_post(each, spelling)]
    used = {*brief.order.used, *(Puzzle(e.game, e.start, e.goal, e.par).key for e in staying)}
    return replace(brief, shown=shown, secrets=secrets, order=replace(brief.order, used=used))


def _entry(request: Request, slot: Slot, picked: Picked, list_name: str, now: float) -> Queued:
    puzzle, bands = picked.puzzle, slot.game.bands
    return Queued(
        id=NEW,
        guild_id=request.moderator.guild_id,
        date=slot.date,
        game=puzzle.game,
        start=puzzle.start,
        goal=puzzle.goal,
        word=picked.answer[-1] if slot.game.hides_theme else None,
        par=puzzle.par,
        difficulty=min((slot.difficulty, *DIFFICULTIES), key=lambda d: bands[d].gap(puzzle.par)),
        title=request.title,
        setter_id=request.moderator.user_id,
        made_at=now,
        added=tuple(sorted(picked.added)),
        list_name=list_name,
    )
