"""Leaderboards and streaks."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal, NamedTuple

from bot.puzzles.scoring import Streak, streak
from bot.runtime.runtime import Runtime
from bot.services.rankings import names
from bot.services.rankings.names import PublicName
from bot.storage.connection import Connection
from bot.storage.tables import days, standings
from bot.storage.tables.days import Day
from bot.storage.tables.members import Member
from bot.storage.tables.results import ALL_TIME
from bot.storage.tables.standings import Ranking, Score

Period = Literal["today", "week", "month", "all"]
PAGE_SIZE = 10


class Row(NamedTuple):
    rank: int
    name: PublicName
    points: int
    tiebreak: int
    """Slips in a day's table, and aces in a longer one."""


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


def ranked(db: Connection, viewer: Member, game: str | None, period: str, page: int = 0) -> Ranking:
    day = days.latest_posted(db, viewer.guild_id)
    if not day:
        return Ranking(0, [], None)
    if period == "today":
        sums = standings.day_sums(day, game)
    elif period == "week":
        today = date.fromisoformat(day.date)
        sums = standings.week_sums(day, (today - timedelta(today.weekday())).isoformat(), game)
    else:
        key = day.date[:7] if period == "month" else ALL_TIME
        sums = standings.period_sums(day.guild_id, key, game)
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
    day, ranking = await runtime.db.read(
        lambda db: (days.latest_posted(db, viewer.guild_id), ranked(db, viewer, game, period, page))
    )
    rows = await rows_of(runtime, viewer.guild_id, ranking.page)
    pages = max(1, -(-ranking.size // PAGE_SIZE))
    own = _row(viewer.name, *ranking.own) if ranking.own else None
    return Leaderboard(game, period, day, rows, max(0, min(page, pages - 1)), pages, own)


def streak_of(db: Connection, guild_id: int, finished: set[int], now: float) -> Streak:
    day = days.latest_posted(db, guild_id)
    if not day:
        return Streak(0, 0)
    still_open = {day.number} if now < day.closes_at else set()
    return streak(finished, days.excused_numbers(db, guild_id) | still_open, day.number)
