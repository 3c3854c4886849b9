"""The facts of one member's play on closed days. What they mean is for a moderator to judge."""

from dataclasses import dataclass, replace

from bot.core.cooldowns import SEARCHES
from bot.core.days import puzzles, secrets
from bot.core.days.puzzles import StoredPuzzle
from bot.core.lists import word_lists
from bot.core.play import spoilers
from bot.core.results import names, results
from bot.core.results.names import PublicName
from bot.core.results.results import Result
from bot.core.runtime import Runtime
from bot.core.servers import bans, members
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.db.table import WORDS, column
from bot.errors import Refusal
from bot.features.corrections import voids
from bot.words.spelling import Spelling

PAGE_SIZE = 5
EARLIER_NAMED = 3


@dataclass(frozen=True)
class Entry:
    puzzle: StoredPuzzle
    spelling: Spelling
    result: Result
    voided: bool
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
    entries: list[Entry]
    page: int
    pages: int
    public_names: dict[int, PublicName]


async def of_member(runtime: Runtime, moderator: Member, user_id: int, page: int = 0) -> Audit:
    runtime.cooldowns.spend(SEARCHES, moderator.user_id)
    guild_id, now = moderator.guild_id, runtime.now()

    def gather(db: Connection) -> Audit:
        if members.is_hidden(db, guild_id, user_id):
            raise Refusal(
                "That member keeps their results private, so there is no audit. "
                "Voids and bans still work."
            )
        played = _closed_dailies(db, guild_id, user_id, now)
        if not played:
            raise Refusal("That member has no result on a day that has closed.")
        pages = -(-len(played) // PAGE_SIZE)
        shown = max(0, min(page, pages - 1))
        running = secrets.within_reach(db, guild_id, now)
        chosen = played[shown * PAGE_SIZE :][:PAGE_SIZE]
        entries = [entry for each in chosen if (entry := _entry(db, each, user_id, running))]
        return Audit(user_id, bans.is_banned(db, guild_id, user_id), entries, shown, pages, {})

    found = await runtime.db.read(gather)
    named = {user_id, *(each for entry in found.entries for each in entry.earlier[:EARLIER_NAMED])}
    return replace(
        found,
        entries=[await _guarded(runtime, entry) for entry in found.entries],
        public_names=await names.of(runtime, guild_id, named),
    )


def _entry(
    db: Connection, puzzle_id: int, user_id: int, running: list[StoredPuzzle]
) -> Entry | None:
    puzzle, standing = puzzles.find(db, puzzle_id), results.get(db, puzzle_id, user_id)
    result = standing or voids.result(db, puzzle_id, user_id)
    if not puzzle or not result:
        return None
    others = _same_route(db, result) if result.moves else []
    return Entry(
        puzzle,
        word_lists.spelling(db, puzzle.list_id),
        result,
        voided=not standing,
        alike=len(others),
        untimed=sum(at is None for _, at in others),
        earlier=[who for who, at in others if at and at < (result.finished_at or 0)],
        withheld=any(other.ends == puzzle.ends for other in running),
    )


async def _guarded(runtime: Runtime, entry: Entry) -> Entry:
    if entry.withheld or not entry.result.moves:
        return entry
    crosses = await spoilers.gives_away(runtime, entry.puzzle, entry.result.route)
    return replace(entry, withheld=crosses)


def _closed_dailies(db: Connection, guild_id: int, user_id: int, now: float) -> list[int]:
    """The ids of those on which the member has a result, struck or not. Newest first."""
    query = """SELECT id FROM puzzles
        WHERE series_id = ?1 AND mode = 'daily' AND replaced = 0 AND closes_at <= ?3 AND (
            EXISTS (SELECT 1 FROM results WHERE puzzle_id = puzzles.id AND user_id = ?2)
            OR EXISTS (SELECT 1 FROM voided_results WHERE puzzle_id = puzzles.id AND user_id = ?2))
        ORDER BY number DESC, game"""
    return column(db, query, guild_id, user_id, now)


def _same_route(db: Connection, result: Result) -> list[tuple[int, float | None]]:
    """The others who finished by this route, struck or not, and when. Earliest first."""
    alike = "puzzle_id = ?1 AND user_id != ?2 AND route = ?3 AND moves IS NOT NULL"
    query = f"""SELECT user_id, finished_at FROM results WHERE {alike}
        UNION ALL SELECT user_id, finished_at FROM voided_results WHERE {alike}
        ORDER BY finished_at NULLS FIRST"""
    return list(db.execute(query, (result.puzzle_id, result.user_id, WORDS.dump(result.route))))
