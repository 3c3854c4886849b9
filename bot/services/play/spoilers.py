"""Keeping help on one ladder from solving another that is open, in any server."""

from collections.abc import Collection

from bot.puzzles.game import Route
from bot.puzzles.ladder.search import common_route, shortest_layers
from bot.puzzles.lexicon import Lexicon
from bot.runtime.runtime import Runtime
from bot.storage.connection import Connection
from bot.storage.tables import boards, puzzles
from bot.storage.tables.members import Member
from bot.storage.tables.puzzles import StoredPuzzle

_STILL_PLAYING_FOR = 14 * 24 * 3600
_MOST_SEARCHED = 20


def _at_stake(db: Connection, player: Member, now: float) -> list[StoredPuzzle]:
    """The open puzzles that the player could still score on: here first, then elsewhere."""
    elsewhere = boards.other_servers(db, player.guild_id, player.user_id)
    return [
        puzzle
        for guild_id in (player.guild_id, *elsewhere)
        for puzzle in puzzles.open_to_all(db, guild_id, now)
        if not boards.get(db, puzzle, player.user_id).final
    ]


async def why_length_waits(runtime: Runtime, player: Member, length: int) -> str | None:
    """By length alone, so that what is refused says nothing about the answer."""
    now = runtime.now()

    def find(db: Connection) -> str | None:
        for puzzle in _ladders(_at_stake(db, player, now), length):
            here = puzzle.guild_id == player.guild_id
            if here and puzzle.mode.timed:
                return f"A race is on, so I'll help with {length}-letter ladders when it ends."
            if puzzle.mode.scheduled and (
                here
                or boards.played_since(
                    db, puzzle.guild_id, player.user_id, now - _STILL_PLAYING_FOR
                )
            ):
                where = "" if here else " in another of your servers"
                return (
                    f"Today's ladder{where} has {length}-letter words, so I'll help with those "
                    f"once your score is locked. /review{'' if here else ' there'} locks it."
                )
        return None

    return await runtime.db.read(find)


async def why_words_wait(
    runtime: Runtime, player: Member, words: Collection[str], own_id: int | None = None
) -> str | None:
    """A challenge lasts a day and anyone may set one, so it holds back only what crosses it."""
    now = runtime.now()
    found = await runtime.db.read(lambda db: _at_stake(db, player, now))
    if await _crosses(runtime, player.guild_id, words, [p for p in found if p.id != own_id]):
        return (
            "People are playing that very ladder, or one that crosses it. "
            "I'll help once it closes, or your score on it is locked."
        )
    return None


async def why_copy_waits(runtime: Runtime, player: Member, copy: StoredPuzzle) -> str | None:
    now = runtime.now()
    found = await runtime.db.read(lambda db: _at_stake(db, player, now))
    same = [each for each in found if each.ends == copy.ends]
    if any(each.mode.scheduled for each in same):
        return "This is today's puzzle in one of your servers. I'll help once that score is locked."
    if any(each.mode.set_by_member and each.owner_id != player.user_id for each in same):
        return "This ladder is open as a challenge. I'll help once your score on that is locked."
    return None


async def gives_away(runtime: Runtime, puzzle: StoredPuzzle, route: Route) -> bool:
    """Whether posting this puzzle's route would help with another that is open in its server."""
    now = runtime.now()
    found = await runtime.db.read(lambda db: puzzles.open_to_all(db, puzzle.guild_id, now))
    others = [each for each in found if each.id != puzzle.id]
    return puzzle.game == "ladder" and await _crosses(runtime, puzzle.guild_id, route[1:-1], others)


def _ladders(found: list[StoredPuzzle], length: int) -> list[StoredPuzzle]:
    return [each for each in found if each.game == "ladder" and len(each.start) == length]


async def _crosses(
    runtime: Runtime, guild_id: int, words: Collection[str], others: list[StoredPuzzle]
) -> bool:
    ladders = _ladders(others, max(map(len, words), default=0))
    if len(ladders) > _MOST_SEARCHED:
        return True
    for ladder in ladders:
        lexicon = await runtime.lexicons.lexicon_of(ladder)
        answers = await runtime.workers.in_thread(guild_id, _answer_words, ladder, lexicon)
        if not answers.isdisjoint(words):
            return True
    return False


def _answer_words(ladder: StoredPuzzle, lexicon: Lexicon) -> set[str]:
    ends = (ladder.start, ladder.goal or ladder.start)
    layers = shortest_layers(lexicon.graph, *ends) or []
    return set(common_route(lexicon, *ends, frozenset())).union(*layers)
