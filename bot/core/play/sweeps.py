"""The sweep: after par, finding a puzzle's other answers. It changes no score.

It ends when all are found, or when the board is made final, which shows the rest.
"""

from collections.abc import Iterable, Set
from dataclasses import replace

from bot.core.days import puzzles, revisions
from bot.core.days.puzzles import StoredPuzzle
from bot.core.play import cards
from bot.core.play.position import PlayContext, Position, Sweep, load
from bot.core.results import boards, results
from bot.core.results.boards import Board
from bot.core.runtime import Runtime
from bot.core.servers.players import Player
from bot.db.connection import Connection
from bot.i18n import Message, Storable, Template
from bot.puzzles.games import GAMES
from bot.puzzles.typed import typed_words

AT_PAR = Message("You're at par already, so that changed nothing.")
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
_SEVERAL = Template("sweep.several", "New finds among those words: {finds}")


def _moves_to(context: PlayContext, word: str) -> int:
    puzzle = context.puzzle.puzzle
    return context.game.status(puzzle, context.lexicon, (puzzle.start, word)).moves


def is_near(context: PlayContext, word: str) -> bool:
    return context.sweep_reach is not None and _moves_to(context, word) <= context.sweep_reach


def found_words(board: Board) -> set[str]:
    """With those played on the way to par. Some may be too far, or blocked since."""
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
    if not board.sweep_route and word == board.route[-1]:
        # Sent again, perhaps because the reply was lost, so they need to see the score.
        return replace(before, notice=AT_PAR)
    if note and typed and len(words := typed_words(given, lexicon.spelling)) > 1:
        # They make no chain, so each is a try of its own.
        finds = tuple(each for each in dict.fromkeys(words) if _is_new_find(db, before, each))
        note, found = _SEVERAL(finds=len(finds)), found + finds
    elif turn.unknown_word and lexicon.is_banned(turn.unknown_word):
        note = _LEFT_OUT()
    elif not note and lexicon.accepts(word):
        is_new, note = _judge(db, before, word)
        found += (word,) * is_new
    route = route if typed else turn.route
    board = replace(board, sweep_route=route, found=found, note=note, unknown_word=None)
    return replace(before, board=board)


def _is_new_find(db: Connection, position: Position, word: str) -> bool:
    context = position.context
    puzzle, lexicon = context.puzzle.puzzle, context.lexicon
    if not lexicon.accepts(word) or context.game.read(puzzle, lexicon, (), word).problem:
        return False
    return _judge(db, position, word)[0]


def _judge(db: Connection, position: Position, word: str) -> tuple[bool, Storable]:
    """Whether it is a new find, and what to say."""
    context = position.context
    if not is_near(context, word):
        return False, _TOO_FAR(count=_moves_to(context, word), most=context.sweep_reach or 0)
    if word in _blocked(db, position):
        return False, _LEFT_OUT()
    if word in found_words(position.board):
        return False, _AGAIN()
    return True, _FOUND() if context.lexicon.is_common(word) else _EXTRA()


def _blocked(db: Connection, position: Position) -> frozenset[str]:
    puzzle = position.context.puzzle
    if not position.dictionary_edited:
        return frozenset()
    return revisions.blocked_now(db, puzzle.series_id, puzzle.list_id)


def to_find(words: Iterable[str], blocked: Set[str]) -> tuple[str, ...]:
    """Those of the game's words that make the sweep. A lone word makes none."""
    kept = tuple(word for word in words if word not in blocked)
    return kept if len(kept) > 1 else ()


async def with_sweep(runtime: Runtime, position: Position) -> Position:
    if not takes_turns(position):
        return position
    context, blocked, result_here = position.context, frozenset[str](), position.result
    puzzle, user_id = context.puzzle, context.player.user_id
    every = await runtime.lexicons.sweep_of(puzzle, context.player.queue_key)
    if position.dictionary_edited:
        blocked, result_here = await runtime.db.read(
            lambda db: (_blocked(db, position), results.get(db, puzzle.id, user_id))
        )
    if not (words := to_find(every, blocked)):
        if not position.board.note:
            return position
        # The turn was judged before it was known that there is no sweep.
        return replace(position, board=replace(position.board, note=None), notice=AT_PAR)
    known = found_words(position.board)
    # A word that is unblocked later doesn't take a full sweep back.
    is_full = any(each and each.swept for each in (position.result, result_here))
    left = () if is_full else tuple(word for word in words if word not in known)
    # A shared sweep that lacks a server's blocked words is full on that server's copy alone.
    full_on, result = (
        (context.home, position.result) if known.issuperset(every) else (puzzle, result_here)
    )
    sweep = Sweep(
        found=tuple(word for word in words if word in known),
        left=left,
        extras=sum(is_near(context, word) for word in known.difference(every, blocked)),
        to_mark=full_on if not left and result and not result.swept else None,
    )
    return replace(position, sweep=sweep)


def mark_full(puzzle: StoredPuzzle, db: Connection, before: Position) -> Position:
    old = results.get(db, puzzle.id, before.board.user_id)
    if not old or old.swept or not takes_turns(before):
        return before
    results.save(db, puzzle, result := replace(old, swept=True), old, tracked=before.tracked)
    after = replace(before, board=replace(before.board, note=None))
    if not puzzle.original_id:
        return replace(after, result=result)
    cards.follow(db, puzzle, old.user_id, before.context.now)
    return after


async def follow_block(runtime: Runtime, puzzle: StoredPuzzle, blocked: Set[str]) -> None:
    """Mark the sweeps that lacked only blocked words, as their players may not look again."""
    if GAMES[puzzle.game].sweep_slack is None or not puzzle.mode.sweeps:
        return
    words = await runtime.lexicons.sweep_of(puzzle, puzzle.series_id)
    if blocked.isdisjoint(words) or not (wanted := to_find(words, blocked)):
        return
    lexicon, now = await runtime.lexicons.lexicon_of(puzzle), runtime.now()

    def find(db: Connection) -> list[int]:
        waiting = (each.user_id for each in results.of_puzzle(db, puzzle.id) if not each.swept)
        played = filter(None, (boards.find(db, puzzle.board_id, each) for each in waiting))
        return [board.user_id for board in played if found_words(board).issuperset(wanted)]

    def mark(db: Connection) -> None:
        if not puzzles.is_running_daily(db, puzzle.board_id, now):
            return
        for user_id in finders:
            context = PlayContext(Player(puzzle.series_id, user_id, ""), puzzle, lexicon, now)
            mark_full(puzzle, db, load(db, context))
            cards.follow(db, puzzle, user_id, now)

    if finders := await runtime.db.read(find):
        await runtime.db.write(mark)
