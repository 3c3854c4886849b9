"""Leaderboards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import NamedTuple

from bot.core.days import days
from bot.core.days.days import Day
from bot.core.results import names, standings
from bot.core.results.names import PublicName
from bot.core.results.results import ALL_TIME
from bot.core.results.standings import Ranking, Score
from bot.core.runtime import Runtime
from bot.core.servers import bans
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.hooks import Hook
from bot.i18n import Message, Text

PERIODS = ("today", "week", "month", "all")
PAGE_SIZE = 10


class Row(NamedTuple):
    rank: int
    name: PublicName
    points: int
    tiebreak: int
    """Slips in a day's table, and aces in a longer one."""


@dataclass(frozen=True)
class Caption:
    """What the table of a feature's period says besides its rows."""

    span: Text
    heading: Sequence[Text | None]
    if_empty: Sequence[Text] | None
    """In place of the usual words for a table with no rows."""
    under_own_row: Text | None


@dataclass(frozen=True)
class ExtraPeriod:
    name: str
    label: Text
    only_in_a_server: Message
    """The refusal for asking for it elsewhere."""
    has_table: Callable[[Connection, int], bool]
    """Whether a server is shown its tab."""
    read: Callable[[Connection, Member, str | None, int, float], tuple[Ranking, Caption]]
    """Given the viewer, game, page and time."""


extra_periods = Hook[[], ExtraPeriod]()
"""Periods of a server's leaderboard besides `PERIODS`."""


def extra_period(name: str) -> ExtraPeriod | None:
    return next((each for each in extra_periods() if each.name == name), None)


@dataclass(frozen=True)
class Leaderboard:
    game: str | None
    period: str
    day: Day | None
    rows: list[Row]
    page: int
    pages: int
    own: Row | None
    """Under the viewer's real name, so for their eyes only."""
    banned: bool
    """Also for the viewer's eyes only."""
    periods: list[str]
    """Those that the server has a table for."""
    caption: Caption | None


def ranked(
    db: Connection, viewer: Member, day: Day | None, game: str | None, period: str, page: int = 0
) -> Ranking:
    """`day` is the server's latest."""
    if not day:
        return Ranking(0, [], None)
    if period == "today":
        sums = standings.day_sums(day, game)
    elif period == "week":
        today = date.fromisoformat(day.date)
        sums = standings.week_sums(day, (today - timedelta(today.weekday())).isoformat(), game)
    else:
        key = day.date[:7] if period == "month" else ALL_TIME
        sums = standings.period_sums(day.series_id, key, game)
    return standings.ranking(db, sums, viewer.user_id, page, PAGE_SIZE)


def _row(name: PublicName, rank: int, score: Score) -> Row:
    return Row(rank, name, score.points, abs(score.tiebreak))


async def rows_of(runtime: Runtime, guild_id: int, scores: list[tuple[int, Score]]) -> list[Row]:
    called = await names.of(runtime, guild_id, (score.user_id for _, score in scores))
    return [_row(called[score.user_id], rank, score) for rank, score in scores]


async def leaderboard(
    runtime: Runtime, viewer: Member, game: str | None, period: str, page: int = 0
) -> Leaderboard:
    await names.refresh(runtime, viewer)
    guild_id, now = viewer.guild_id, runtime.now()

    def read(db: Connection) -> tuple[Leaderboard, Ranking]:
        day = days.latest_posted(db, guild_id)
        if extra := extra_period(period):
            ranking, caption = extra.read(db, viewer, game, page, now)
        else:
            ranking, caption = ranked(db, viewer, day, game, period, page), None
        offered = [each.name for each in extra_periods() if each.has_table(db, guild_id)]
        pages = max(1, -(-ranking.size // PAGE_SIZE))
        return Leaderboard(
            game,
            period,
            day,
            rows=[],
            page=max(0, min(page, pages - 1)),
            pages=pages,
            own=_row(viewer.name, *ranking.own) if ranking.own else None,
            banned=bans.is_banned(db, guild_id, viewer.user_id),
            periods=[*PERIODS, *offered],
            caption=caption,
        ), ranking

    unnamed, ranking = await runtime.db.read_long(read)
    return replace(unnamed, rows=await rows_of(runtime, guild_id, ranking.page))
