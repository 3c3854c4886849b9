"""A chat answer whose command was forgotten would spoil the puzzle just the same."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from bot.errors import Refusal
from bot.puzzles.games import GAMES
from bot.puzzles.graph import differences
from bot.puzzles.shift.dial import Dial
from bot.puzzles.shift.generator import RUNNER_UP_SLACK
from bot.puzzles.typed import typed_words
from bot.runtime.runtime import Runtime
from bot.services.play import playing
from bot.storage.connection import Connection
from bot.storage.tables import boards, puzzles, word_lists
from bot.storage.tables.members import Member
from bot.storage.tables.puzzles import StoredPuzzle
from bot.words.spelling import Spelling


@dataclass(frozen=True)
class _Open:
    puzzle: StoredPuzzle
    spelling: Spelling
    standing_on: str


async def game_answered(
    runtime: Runtime, player: Member, text: str, is_a_command: bool
) -> str | None:
    """The daily game that the text is surely an answer to."""
    for game in GAMES:
        with suppress(Refusal):
            context = await playing.daily_context(runtime, player, game)
            if game == "ladder" and await _climbs(runtime, context, text, is_a_command):
                return game
            if game == "shift" and not is_a_command and _opens(context, text):
                return game
    return None


async def _climbs(
    runtime: Runtime, context: playing.PlayContext, text: str, is_a_command: bool
) -> bool:
    words = typed_words(text, context.lexicon.spelling)
    if not words or len(words[0]) != len(context.puzzle.start):
        return False
    steps = [_is_step(*pair) for pair in pairwise(words)]
    # "help held hold" is a chain, but "coop coup" is a command and "is it on" is chatter.
    if steps:
        return steps[0] and sum(steps) >= max(len(steps) / 2, 2 * is_a_command)
    board = await runtime.db.read(lambda db: boards.get(db, context.puzzle, context.player.user_id))
    return not is_a_command and _is_step(board.route[-1], words[0])


def _opens(context: playing.PlayContext, text: str) -> bool:
    lock = context.puzzle.puzzle
    turn = context.game.read(lock, context.lexicon, (lock.start,), text)
    moves = context.game.status(lock, context.lexicon, turn.route).moves
    return not turn.problem and moves <= lock.par + RUNNER_UP_SLACK


async def puzzle_at_risk(
    runtime: Runtime, player: Member, text: str, *, addressed: bool
) -> StoredPuzzle | None:
    """An open puzzle that the text might answer, a daily for choice.

    Only the words' shape counts, so that removing a message says nothing of whether it was right.
    In a message `addressed` to the bot, words of the right length are enough.
    """
    now = runtime.now()

    def find(db: Connection) -> list[_Open]:
        # A co-op's moves are public anyway.
        found = [p for p in puzzles.open_to_all(db, player.guild_id, now) if not p.mode.one_board]
        spellings = {key: word_lists.spelling(db, key) for key in {p.list_id for p in found}}
        return [
            _Open(p, spellings[p.list_id], boards.get(db, p, player.user_id).route[-1])
            for p in sorted(found, key=lambda puzzle: not puzzle.mode.scheduled)
        ]

    def first_resembled(found: list[_Open]) -> StoredPuzzle | None:
        read = {spelling: typed_words(text, spelling) for spelling in {o.spelling for o in found}}
        return next(
            (each.puzzle for each in found if _resembles(read[each.spelling], each, addressed)),
            None,
        )

    return await runtime.workers.in_thread(
        player.guild_id, first_resembled, await runtime.db.read(find)
    )


def _resembles(words: list[str], found: _Open, addressed: bool) -> bool:
    puzzle = found.puzzle
    fitting = [word for word in words if len(word) == len(puzzle.start)]
    if addressed and len(fitting) == len(words):
        return bool(words)
    if puzzle.game == "shift":
        dial, reach = Dial(found.spelling.alphabet, puzzle.wrap), puzzle.par + RUNNER_UP_SLACK
        return any(dial.holds(w) and dial.distance(puzzle.start, w) <= reach for w in fitting)
    rungs = {*puzzle.ends, found.standing_on}
    steps = sum(_is_step(*pair) for pair in pairwise(fitting))
    return steps > 1 or any(_is_step(word, rung) for word in fitting for rung in rungs)


def _is_step(word: str, other: str) -> bool:
    return len(word) == len(other) and len(differences(word, other)) == 1
