"""The world table. Its ranks count everyone, and it names only those who ask to be named."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bot.core.days import days, puzzles
from bot.core.days.days import Day
from bot.core.days.puzzles import StoredPuzzle
from bot.core.results import names
from bot.core.results.leaderboards import PAGE_SIZE, Row, extra_period
from bot.core.results.stats import PLACED, Place
from bot.core.runtime import Runtime
from bot.core.servers import opt_outs
from bot.core.servers.members import Member, Naming
from bot.core.servers.players import Player
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.features.world import world_scores
from bot.features.world.world_scores import Census, Contest, Leader, Merit, ParCount

PERIODS = world_scores.Periods._fields
MOST_NAMED = 100


class WorldPlace(NamedTuple):
    place: Place
    percentile: int | None = None
    """The share of the world's other players who did worse, rounded down."""


@dataclass(frozen=True)
class WorldTable:
    """For the viewer's eyes only."""

    game: str | None
    period: str
    day: Day
    size: int
    rows: list[Row]
    page: int
    pages: int
    own: WorldPlace | None
    has_joined: bool


async def set_named(runtime: Runtime, user_id: int, account_name: str, *, named: bool) -> None:
    def join(db: Connection) -> None:
        world_scores.join(db, user_id, account_name)
        opt_outs.take_back(db, user_id, "leave_world")

    def leave(db: Connection) -> None:
        world_scores.leave(db, user_id)
        opt_outs.note(db, user_id, "leave_world")

    await runtime.db.write(join if named else leave)
    if not named:
        await runtime.db.empty_log()


def remove_name(db: Connection, user_id: int) -> bool:
    """For the operator. False if they weren't named."""
    was_named = world_scores.name_of(db, user_id) is not None
    world_scores.leave(db, user_id)
    return was_named


async def table(
    runtime: Runtime,
    viewer: Player,
    account_name: str,
    day: Day,
    *,
    game: str | None,
    period: str,
    page: int = 0,
) -> WorldTable:
    """`day` is the open shared day. The viewer's stored name follows their account's."""
    if extra := extra_period(period):
        raise Refusal(extra.only_in_a_server)
    contest = _contest(day, game, period)
    known_as = await runtime.db.read(lambda db: world_scores.name_of(db, viewer.user_id))
    if known_as not in (None, account_name):
        await runtime.db.write(lambda db: _rename(db, viewer.user_id, account_name))

    def read(db: Connection) -> tuple[list[Leader], int, int, Merit | None, Census]:
        leaders = world_scores.leaders(db, contest, MOST_NAMED)
        pages = max(1, -(-len(leaders) // PAGE_SIZE))
        nearest = max(0, min(page, pages - 1))
        shown = leaders[nearest * PAGE_SIZE :][:PAGE_SIZE]
        own = world_scores.merit_of(db, contest, viewer.user_id)
        merits = [each.merit for each in shown] + ([own] if own else [])
        return shown, nearest, pages, own, world_scores.census(db, contest, merits)

    shown, page, pages, own, census = await runtime.db.read_long(read)
    namings = [Naming(each.user_id, each.name, False, each.named_after) for each in shown]
    called = await names.on_shared_day(runtime, viewer, day, namings)
    rows = [
        Row(census.ranks[each.merit], name, each.merit[0], abs(each.merit[1]))
        for each, name in zip(shown, called, strict=True)
    ]
    place = _place(census, own) if own else None
    return WorldTable(game, period, day, census.size, rows, page, pages, place, bool(known_as))


def places_of(db: Connection, player: Player) -> Iterator[tuple[str, WorldPlace]]:
    """By period, for stats outside servers."""
    if isinstance(player, Member) or not (day := days.latest_posted(db, player.series_id)):
        return
    for period in PLACED:
        contest = _contest(day, None, period)
        if merit := world_scores.merit_of(db, contest, player.user_id):
            yield period, _place(world_scores.census(db, contest, [merit]), merit)


def _contest(day: Day, game: str | None, period: str) -> Contest:
    key = world_scores.periods_of(day.date)[PERIODS.index(period)]
    return Contest(day.series_id, key, game or world_scores.BOTH)


def _place(census: Census, merit: Merit) -> WorldPlace:
    others, (points, tiebreak) = census.size - 1, merit
    percentile = 100 * census.behind[merit] // others if others else None
    return WorldPlace(Place(census.ranks[merit], census.size, points, abs(tiebreak)), percentile)


def _rename(db: Connection, user_id: int, name: str) -> None:
    if world_scores.name_of(db, user_id):  # They may have left since it was read.
        world_scores.join(db, user_id, name)


async def par_count(runtime: Runtime, copy: StoredPuzzle) -> ParCount | None:
    """How everyone did on a server's daily, if that was a shared one."""
    if not (original_id := copy.original_id):
        return None

    def count(db: Connection) -> ParCount | None:
        original = puzzles.find(db, original_id)
        return world_scores.par_count(db, original) if original else None

    return await runtime.db.read(count)
