"""Hints and reviews."""

from dataclasses import replace

from bot.errors import Refusal
from bot.puzzles.game import Review
from bot.services import play
from bot.services.core import Core
from bot.services.play import Position, Seat
from bot.storage.database import Connection


async def hint(core: Core, seat: Seat, taken: int | None = None) -> Position:
    """The next hint not yet paid for, or else the last one again.

    `taken` is how many the player had when their button was drawn, so a double click buys one.
    """
    if seat.puzzle.kind == "race":
        raise Refusal("There are no hints in a race.")
    if reason := await play.why_help_waits(core, seat):
        raise Refusal(reason)
    seen = await play.look(core, seat)
    if seen.board.locked:
        raise Refusal("Your score is locked, so there's no need for a hint. Try /review.")
    if seen.at_par:
        raise Refusal("You're at par already. No hint could improve on that!")
    hidden = await play.hidden_words(core, seat.puzzle)
    question = (seat.puzzle.puzzle, seat.lexicon, seen.board.steps, hidden)
    offered = await core.workers.in_thread(seat.player.guild_id, seat.game.hints, *question)
    if not offered:
        raise Refusal(
            "You've finished this attempt. Start again, and I'll hint from there."
            if seen.status.finished
            else "I have no hint in familiar words from here. That cost you nothing."
        )

    def give(_: Connection, before: Position) -> Position:
        board = before.board
        if board.locked or board.trail != seen.board.trail:
            return before
        paid = board.hints.split()
        known = [each for each in offered if each.key in paid]
        repeated = known and (known[-1] == offered[-1] or taken not in (None, len(paid)))
        chosen = known[-1] if repeated else offered[offered.index(known[-1]) + 1 if known else 0]
        hints = board.hints if repeated else " ".join((*paid, chosen.key))
        board = replace(board, hints=hints, note=f"💡 {chosen.text}", unknown_word=None)
        return replace(before, board=board)

    return await play.act(core, seat, give)


async def review(core: Core, seat: Seat) -> tuple[Position, Review]:
    """Locks the score. The position comes back showing the attempt that counts."""
    if reason := await play.why_help_waits(core, seat):
        raise Refusal(reason)
    position = await play.lock(core, seat)
    if position.result:
        position = replace(position, board=replace(position.board, trail=position.result.trail))
    hidden = await play.hidden_words(core, seat.puzzle)
    question = (seat.puzzle.puzzle, seat.lexicon, position.board.steps, hidden)
    return position, await core.workers.in_thread(seat.player.guild_id, seat.game.review, *question)
