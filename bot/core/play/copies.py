"""A shared daily's result, copied to each following server where its player has played.

The board and the result are the original's. A server keeps only its copy and its participants.
"""

from dataclasses import replace

from bot.core.days import puzzles
from bot.core.days.days import Day
from bot.core.days.puzzles import StoredPuzzle
from bot.core.play import cards, followers
from bot.core.play.facts import PlayFacts
from bot.core.play.position import Position
from bot.core.results import participants, results
from bot.core.results.participants import Participant
from bot.core.results.results import Result
from bot.core.servers.members import Member
from bot.db.connection import Connection


def follow(db: Connection, before: Position, after: Position, known: PlayFacts) -> None:
    """After each change to a shared daily's board."""
    context, result = after.context, after.result
    here, user_id, now = context.puzzle, context.player.user_id, context.now
    participant, arriving = before.participant, here.original_id and not before.participant
    if arriving:
        participants.save(db, Participant(here.id, user_id, began_at=now))
    if not result:
        return
    if not arriving and result == before.result:
        return
    for puzzle_id, may_have_left in followers.counting_for(db, here.board_id, user_id, now):
        if puzzle_id == here.id:
            _count(db, here, participant, result, now, known)
        elif other := puzzles.find(db, puzzle_id):
            _count_elsewhere(db, other, result, now)
            if may_have_left:
                followers.ask_about_leavers(db, other.series_id, now)


def bring(db: Connection, member: Member, now: float) -> None:
    """As someone first plays in a server, count what they have done elsewhere today."""
    for puzzle in puzzles.open_to_all(db, member.guild_id, now):
        result = puzzle.original_id and results.get(db, puzzle.original_id, member.user_id)
        if result and puzzles.is_running_daily(db, puzzle.id, now):
            _count(db, puzzle, participants.find(db, puzzle.id, member.user_id), result, now)
            results.earned(db, puzzle, member.user_id, member, now)


def catch_up(db: Connection, day: Day, now: float) -> None:
    """As a server's day is posted, count what its players have already done elsewhere.

    Nothing is copied sooner, because a day that is never posted is discarded.
    """
    for puzzle in puzzles.dailies(db, day.series_id, day.number):
        if puzzle.original_id:
            for user_id in followers.with_results(db, puzzle.original_id, puzzle.series_id):
                if result := results.get(db, puzzle.original_id, user_id):
                    _count_elsewhere(db, puzzle, result, now)
    followers.ask_about_leavers(db, day.series_id, now)


def restore(db: Connection, puzzle: StoredPuzzle, struck: Result, now: float) -> Result:
    """Lift a void. The player may have done better since."""
    best = _keeping_sweep(results.get(db, puzzle.board_id, struck.user_id) or struck, struck)
    _count(db, puzzle, participants.find(db, puzzle.id, struck.user_id), best, now)
    return best


def _keeping_sweep(result: Result, copy: Result | None) -> Result:
    """A server's blocked words can make a sweep full there alone."""
    return replace(result, swept=True) if copy and copy.swept else result


def _count_elsewhere(db: Connection, puzzle: StoredPuzzle, result: Result, now: float) -> None:
    if _count(db, puzzle, participants.find(db, puzzle.id, result.user_id), result, now):
        results.earned(db, puzzle, result.user_id, None, now)


def _count(
    db: Connection,
    puzzle: StoredPuzzle,
    participant: Participant | None,
    result: Result,
    now: float,
    known: PlayFacts | None = None,
) -> bool:
    """Whether it changed the server's copy."""
    if participant and participant.removed:
        return False
    earlier = results.get(db, puzzle.id, result.user_id) if not known or known.has_copy else None
    copy = replace(_keeping_sweep(result, earlier), puzzle_id=puzzle.id, series_id=puzzle.series_id)
    if copy != earlier:
        results.save(db, puzzle, copy, earlier, tracked=not known or known.tracked)
        if result.moves and not known:  # Where they are playing, the board sees to the card.
            cards.add(db, puzzle, result.user_id, now)
    return copy != earlier
