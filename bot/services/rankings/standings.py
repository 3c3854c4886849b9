"""Leaderboards, streaks and share cards."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal, NamedTuple

from bot.puzzles.scoring import Streak, streak
from bot.runtime.runtime import Runtime
from bot.services.rankings import names
from bot.services.rankings.names import PublicName
from bot.storage.connection import Connection
from bot.storage.tables import days, members, puzzles, results, standings
from bot.storage.tables.days import Day
from bot.storage.tables.members import Member
from bot.storage.tables.puzzles import StoredPuzzle
from bot.storage.tables.results import ALL_TIME, Result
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


@dataclass(frozen=True)
class ShareCard:
    member: Member
    name: PublicName
    puzzle: StoredPuzzle
    result: Result
    day: Day
    streak: int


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


async def share_card(runtime: Runtime, puzzle_id: int, user_id: int) -> ShareCard | None:
    """None if the result has been struck or deleted since Share was pressed."""
    now = runtime.now()

    def gather(db: Connection) -> ShareCard | None:
        puzzle, result = puzzles.find(db, puzzle_id), results.get(db, puzzle_id, user_id)
        if not puzzle or not result:
            return None
        member = members.find(db, puzzle.guild_id, user_id)
        day = days.find(db, puzzle.guild_id, puzzle.number)
        if not member or not day:
            return None
        finished = standings.finished_numbers(db, puzzle.guild_id, user_id)
        run = streak_of(db, puzzle.guild_id, finished, now)
        return ShareCard(member, member.name, puzzle, result, day, run.current)

    if not (card := await runtime.db.read(gather)):
        return None
    return replace(card, name=await names.of_player(runtime, card.member))
