"""What every change of dictionary goes through: its checks, and its effect on open puzzles."""

from collections.abc import Callable, Set
from contextlib import suppress
from dataclasses import dataclass
from functools import partial, reduce
from random import Random

from bot.core.days import puzzles, revisions
from bot.core.days.dictionaries import key_of
from bot.core.days.puzzles import StoredPuzzle
from bot.core.days.revisions import Revision
from bot.core.generation import games_of
from bot.core.lists import word_lists
from bot.core.lists.word_lists import LexiconKey
from bot.core.play import sweeps
from bot.core.runtime import Runtime
from bot.core.servers import guilds
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.i18n import Message
from bot.puzzles.game import Order, lengths_to_try
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon
from bot.words.edits import Edits
from bot.words.spelling import Spelling


class Stale(Refusal):
    """What a moderator acted on has changed since they were shown it."""

    def __init__(self, why: Message | None = None) -> None:
        super().__init__(
            why or Message("The dictionary has changed since you opened this, so I did nothing.")
        )


@dataclass(frozen=True)
class Saved:
    revision: Revision
    spelling: Spelling
    on_show: list[str]
    """Newly blocked words that start or end an open daily."""
    closed: list[StoredPuzzle]
    """The other public puzzles that started or ended on one."""
    unanswerable: list[StoredPuzzle]
    """Open puzzles that have just lost their last fair way to par."""
    follows: bool
    """The server's dailies are the shared ones, which the change doesn't touch."""


def require_same_list(db: Connection, guild_id: int, seen: int) -> None:
    """The list that was in use at version `seen` must still be."""
    then = revisions.numbered(db, guild_id, seen)
    if not then or then.deleted or then.name != revisions.current(db, guild_id).name:
        raise Stale


async def check_playable(runtime: Runtime, guild_id: int, list_id: int, edits: Edits) -> None:
    guild, rng = await runtime.db.read(lambda db: guilds.get(db, guild_id)), Random(0)
    for game in map(GAMES.__getitem__, games_of(guild)):
        for length in lengths_to_try(game, "easy", None, rng):
            shared = await runtime.lexicons.lexicon(LexiconKey(list_id), length)
            lexicon = shared.edited(edits.added, edits.blocked)
            order = Order("easy", guild.style.options)
            if await runtime.workers.in_thread(guild_id, game.generate, lexicon, order, rng):
                return
    games = reduce(_either, (GAMES[name].noun for name in games_of(guild)))
    # Translators: {games} is "ladder", "shift" or "ladder or shift".
    raise Refusal("That would leave no fair {games} puzzle, so nothing was changed.", games=games)


def _either(one: Message, other: Message) -> Message:
    return Message("{one} or {other}", one=one, other=other)


async def save(runtime: Runtime, guild_id: int, append: Callable[[Connection], Revision]) -> Saved:
    now = runtime.now()

    def write(db: Connection) -> tuple[Saved, list[tuple[StoredPuzzle, Set[str], Set[str]]]]:
        running = puzzles.open_to_all(db, guild_id, now)

        def blocked_by_list() -> dict[int, Set[str]]:
            lists = {puzzle.list_id for puzzle in running}
            return {list_id: revisions.blocked_now(db, guild_id, list_id) for list_id in lists}

        before, revision, after = blocked_by_list(), append(db), blocked_by_list()
        blocked = {word for list_id in after for word in after[list_id] - before[list_id]}
        on_show = {word for each in running if each.mode.scheduled for word in each.ends & blocked}
        closed = [each for each in running if not each.mode.scheduled and each.ends & blocked]
        if before != after:
            for each in running:
                puzzle = puzzles.close_at(db, each, now) if each in closed else each
                puzzles.changed(db, puzzle, now)
        at_risk = [
            (each, before[each.list_id], after[each.list_id])
            for each in running
            if each.ends.isdisjoint(blocked)
            and any(len(word) == len(each.start) for word in blocked)
        ]
        spelling = word_lists.spelling(db, key_of(runtime, revision).list_id)
        follows = guilds.get(db, guild_id).follows
        return Saved(revision, spelling, sorted(on_show), closed, [], follows), at_risk

    saved, at_risk = await runtime.db.write(write)
    # The change is made, so a search that is turned away must not read as a refusal of it.
    with suppress(Refusal):
        for puzzle, before, after in at_risk:
            lexicon = await runtime.lexicons.lexicon_of(puzzle)
            if await runtime.workers.in_thread(
                guild_id, _loses_par, puzzle, lexicon, before, after
            ):
                saved.unanswerable.append(puzzle)
            await sweeps.follow_block(runtime, puzzle, after)
    return saved


def _loses_par(puzzle: StoredPuzzle, lexicon: Lexicon, before: Set[str], after: Set[str]) -> bool:
    reaches_par = partial(GAMES[puzzle.game].reaches_par, puzzle.puzzle, lexicon)
    # The par of a member's own ladder may need rare words from the start.
    fair = reaches_par(set(), True)
    return not reaches_par(after, fair) and reaches_par(before, fair)
