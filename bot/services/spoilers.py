"""Keeping help on a ladder of a member's choosing from solving an open one."""

from bot.errors import Refusal
from bot.storage import boards, puzzles
from bot.storage.database import Connection
from bot.storage.members import Member


def why_help_waits(db: Connection, player: Member, length: int, now: float) -> str | None:
    """By length alone, so that what is refused says nothing about the answer."""
    for puzzle in puzzles.open_to_all(db, player.guild_id, now):
        at_risk = puzzle.game == "ladder" and len(puzzle.start) == length
        if not at_risk or boards.get(db, puzzle, player.user_id).locked:
            continue
        if puzzle.kind == "daily":
            return (
                f"Today's ladder has {length}-letter words, so I'll help with those once your "
                "score is locked. /review locks it."
            )
        if puzzle.kind == "race":
            return f"A race is on, so I'll help with {length}-letter ladders when it ends."
    return None


def check_solving(db: Connection, player: Member, start: str, end: str, now: float) -> None:
    if reason := why_help_waits(db, player, len(start), now):
        raise Refusal(reason)
    for puzzle in puzzles.open_to_all(db, player.guild_id, now):
        if puzzle.ends == {start, end} and not boards.get(db, puzzle, player.user_id).locked:
            raise Refusal("People are playing that very ladder. I'll solve it once it closes.")
