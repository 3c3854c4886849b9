"""Keeping help on one puzzle from solving another that is open, in any server."""

from collections.abc import Collection, Hashable, Set

from bot.core.days import puzzles, secrets
from bot.core.days.puzzles import StoredPuzzle
from bot.core.results import boards
from bot.core.runtime import Runtime
from bot.core.servers import series
from bot.core.servers.players import Player
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.hooks import Hook
from bot.i18n import Message
from bot.puzzles import modes
from bot.puzzles.game import Puzzle, Route
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon

_STILL_PLAYING_FOR = 14 * 24 * 3600
_MOST_SEARCHED = 20
_SAME_AS_SHARED = Message(
    "This is also today's shared puzzle. I'll help once that closes, or your score on it is "
    "final. You can play it in a DM with me."
)
_SPOILS_RATED = Message(
    "That could give away your rated puzzle. I'll help once you have won or lost it."
)

REMOVED = Message("I can't show a solution until this puzzle closes.")

rated_at_stake = Hook[[Connection, int, float], list[StoredPuzzle]]()
"""The rated puzzles that a person has yet to win or lose, wherever they were dealt."""


def rated_of(db: Connection, user_id: int, now: float) -> list[StoredPuzzle]:
    return [each for some in rated_at_stake(db, user_id, now) for each in some]


async def _rated(runtime: Runtime, user_id: int) -> list[StoredPuzzle]:
    now = runtime.now()
    return await runtime.db.read(lambda db: rated_of(db, user_id, now))


async def _crosses_rated(
    runtime: Runtime, player: Player, game: str, words: Collection[str]
) -> bool:
    rated = await _rated(runtime, player.user_id)
    return await _crosses(runtime, player.queue_key, game, words, rated)


def _open_to(db: Connection, series_id: int, user_id: int, now: float) -> list[StoredPuzzle]:
    """The open puzzles of this server, the shared daily and the player's other servers."""
    found = secrets.within_reach(db, series_id, now)
    for guild_id in boards.other_servers(db, series_id, user_id):
        found += puzzles.open_to_all(db, guild_id, now)
    return found


def _at_stake(db: Connection, player: Player, now: float) -> list[StoredPuzzle]:
    """The open puzzles whose solution the player hasn't earned by making their score final."""
    return _still_to_score(db, player, _open_to(db, player.series_id, player.user_id, now))


def _still_to_score(
    db: Connection, player: Player, found: list[StoredPuzzle]
) -> list[StoredPuzzle]:
    return [each for each in found if not boards.get(db, each, player.user_id).revealed]


def _shared_at_stake(db: Connection, player: Player, now: float) -> list[StoredPuzzle]:
    return _still_to_score(db, player, secrets.open_shared(db, now))


def _plays_shared(db: Connection, player: Player, puzzle: StoredPuzzle, now: float) -> bool:
    return series.is_shared(puzzle.series_id) and boards.is_played_by(
        db, puzzle, player.user_id, now - _STILL_PLAYING_FOR
    )


async def why_length_waits(
    runtime: Runtime, player: Player, game: str, length: int
) -> Message | None:
    """By length alone, so that what is refused says nothing about the answer."""
    now, noun = runtime.now(), GAMES[game].noun

    def find(db: Connection) -> Message | None:
        for puzzle in _alike(_at_stake(db, player, now), game, length):
            here = puzzle.series_id == player.series_id
            if here and puzzle.mode.timed:
                return modes.timed_puzzle_is_on(length)
            if not puzzle.mode.scheduled:
                continue
            is_shared = series.is_shared(puzzle.series_id)
            if (here or is_shared) and boards.get(db, puzzle, player.user_id).final:
                return Message(
                    "Today's {game} has {length}-letter words, so I'll help with those "
                    "once it closes.",
                    game=noun,
                    length=length,
                )
            if here:
                return Message(
                    "Today's {game} has {length}-letter words, so I'll help with those "
                    "once your score is final. /review makes it so.",
                    game=noun,
                    length=length,
                )
            if _plays_shared(db, player, puzzle, now):
                return Message(
                    "Today's shared {game} has {length}-letter words, so I'll help with those "
                    "once your score is final. /review in a DM with me makes it so.",
                    game=noun,
                    length=length,
                )
            if not is_shared and boards.played_since(
                db, puzzle.series_id, player.user_id, now - _STILL_PLAYING_FOR
            ):
                return Message(
                    "Today's {game} in another of your servers has {length}-letter words, so I'll "
                    "help with those once your score is final. /review there makes it so.",
                    game=noun,
                    length=length,
                )
        return None

    return await runtime.db.read(find)


