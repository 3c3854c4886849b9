"""A chat answer whose command was forgotten would spoil the puzzle just the same."""

from contextlib import suppress
from itertools import pairwise

from bot.errors import Refusal
from bot.puzzles.graph import differences
from bot.puzzles.shift.generator import RUNNER_UP_SLACK
from bot.puzzles.typed import typed_words
from bot.services import play
from bot.services.core import Core
from bot.storage.members import Member
from bot.words.spelling import Spelling


async def game_answered(core: Core, player: Member, text: str, is_a_command: bool) -> str | None:
    words = typed_words(text, Spelling())
    steps = [len(a) == len(b) and len(differences(a, b)) == 1 for a, b in pairwise(words)]
    # "help held hold" is a chain, but "coop coup" is a command and "is it on" is chatter.
    if steps and steps[0] and sum(steps) >= max(len(steps) / 2, 2 * is_a_command):
        with suppress(Refusal):
            if len(words[0]) == len(
                (await play.seat_at_daily(core, player, "ladder")).puzzle.start
            ):
                return "ladder"
    if is_a_command:
        return None
    with suppress(Refusal):
        seat = await play.seat_at_daily(core, player, "shift")
        lock = seat.puzzle.puzzle
        turn = seat.game.read(lock, seat.lexicon, (lock.start,), text)
        moves = seat.game.status(lock, seat.lexicon, turn.trail).moves
        if not turn.problem and moves <= lock.par + RUNNER_UP_SLACK:
            return "shift"
    return None
