"""Previewing a daily from a moderator's own words."""

from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from random import Random

from bot.core.cooldowns import SEARCHES
from bot.core.days import dictionaries, nearby, puzzles, suggestions
from bot.core.days.puzzles import StoredPuzzle
from bot.core.days.schedule import week_of
from bot.core.play import spoilers
from bot.core.runtime import Runtime
from bot.core.servers.members import Member
from bot.db.table import NEW
from bot.errors import About, Refusal
from bot.features.calendar import forecast, queue, queued
from bot.features.calendar.queued import Queued
from bot.puzzles import month
from bot.puzzles.budget import Budget
from bot.puzzles.chosen import check_chosen
from bot.puzzles.game import DIFFICULTIES, Order, Picked, check_length
from bot.puzzles.games import GAMES
from bot.puzzles.themes import gives_away
from bot.puzzles.typed import typed_word, typed_words
from bot.words.spelling import Spelling, is_letters


@dataclass(frozen=True)
class Preview:
    batch: queue.Batch
    picked: Picked
    familiar: tuple[str, ...]
    """The best answer in common words, which hints follow. Empty if there is none."""
    repeats: bool
    """The server has had this puzzle, or has it queued for another day."""
    overlaps: bool
    """It shares four rungs, or its word, with a daily within a month of it."""
    spoils: list[str]
    """The dates of queued locks whose word would be seen too soon."""
    learnt: list[Queued]
    """Those of them that this moderator hadn't seen, and can tell from the warning."""
    on_show: bool
    """An open puzzle gives this lock's word away."""
    withheld: bool
    """The answer would help with a ladder that is open."""


async def preview(
    runtime: Runtime,
    moderator: Member,
    game: str,
    when: str,
    typed: Mapping[str, str],
    title: str | None,
    about: About = nullcontext,
) -> Preview:
    """`typed` is a ladder's two ends, or a lock's word, each under the name of its input."""
    guild_id, rules = moderator.guild_id, GAMES[game]
    dates = await queue.calendar(runtime, guild_id)
    with about("date"):
        day = dates.read(when)
    with about("title"):
        title = queue.read_title(title)
    dates.check_game(game)
    state = await dictionaries.in_use(runtime, guild_id)
    inputs, words = list(typed), [typed_word(each, state.spelling) for each in typed.values()]
    for name, word in zip(inputs, words, strict=True):
        with about(name):
            if not is_letters(word):
                raise Refusal("Give one word in each box, in letters only.")
            await suggestions.check_spelling(runtime, state, word)
            check_length(rules, len(word))
    runtime.cooldowns.spend(SEARCHES, moderator.user_id)
    lexicon = await runtime.lexicons.lexicon(state.lexicon_key, len(words[0]))
    with about(inputs[0]):
        check_chosen(lexicon, words[0])
    now = runtime.now()
    history, posted, waiting, running = await runtime.db.read(
        lambda db: (
            puzzles.history(db, guild_id, game),
            puzzles.last_month(db, guild_id, game),
            queued.waiting(db, guild_id),
            puzzles.open_to_all(db, guild_id, now),
        )
    )
    order = Order(
        week_of(dates.guild)[day.weekday()], dates.guild.style.options, frozenset(history)
    )
    with about(inputs[-1]):
        picked = await runtime.workers.in_thread(
            guild_id, Budget().run, rules.pick, lexicon, order, words, Random()
        )
    puzzle = picked.puzzle
    secret = None if puzzle.goal else words[0]
    in_title = typed_words(title or "", state.spelling)
    if secret and any(len(word) > 2 and gives_away(word, secret) for word in in_title):
        with about("title"):
            raise Refusal("That title has the lock's word in it, so it would give the answer away.")
    familiar = await runtime.workers.in_thread(
        guild_id, rules.solve, puzzle, lexicon.edited(picked.added), lexicon.blocked
    )
    nearest = min(
        (order.difficulty, *DIFFICULTIES), key=lambda each: rules.bands[each].gap(puzzle.par)
    )
    entry = Queued(
        NEW,
        guild_id,
        day.isoformat(),
        game,
        puzzle.start,
        puzzle.goal,
        secret,
        puzzle.par,
        nearest if picked.fair else "hard",
        title,
        moderator.user_id,
        now,
        added=tuple(sorted(picked.added)),
        list_name=state.revision.name,
    )
    elsewhere = (set(each.chosen) for each in waiting if each.date != entry.date)
    repeats = puzzle.key in order.used or set(words) in elsewhere
    batch = await queue.save_preview(runtime, moderator, [entry])
    others = [each for each in waiting if each not in batch.replaces]
    pairs = [pair for other in others for pair in ((entry, other), (other, entry))]
    spoilt = dict.fromkeys(lock for shown, lock in pairs if _spoils(shown, lock, state.spelling))
    spoils = sorted({lock.date for lock in spoilt})
    learnt = await forecast.note_learnt(runtime, moderator, list(spoilt))
    # Nobody has seen the words of a puzzle that hasn't started.
    public = (each for each in running if not each.mode.lobby)
    on_show = any(_tells(each, secret, state.spelling) for each in public)
    withheld = await spoilers.helps_with_shared(runtime, moderator, game, picked.answer)
    # A warning about an open daily would confirm a guess at its answer.
    still_open = {each.puzzle.key for each in running}
    dailies = [each for each in posted if each.puzzle.key not in still_open]
    dailies += [each.daily for each in others if each.game == game]
    near = month.within(dailies, entry.date, entry.date)
    traced = await nearby.traced(runtime, guild_id, state.lexicon_key, near)
    neighbours = month.around(traced, game, entry.date)
    overlaps = await runtime.workers.in_thread(
        guild_id, rules.repeats, puzzle, lexicon.edited(picked.added), neighbours
    )
    return Preview(batch, picked, familiar, repeats, overlaps, spoils, learnt, on_show, withheld)


def _spoils(shown: Queued, lock: Queued, spelling: Spelling) -> bool:
    return shown.date <= lock.date and _tells(shown, lock.word, spelling)


def _tells(shown: Queued | StoredPuzzle, secret: str | None, spelling: Spelling) -> bool:
    on_post = queue.on_post(shown, spelling)
    return any(len(word) > 2 and gives_away(word, secret) for word in on_post) if secret else False