async def why_words_wait(
    runtime: Runtime, player: Player, game: str, words: Collection[str], own_id: int | None = None
) -> Message | None:
    """Any member may set a day-long ladder, so a puzzle holds back only what crosses it."""
    now = runtime.now()
    found = await runtime.db.read(lambda db: _at_stake(db, player, now))
    shared = [each for each in found if series.is_shared(each.series_id)]
    others = [each for each in found if each.id != own_id and not each.is_shared_daily]
    noun = GAMES[game].noun
    if await _crosses(runtime, player.queue_key, game, words, shared):
        return Message(
            "That is today's shared {game}, or one that crosses it. I'll help once that closes, or "
            "your score on it is final. You can play it in a DM with me.",
            game=noun,
        )
    if await _crosses(runtime, player.queue_key, game, words, others):
        return Message(
            "People are playing that very {game}, or one that crosses it. "
            "I'll help once it closes, or your score on it is final.",
            game=noun,
        )
    return _SPOILS_RATED if await _crosses_rated(runtime, player, game, words) else None


async def why_copy_waits(runtime: Runtime, player: Player, copy: StoredPuzzle) -> Message | None:
    now = runtime.now()
    found = await runtime.db.read(lambda db: _at_stake(db, player, now))
    same = [each for each in found if each.ends == copy.ends]
    if any(series.is_shared(each.series_id) for each in same):
        return _SAME_AS_SHARED
    if any(each.mode.scheduled for each in same):
        return Message(
            "This is today's puzzle in one of your servers. I'll help once that score is final."
        )
    if any(each.mode.set_by_member and each.owner_id != player.user_id for each in same):
        return modes.is_set_by_member(GAMES[copy.game].noun)
    rated = await _rated(runtime, player.user_id)
    if any(each.ends == copy.ends and each.id != copy.id for each in rated):
        return _SPOILS_RATED
    return None


async def why_route_waits(
    runtime: Runtime, player: Player, game: str, route: Route
) -> Message | None:
    """A puzzle that was made before today's daily may run along it."""
    now = runtime.now()
    found = await runtime.db.read(lambda db: _at_stake(db, player, now))
    for daily, lexicon in await _dailies_like(runtime, found, game, len(route[0])):
        waypoints = await runtime.workers.in_thread(
            player.queue_key, GAMES[game].waypoints, daily, lexicon
        )
        if runs_along(route, waypoints):
            return Message(
                "This crosses a daily {game} that is open to you. "
                "I'll help once that closes, or your score on it is final.",
                game=GAMES[game].noun,
            )
    return None


async def safe_to_show(
    runtime: Runtime, player: Player, daily: StoredPuzzle, routes: list[Route]
) -> list[Route]:
    """Those of a daily's routes that run along no other puzzle still open to the player."""
    now = runtime.now()
    found = await runtime.db.read(lambda db: _at_stake(db, player, now))
    others = [each for each in found if each.game == daily.game and each.board_id != daily.board_id]
    alike = {each.board_id: each for each in _alike(others, daily.game, len(daily.start))}.values()
    if len(alike) > _MOST_SEARCHED or any(each.ends == daily.ends for each in others):
        raise Refusal("These routes could give away another open puzzle, so they must wait.")
    for other in alike:
        question = (other.puzzle, await runtime.lexicons.lexicon_of(other))
        search = GAMES[daily.game].waypoints
        waypoints = await runtime.workers.in_thread(player.queue_key, search, *question)
        routes = [route for route in routes if not runs_along(route, waypoints)]
    return routes


