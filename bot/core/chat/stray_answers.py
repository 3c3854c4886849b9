"""A chat answer whose command was forgotten would spoil the puzzle just the same."""

from dataclasses import dataclass

from bot.core.days import puzzles
from bot.core.days.puzzles import StoredPuzzle
from bot.core.lists import word_lists
from bot.core.results import boards
from bot.core.runtime import Runtime
from bot.core.servers.players import Player
from bot.db.connection import Connection
from bot.puzzles.game import Route
from bot.puzzles.games import GAMES
from bot.puzzles.typed import typed_words
from bot.words.spelling import Spelling


@dataclass(frozen=True)
class _Open:
    puzzle: StoredPuzzle
    spelling: Spelling
    route: Route


async def game_answered(
    runtime: Runtime, player: Player, text: str, is_a_command: bool
) -> str | None:
    """The daily game that the text is surely an answer to."""
    now = runtime.now()

    def find(db: Connection) -> list[tuple[StoredPuzzle, Route]]:
        latest = (puzzles.latest_posted_daily(db, player.series_id, game) for game in GAMES)
        return [
            (daily, boards.get(db, daily, player.user_id).route)
            for daily in latest
            if daily and daily.is_open(now)
        ]

    for daily, route in await runtime.db.read(find):
        lexicon = await runtime.lexicons.lexicon_of(daily)
        if GAMES[daily.game].is_answer(daily.puzzle, lexicon, route, text, is_a_command):
            return daily.game
    return None


async def puzzle_at_risk(
    runtime: Runtime, player: Player, text: str, *, addressed: bool
) -> StoredPuzzle | None:
    """An open puzzle that the text might answer, preferably a daily.

    Only the words' shape counts, so that removing a message says nothing of whether it was right.
    In a message `addressed` to the bot, words of the right length are enough.
    """
    now = runtime.now()

    def find(db: Connection) -> list[_Open]:
        # Moves on one shared board are public anyway.
        found = [p for p in puzzles.open_to_all(db, player.series_id, now) if not p.mode.one_board]
        spellings = {key: word_lists.spelling(db, key) for key in {p.list_id for p in found}}
        return [
            _Open(p, spellings[p.list_id], boards.get(db, p, player.user_id).route)
            for p in sorted(found, key=lambda puzzle: not puzzle.mode.scheduled)
        ]

    def first_resembled(found: list[_Open]) -> StoredPuzzle | None:
        read = {spelling: typed_words(text, spelling) for spelling in {o.spelling for o in found}}
        return next(
            (each.puzzle for each in found if _resembles(read[each.spelling], each, addressed)),
            None,
        )

    return await runtime.workers.in_thread(
        player.queue_key, first_resembled, await runtime.db.read(find)
    )


def _resembles(words: list[str], found: _Open, addressed: bool) -> bool:
    puzzle = found.puzzle
    fitting = [word for word in words if len(word) == len(puzzle.start)]
    if addressed and len(fitting) == len(words):
        return bool(words)
    return GAMES[puzzle.game].resembles(puzzle.puzzle, found.spelling, found.route, fitting)
