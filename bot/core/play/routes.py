"""The routes that players took on an open daily, for someone who can no longer gain by them."""

from typing import NamedTuple

from bot.core.cooldowns import SEARCHES
from bot.core.days import revisions
from bot.core.days.puzzles import StoredPuzzle
from bot.core.play import spoilers
from bot.core.play.position import Position
from bot.core.results import names
from bot.core.results.names import PublicName
from bot.core.results.results import ranks
from bot.core.runtime import Runtime
from bot.core.servers import series
from bot.db.connection import Connection
from bot.db.table import column
from bot.errors import Refusal
from bot.puzzles.game import Route

_MOST_ROUTES = 8
_MOST_NAMES = 3
_RANKED = f"FROM results WHERE puzzle_id = ?1 AND moves IS NOT NULL AND {ranks('?2')}"


class Taken(NamedTuple):
    route: Route
    moves: int
    players: int
    first: list[PublicName]
    """The first few to take it. Nobody is named outside a server."""


class Routes(NamedTuple):
    shown: list[Taken]
    """Shortest first, and then the most taken."""
    left_out: int
    blocked: frozenset[str]


def may_see(position: Position) -> bool:
    settled = position.result and not position.can_improve
    return position.context.puzzle.mode.scheduled and bool(settled) and not _is_removed(position)


def _is_removed(position: Position) -> bool:
    return bool(position.board.voided or position.board.erased or position.removed_here)


async def taken(runtime: Runtime, position: Position) -> Routes:
    if _is_removed(position):
        raise Refusal(spoilers.REMOVED)
    if not may_see(position):
        raise Refusal("You can see others' routes on a daily once your score can't improve.")
    player, daily = position.context.player, position.context.puzzle
    runtime.cooldowns.spend(SEARCHES, player.user_id)
    found, total = await runtime.db.read_long(lambda db: _best(db, daily))
    safe = await spoilers.safe_to_show(runtime, player, daily, [each.route for each in found])
    found = [each for each in found if each.route in safe]
    if series.is_shared(daily.series_id):
        return Routes(found, total - len(found), frozenset())
    takers = await runtime.db.read_long(lambda db: [_first(db, daily, each) for each in found])
    called = await names.of(runtime, daily.series_id, {each for ids in takers for each in ids})
    named = [
        each._replace(first=[called[user_id] for user_id in ids])
        for each, ids in zip(found, takers, strict=True)
    ]
    blocked = await runtime.db.read(
        lambda db: revisions.blocked_now(db, daily.series_id, daily.list_id)
    )
    return Routes(named, total - len(named), blocked)


def _best(db: Connection, daily: StoredPuzzle) -> tuple[list[Taken], int]:
    """With how many routes there are in all."""
    query = f"""SELECT route, moves, count(*), count(*) OVER () {_RANKED} GROUP BY route, moves
        ORDER BY moves, count(*) DESC, min(finished_at), route LIMIT {_MOST_ROUTES}"""
    rows = db.execute(query, (daily.id, daily.series_id)).fetchall()
    found = [Taken(tuple(route.split()), moves, players, []) for route, moves, players, _ in rows]
    return found, rows[0][-1] if rows else 0


def _first(db: Connection, daily: StoredPuzzle, found: Taken) -> list[int]:
    query = f"""SELECT user_id {_RANKED} AND route = ?3
        ORDER BY finished_at, user_id LIMIT {_MOST_NAMES}"""
    return column(db, query, daily.id, daily.series_id, " ".join(found.route))
