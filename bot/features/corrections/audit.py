"""The facts of one member's play on closed days. What they mean is for a moderator to judge."""

from dataclasses import dataclass, replace

from bot.core.days import puzzles, secrets
from bot.core.days.puzzles import StoredPuzzle
from bot.core.lists import word_lists
from bot.core.play import spoilers
from bot.core.results import names, results
from bot.core.results.names import PublicName
from bot.core.results.results import Result
from bot.core.runtime import Runtime
from bot.core.servers import bans, members
from bot.db.connection import Connection
from bot.db.table import WORDS
from bot.features.corrections import voids
from bot.words.spelling import Spelling

PAGE_SIZE = 4
EARLIER_NAMED = 3


@dataclass(frozen=True)
class Entry:
    puzzle: StoredPuzzle
    spelling: Spelling
    result: Result
    voided: bool
    is_open: bool
    """Then it can be voided, but nothing of the result may be shown."""
    alike: int
    """How many others finished by the same route."""
    untimed: int
    """How many of those have no time on record."""
    earlier: list[int]
    """Those known to have finished by it first, in order."""
    withheld: bool
    """The route would help with a puzzle that is open."""


@dataclass(frozen=True)
class Audit:
    user_id: int
    banned: bool
    hidden: bool
    """Then it has no entries."""
    any_closed: bool
    entries: list[Entry]
    page: int
    pages: int
    public_names: dict[int, PublicName]


async def of_member(runtime: Runtime, guild_id: int, user_id: int, page: int) -> Audit:
    now = runtime.now()

    def gather(db: Connection) -> Audit:
        hidden = members.is_hidden(db, guild_id, user_id)
        played = [] if hidden else _dailies(db, guild_id, user_id)
        pages = -(-len(played) // PAGE_SIZE)
        shown = max(0, min(page, pages - 1))
        running = secrets.within_reach(db, guild_id, now)
        chosen = played[shown * PAGE_SIZE :][:PAGE_SIZE]
        entries = [
            entry for each, _ in chosen if (entry := _entry(db, each, user_id, running, now))
        ]
        banned = bans.is_banned(db, guild_id, user_id)
        any_closed = any(closes_at <= now for _, closes_at in played)
        return Audit(user_id, banned, hidden, any_closed, entries, shown, pages, {})

    found = await runtime.db.read(gather)
    named = {each for entry in found.entries for each in entry.earlier[:EARLIER_NAMED]}
    return replace(
        found,
        entries=[await _guarded(runtime, entry) for entry in found.entries],
        public_names=await names.of(runtime, guild_id, named),
    )


def _entry(
    db: Connection, puzzle_id: int, user_id: int, running: list[StoredPuzzle], now: float
) -> Entry | None:
    puzzle, standing = puzzles.find(db, puzzle_id), results.get(db, puzzle_id, user_id)
    result = standing or voids.result(db, puzzle_id, user_id)
    if not puzzle or not result:
        return None
    is_open = puzzle.is_open(now)
    others = _same_route(db, result) if result.moves and not is_open else []
    return Entry(
        puzzle,
        word_lists.spelling(db, puzzle.list_id),
        result,
        voided=not standing,
        is_open=is_open,
        alike=len(others),
        untimed=sum(at is None for _, at in others),
        earlier=[who for who, at in others if at and at < (result.finished_at or 0)],
        withheld=is_open or any(other.ends == puzzle.ends for other in running),
    )


async def _guarded(runtime: Runtime, entry: Entry) -> Entry:
    if entry.withheld or not entry.result.moves:
        return entry
    crosses = await spoilers.gives_away(runtime, entry.puzzle, entry.result.route)
    return replace(entry, withheld=crosses)


def _dailies(db: Connection, guild_id: int, user_id: int) -> list[tuple[int, float]]:
    """The id and closing of each on which they have a result, struck or not. Newest first."""
    query = """SELECT id, closes_at FROM puzzles
        WHERE series_id = ?1 AND mode = 'daily' AND replaced = 0 AND (
            EXISTS (SELECT 1 FROM results WHERE puzzle_id = puzzles.id AND user_id = ?2)
            OR EXISTS (SELECT 1 FROM voided_results WHERE puzzle_id = puzzles.id AND user_id = ?2))
        ORDER BY number DESC, game"""
    return list(db.execute(query, (guild_id, user_id)))


def _same_route(db: Connection, result: Result) -> list[tuple[int, float | None]]:
    """The others who finished by this route, struck or not, and when. Earliest first."""
    alike = "puzzle_id = ?1 AND user_id != ?2 AND route = ?3 AND moves IS NOT NULL"
    query = f"""SELECT user_id, finished_at FROM results WHERE {alike}
        UNION ALL SELECT user_id, finished_at FROM voided_results WHERE {alike}
        ORDER BY finished_at NULLS FIRST"""
    return list(db.execute(query, (result.puzzle_id, result.user_id, WORDS.dump(result.route))))