def runs_along(route: Route, waypoints: Set[str]) -> bool:
    """One word in common tells nothing, as nobody knows which it is."""
    return len(waypoints & set(route)) > 1


async def open_dailies(
    runtime: Runtime, series_id: int, user_id: int, game: str, length: int
) -> list[tuple[Puzzle, Lexicon]]:
    """The dailies whose answers a new puzzle for this player must avoid."""
    now = runtime.now()
    found = await runtime.db.read(lambda db: _open_to(db, series_id, user_id, now))
    return await _dailies_like(runtime, found, game, length)


async def _dailies_like(
    runtime: Runtime, found: list[StoredPuzzle], game: str, length: int
) -> list[tuple[Puzzle, Lexicon]]:
    alike = {
        each.board_id: each
        for each in found
        if each.mode.scheduled and each.game == game and len(each.start) == length
    }
    nearest = list(alike.values())[:_MOST_SEARCHED]
    return [(each.puzzle, await runtime.lexicons.lexicon_of(each)) for each in nearest]


async def why_twin_waits(runtime: Runtime, player: Player, puzzle: StoredPuzzle) -> Message | None:
    """A server's own puzzle can be the shared daily too, by chance or by a moderator's choice."""
    if puzzle.original_id or series.is_shared(puzzle.series_id):
        return None
    now = runtime.now()
    found = await runtime.db.read(lambda db: _shared_at_stake(db, player, now))
    return _SAME_AS_SHARED if any(each.ends == puzzle.ends for each in found) else None


async def helps_with_shared(runtime: Runtime, player: Player, game: str, route: Route) -> bool:
    """Or with another daily that is open to them, or their rated puzzle.

    For those who play the shared daily it goes by length, which says nothing of the answer.
    """
    now = runtime.now()

    def find(db: Connection) -> tuple[list[StoredPuzzle], bool]:
        found = _alike(_shared_at_stake(db, player, now), game, len(route[0]))
        return found, any(_plays_shared(db, player, each, now) for each in found)

    found, plays = await runtime.db.read(find)
    if plays or await _crosses(runtime, player.queue_key, game, route, found):
        return True
    if await _crosses_rated(runtime, player, game, route):
        return True
    return bool(await why_route_waits(runtime, player, game, route))


async def gives_away(runtime: Runtime, puzzle: StoredPuzzle, route: Route) -> bool:
    """Whether posting this puzzle's route would help with another, in its server or shared.

    Or with its setter's rated puzzle.
    """
    now = runtime.now()
    found = await runtime.db.read(lambda db: secrets.within_reach(db, puzzle.series_id, now))
    # A chance crossing with a shared daily tells nobody anything, unless the two have an end alike.
    near = (each for each in found if each.series_id == puzzle.series_id or each.ends & puzzle.ends)
    others = [each for each in near if each.id != puzzle.id]
    if puzzle.mode.set_by_member and puzzle.owner_id:
        others += await _rated(runtime, puzzle.owner_id)
    if any(each.is_shared_daily and each.ends == puzzle.ends for each in others):
        return True
    return await _crosses(runtime, puzzle.series_id, puzzle.game, route[1:-1], others)


def _alike(found: list[StoredPuzzle], game: str, length: int) -> list[StoredPuzzle]:
    """Only puzzles with a goal have routes that can cross."""
    return [each for each in found if each.game == game and each.goal and len(each.start) == length]


async def _crosses(
    runtime: Runtime,
    queue_key: Hashable,
    game: str,
    words: Collection[str],
    others: list[StoredPuzzle],
) -> bool:
    length = max(map(len, words), default=0)
    alike = {each.board_id: each for each in _alike(others, game, length)}.values()
    if len(alike) > _MOST_SEARCHED:
        return True
    for other in alike:
        question = (other.puzzle, await runtime.lexicons.lexicon_of(other))
        waypoints = await runtime.workers.in_thread(queue_key, GAMES[game].waypoints, *question)
        if not waypoints.isdisjoint(words):
            return True
    return False
