"""The sweep: after par, finding a puzzle's other answers. It changes no score.

It ends when all are found, or when the board is made final, which shows the rest.
"""

from collections.abc import Iterable
from dataclasses import replace

from bot.core.days import revisions
from bot.core.days.puzzles import StoredPuzzle
from bot.core.play.position import PlayContext, Position, Sweep
from bot.core.results import results
from bot.core.runtime import Runtime
from bot.db.connection import Connection
from bot.i18n import Storable, Template
from bot.puzzles.typed import typed_words

# None names the word, which may be blocked by the time that the board is next drawn.
_FOUND = Template("sweep.found", "✅ That's one of them!")
_EXTRA = Template("sweep.extra", "✨ Nice find! That's a rarer word, so it's an extra.")
_AGAIN = Template("sweep.again", "You've found that one already.")
_TOO_FAR = Template(
    "sweep.too_far",
    "That word is {count} move away, and the sweep stops at {most}.",
    "That word is {count} moves away, and the sweep stops at {most}.",
)
_LEFT_OUT = Template("sweep.left_out", "That word isn't part of the sweep.")
_ONE_AT_A_TIME = Template("sweep.one_at_a_time", "Type one word at a time.")


def _moves_to(context: PlayContext, word: str) -> int:
    puzzle = context.puzzle.puzzle
    return context.game.status(puzzle, context.lexicon, (puzzle.start, word)).moves


def is_near(context: PlayContext, word: str) -> bool:
    return context.sweep_reach is not None and _moves_to(context, word) <= context.sweep_reach


def found_words(position: Position) -> set[str]:
    """With those played on the way to par. Some may be too far, or blocked since."""
    board = position.board
    return {*board.found, *board.played, board.route[-1]}


def takes_turns(position: Position) -> bool:
    return position.context.sweep_reach is not None and position.at_par and bool(position.result)


def is_at_stake(position: Position) -> bool:
    """Whether seeing others' words would spoil a sweep, even one that they have yet to reach."""
    if position.at_par:
        return position.can_sweep
    return position.context.sweep_reach is not None and not position.board.final


def note_finish(position: Position) -> Position:
    """A word that the dials open on the way to par isn't played, but it is found."""
    board, word = position.board, position.board.route[-1]
    if word in (*board.found, *board.played) or not is_near(position.context, word):
        return position
    return replace(position, board=replace(board, found=(*board.found, word)))


def turn_to(sweeping: bool, _: Connection, before: Position) -> Position:
    """Between the sweep and the finish. A board opens on whichever it was left on."""
    if not takes_turns(before) or before.board.final:
        return before
    route = (before.context.puzzle.start,) if sweeping else ()
    return replace(before, board=replace(before.board, sweep_route=route, note=None))


def take_turn(given: str, typed: bool, db: Connection, before: Position) -> Position:
    """A typed word leaves the dials where they are. A late tap from before par does nothing."""
    context, board = before.context, before.board
    if not typed and not board.sweep_route:
        return before
    game, puzzle, lexicon = context.game, context.puzzle.puzzle, context.lexicon
    route = board.sweep_route or (puzzle.start,)
    turn = (game.read if typed else game.move)(puzzle, lexicon, route, given)
    if not typed and not turn.problem and turn.route == route:
        return before
    note, found, word = turn.problem, board.found, turn.route[-1]
    if note and typed and len(typed_words(given, lexicon.spelling)) > 1:
        note = _ONE_AT_A_TIME()
    elif turn.unknown_word and lexicon.is_banned(turn.unknown_word):
        note = _LEFT_OUT()
    elif not note and lexicon.accepts(word):
        is_new, note = _judge(db, before, word)
        found += (word,) * is_new
    route = route if typed else turn.route
    board = replace(board, sweep_route=route, found=found, note=note, unknown_word=None)
    return replace(before, board=board)


def _judge(db: Connection, position: Position, word: str) -> tuple[bool, Storable]:
    """Whether it is a new find, and what to say."""
    context = position.context
    if not is_near(context, word):
        return False, _TOO_FAR(count=_moves_to(context, word), most=context.sweep_reach or 0)
    if word in _dropped(context.puzzle, _blocked(db, position)):
        return False, _LEFT_OUT()
    if word in found_words(position):
        return False, _AGAIN()
    return True, _FOUND() if context.lexicon.is_common(word) else _EXTRA()


def _blocked(db: Connection, position: Position) -> frozenset[str]:
    puzzle = position.context.puzzle
    if not position.dictionary_edited:
        return frozenset()
    return revisions.blocked_now(db, puzzle.series_id, puzzle.list_id)


def _dropped(puzzle: StoredPuzzle, blocked: frozenset[str]) -> frozenset[str]:
    """A shared daily's sweep is the same everywhere, so a server's blocks only hide its words."""
    return frozenset() if puzzle.is_shared_daily else blocked


def to_find(puzzle: StoredPuzzle, words: Iterable[str], blocked: frozenset[str]) -> tuple[str, ...]:
    """Those of the game's words that make the sweep. A lone word makes none."""
    dropped = _dropped(puzzle, blocked)
    kept = tuple(word for word in words if word not in dropped)
    return kept if len(kept) > 1 else ()


async def with_sweep(runtime: Runtime, position: Position) -> Position:
    if not takes_turns(position):
        return position
    context, blocked = position.context, frozenset[str]()
    words = await runtime.lexicons.sweep_of(context.puzzle, context.player.queue_key)
    if position.dictionary_edited:
        blocked = await runtime.db.read(lambda db: _blocked(db, position))
    if not (words := to_find(context.puzzle, words, blocked)):
        return position
    known = found_words(position) - _dropped(context.puzzle, blocked)
    # A word that is unblocked later doesn't take a full sweep back.
    is_full = position.result and position.result.swept
    sweep = Sweep(
        found=tuple(word for word in words if word in known),
        left=() if is_full else tuple(word for word in words if word not in known),
        extras=sum(is_near(context, word) for word in known.difference(words)),
        blocked=blocked,
    )
    return replace(position, sweep=sweep)


def is_newly_full(position: Position) -> bool:
    sweep, result = position.sweep, position.result
    return bool(sweep and not sweep.left and result and not result.swept)


def mark_full(db: Connection, before: Position) -> Position:
    if not before.result or before.result.swept or not takes_turns(before):
        return before
    result = replace(before.result, swept=True)
    results.save(db, before.context.home, result, before.result, tracked=before.tracked)
    return replace(before, result=result, board=replace(before.board, note=None))
