"""Previewing several days of dailies made from a theme's words."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from random import Random

from bot.core.cooldowns import SEARCHES, WHOLE_LISTS
from bot.core.days import dictionaries, nearby, puzzles, suggestions
from bot.core.days.dictionaries import ListState
from bot.core.days.schedule import week_of
from bot.core.generation import games_of
from bot.core.runtime import Runtime
from bot.core.servers import guilds
from bot.core.servers.guilds import Guild
from bot.core.servers.members import Member
from bot.db.table import NEW
from bot.errors import About, Gone, Refusal
from bot.features.calendar import forecast, queue, queued
from bot.features.calendar.queued import Queued, Theme
from bot.i18n import long_date
from bot.puzzles import month, themes
from bot.puzzles.budget import Budget
from bot.puzzles.game import DIFFICULTIES, Options, Order, Picked
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.month import Daily
from bot.puzzles.themes import Brief, Dated, Plan, Slot, Unfit
from bot.puzzles.typed import typed_entries, typed_words
from bot.words.importing import ReadOptions, Reason, Skipped, read_list
from bot.words.spelling import Spelling, is_letters

MOST_WORDS = 200
MOST_DAYS = 25
MOST_KIB = 64
# The rest of three seconds is for reading a file and loading the dictionary.
_SEARCH_SECONDS = 2
# A word shown on this date counts as used, and gives no lock away.
_NEVER = date.max.isoformat()


@dataclass(frozen=True)
class Request:
    moderator: Member
    slots: Sequence[Slot]
    title: str | None
    options: Options


@dataclass(frozen=True)
class Preview:
    theme: Theme
    batch: queue.Batch | None
    """None if the theme made no puzzle at all."""
    slots: Sequence[Slot]
    taken: Collection[tuple[str, str]]
    """The dates and games that already have a queued puzzle."""
    spelling: Spelling
    skipped: Sequence[Skipped] = ()
    respelt: Mapping[str, str] = field(default_factory=dict)
    """Typed words that were read as others: baer as bär."""

    @property
    def days(self) -> list[str]:
        return sorted({slot.date for slot in self.slots})

    @property
    def unfit(self) -> dict[str, Unfit]:
        used = {word for each in self.batch.entries for word in each.chosen} if self.batch else ()
        return {word: Unfit[why] for word, why in self.theme.unfit if word not in used}


class _TitleSpoilsError(Exception):
    def __init__(self, lock: Queued) -> None:
        self.lock = lock


async def admit(
    runtime: Runtime,
    moderator: Member,
    span: tuple[str, str],
    title: str | None,
    size: int,
    about: About = nullcontext,
) -> Request:
    """Everything that can refuse a theme before its file, of `size` bytes, is fetched."""
    dates = await queue.calendar(runtime, moderator.guild_id)
    with about("first"):
        begins = dates.read(span[0])
    with about("last"):
        ends = dates.read_last(span[1], begins)
        _check_span(begins, ends)
    with about("title"):
        title = queue.read_title(title)
    with about("file"):
        if size > MOST_KIB * 1024:
            raise Refusal(
                "A theme's file can be up to {most} KiB. Send {words} words at most.",
                most=MOST_KIB,
                words=MOST_WORDS,
            )
    runtime.cooldowns.spend(WHOLE_LISTS, moderator.user_id)
    slots = _slots(dates.guild, begins.isoformat(), ends.isoformat())
    return Request(moderator, slots, title, dates.guild.style.options)


def _check_span(begins: date, ends: date) -> None:
    if ends < begins:
        raise Refusal(
            "The last day, {last}, is before the first, {first}.", first=begins, last=ends
        )
    if (count := (ends - begins).days + 1) > MOST_DAYS:
        raise Refusal(
            "A theme can last up to {most} days, and that is {days}.", most=MOST_DAYS, days=count
        )


def _slots(guild: Guild, first: str, last: str) -> list[Slot]:
    week, begins = week_of(guild), date.fromisoformat(first)
    count = (date.fromisoformat(last) - begins).days + 1
    return [
        Slot(day.isoformat(), GAMES[game], week[day.weekday()])
        for day in (begins + timedelta(days) for days in range(count))
        for game in games_of(guild)
    ]


async def preview(
    runtime: Runtime, request: Request, typed: str, raw: bytes | None, about: About = nullcontext
) -> Preview:
    guild_id, slots = request.moderator.guild_id, request.slots
    state = await dictionaries.in_use(runtime, guild_id)
    words, skipped = await _read(runtime, guild_id, state.spelling, typed, raw, about)
    meant = {word: await suggestions.suggestion(runtime, state, word) for word in sorted(words)}
    respelt = {word: other for word, other in meant.items() if other}
    words = {respelt.get(word, word) for word in words}
    plan, entries = await _make(runtime, request, state, words, about=about)
    unfit = tuple((word, why.name) for word, why in plan.unfit.items())
    theme = Theme(slots[0].date, slots[-1].date, tuple(sorted(words)), unfit)
    if not entries:
        return Preview(theme, None, slots, (), state.spelling, skipped, respelt)
    entries[0] = replace(entries[0], theme=theme)
    batch = await queue.save_preview(runtime, request.moderator, entries)
    return replace(await _shown(runtime, batch), skipped=skipped, respelt=respelt)


async def reopen(runtime: Runtime, moderator: Member, preview_id: int) -> Preview:
    return await _shown(runtime, await queue.reopen(runtime, moderator, preview_id))


async def reroll(
    runtime: Runtime, moderator: Member, preview_id: int, day: str
) -> tuple[Preview, bool]:
    """New puzzles for one day, and whether there were any. A game with none keeps what it had."""
    runtime.cooldowns.spend(SEARCHES, moderator.user_id)
    batch = await queue.reopen(runtime, moderator, preview_id)
    slots = _slots(batch.guild, day, day)
    request = Request(moderator, slots, batch.entries[0].title, batch.guild.style.options)
    state = await dictionaries.in_use(runtime, moderator.guild_id)
    _, entries = await _make(runtime, request, state, _theme(batch).words, batch.entries)
    batch = await queue.reopen(runtime, moderator, preview_id, entries)
    return await _shown(runtime, batch), bool(entries)


async def check_repeats(runtime: Runtime, guild_id: int, preview_id: int) -> None:
    """Refuses a theme that repeats a puzzle queued since its preview. A pick may repeat."""
    entries, waiting, guild = await runtime.db.read(
        lambda db: (
            queued.of_preview(db, guild_id, preview_id),
            queued.waiting(db, guild_id),
            guilds.get(db, guild_id),
        )
    )
    if not any(each.theme for each in entries):
        return
    places, days = {each.place for each in entries}, sorted(each.date for each in entries)
    staying = (each.daily for each in waiting if each.place not in places)
    if not (near := month.within(staying, days[0], days[-1])):
        return
    key = (await dictionaries.in_use(runtime, guild_id)).lexicon_key
    others = await nearby.traced(runtime, guild_id, key, near)
    for entry in entries:
        lexicon = await runtime.lexicons.lexicon(key, len(entry.start))
        puzzle = replace(entry.daily.puzzle, options=guild.style.options)
        daily, game = Daily(entry.date, puzzle), GAMES[entry.game]
        if await runtime.workers.in_thread(guild_id, month.repeats, daily, game, lexicon, others):
            raise Refusal(
                "A puzzle of {date} is too like one that has been queued since this preview. "
                "Reroll that day, and try again.",
                date=long_date(entry.date),
            )


def _theme(batch: queue.Batch) -> Theme:
    for entry in batch.entries:
        if entry.theme:
            return entry.theme
    raise Gone("That preview is no longer open.")


async def _shown(runtime: Runtime, batch: queue.Batch) -> Preview:
    theme = _theme(batch)
    waiting = await runtime.db.read(lambda db: queued.waiting(db, batch.guild.id))
    slots = _slots(batch.guild, theme.first, theme.last)
    return Preview(theme, batch, slots, {each.place for each in waiting}, batch.spelling)


async def _make(
    runtime: Runtime,
    request: Request,
    state: ListState,
    words: Collection[str],
    drafted: Sequence[Queued] = (),
    about: About = nullcontext,
) -> tuple[Plan, list[Queued]]:
    """`drafted` is what the preview has so far, which the new puzzles must suit."""
    guild_id, now = request.moderator.guild_id, runtime.now()
    games = {slot.game.name for slot in request.slots}
    used, posted, waiting, running = await runtime.db.read(
        lambda db: (
            {key for game in games for key in puzzles.history(db, guild_id, game)},
            [each for game in games for each in puzzles.last_month(db, guild_id, game)],
            queued.waiting(db, guild_id),
            puzzles.open_to_all(db, guild_id, now),
        )
    )
    title = " ".join(typed_words(request.title or "", state.spelling))
    public = (each for each in running if not each.mode.lobby)
    shown = [Dated("", word) for each in public for word in queue.on_post(each, state.spelling)]
    others = list({each.place: each for each in (*waiting, *drafted)}.values())
    span = request.slots[0].date, request.slots[-1].date
    near = month.within([*posted, *(each.daily for each in others)], *span)
    dailies = await nearby.traced(runtime, guild_id, state.lexicon_key, near)
    order = Order("easy", request.options, used)
    brief = Brief(words, request.slots, order, title, shown, dailies=dailies)
    lexicons = await _lexicons(runtime, state, brief)

    def search() -> Plan:
        return _plan(_unlike(brief, drafted, lexicons), others, lexicons, state.spelling)

    try:
        plan = await runtime.workers.in_thread(guild_id, Budget(_SEARCH_SECONDS).run, search)
    except _TitleSpoilsError as spoilt:
        await forecast.note_learnt(runtime, request.moderator, [spoilt.lock])
        with about("title"):
            raise Refusal(
                "That title would give away the lock that is queued for {date}. Choose another. "
                "As you know its word, you won't rank on it.",
                date=date.fromisoformat(spoilt.lock.date),
            ) from None
    return plan, [
        _entry(request, slot, plan.made[slot], state.revision.name, now)
        for slot in request.slots
        if slot in plan.made
    ]


def _unlike(brief: Brief, drafted: Sequence[Queued], lexicons: Mapping[int, Lexicon]) -> Brief:
    """No drafted puzzle comes again, their words come last, and no lock opens on their routes."""
    shown, used, redone = list(brief.shown), set(brief.order.used), {s.date for s in brief.slots}
    for each in drafted:
        puzzle = each.daily.puzzle
        used.add(puzzle.key)
        if each.word or each.date in redone:
            shown += [Dated(_NEVER, word) for word in each.chosen]
        if each.goal and (lexicon := lexicons.get(len(each.goal))):
            route = GAMES[each.game].solve(puzzle, lexicon.edited({*each.chosen}), lexicon.blocked)
            shown += [Dated(each.date, word) for word in route[1:-1]]
    return replace(brief, shown=shown, order=replace(brief.order, used=used))


def _read_file(raw: bytes, options: ReadOptions) -> tuple[set[str], list[Skipped]]:
    reading = read_list(raw, options)
    skipped = [each for each in reading.skipped if each.reason is not Reason.REPEATED]
    return set(reading.words.accepted), skipped


async def _read(
    runtime: Runtime, guild_id: int, spelling: Spelling, typed: str, raw: bytes | None, about: About
) -> tuple[set[str], list[Skipped]]:
    words, skipped = set(typed_entries(typed, spelling)), list[Skipped]()
    if raw is not None:
        # Names and long words are kept, so that the preview can use them or say why not.
        options = ReadOptions(for_server=False, spelling=spelling)
        with about("file"):
            listed, skipped = await runtime.workers.in_process(guild_id, _read_file, raw, options)
        words |= listed
    with about("words"):
        if not words:
            raise Refusal("Give the theme's words: type them, or attach a file.")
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
) -> Plan:
    """A queued puzzle stays if the theme has none for its place, and the rest must then suit it."""
    slots = {(slot.date, slot.game.name): slot for slot in brief.slots}
    taken = {slots[each.place] for each in waiting if each.place in slots}
    kept: set[Slot] = set()
    while True:
        open_slots = [slot for slot in brief.slots if slot not in kept]
        staying = [each for each in waiting if slots.get(each.place) not in open_slots]
        around = _around(replace(brief, slots=open_slots), staying, spelling)
        plan = themes.plan(around, lexicons, Random())
        if not (unfilled := taken - kept - plan.made.keys()):
            return plan
        kept |= unfilled


def _around(brief: Brief, staying: Sequence[Queued], spelling: Spelling) -> Brief:
    secrets = [Dated(each.date, each.word) for each in staying if each.word]
    for each in staying:
        is_later = any(slot.date <= each.date for slot in brief.slots)
        if each.word and is_later and themes.in_title(brief.title, each.word):
            raise _TitleSpoilsError(each)
    shown = list(brief.shown)
    shown += [Dated(each.date, word) for each in staying for word in queue.on_post(each, spelling)]
    used = {*brief.order.used, *(each.daily.puzzle.key for each in staying)}
    redone = {(slot.date, slot.game.name) for slot in brief.slots}
    dailies = [each for each in brief.dailies if (each.date, each.puzzle.game) not in redone]
    order = replace(brief.order, used=used)
    return replace(brief, shown=shown, secrets=secrets, order=order, dailies=dailies)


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
