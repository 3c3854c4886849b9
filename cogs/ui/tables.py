"""Leaderboards and champions."""

from typing import get_args

from bot.services.rankings.seasons import Finale, Title
from bot.services.rankings.standings import Leaderboard, Period, Row
from cogs.ui.screen import GOLD, Card, Screen, button, card
from cogs.ui.text import long_date, month_name, name, players

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_PERIOD_LABELS = {"today": "Today", "week": "Week", "month": "Month", "all": "All time"}
_NAMES_SHOWN = 3
_SEASONS_SHOWN = 12


def _row(row: Row) -> str:
    medal = _MEDALS.get(row.rank, "") if row.points else ""
    return f"`{row.rank:2}` {name(row.name)} · **{row.points:,}** {medal}".rstrip()


def _leaders(table: Leaderboard, *ending: str) -> Card:
    game, span = table.game or "both", _PERIOD_LABELS[table.period]
    if table.day:
        spans = {"today": long_date(table.day.date), "month": month_name(table.day.date)}
        span = (spans | {"week": "This week"}).get(table.period, span)
    lines = [_row(row) for row in table.rows] or ["Nobody has scored yet. Be the first!"]
    title = f"🏆 {f'{game.title()} l' if table.game else 'L'}eaderboard · {span}"
    footer = f"Page {table.page + 1} of {table.pages}" if table.pages > 1 else None
    return card(title, *lines, *ending, colour=GOLD, footer=footer)


def posted_leaderboard(table: Leaderboard) -> Screen:
    own = button("See my place", "ranks", table.game or "both", table.period, table.page)
    return Screen(_leaders(table), [[own]])


def leaderboard(table: Leaderboard, *, posted: bool = False) -> Screen:
    """For the viewer alone."""
    game = table.game or "both"
    periods = [
        button(
            _PERIOD_LABELS[period], "ranks", game, period, 0, "tab", disabled=period == table.period
        )
        for period in get_args(Period)
    ]
    pages = [
        button(label, "ranks", game, table.period, page, disabled=at_edge)
        for label, page, at_edge in (
            ("Previous", table.page - 1, table.page == 0),
            ("Next", table.page + 1, table.page + 1 == table.pages),
        )
        if table.pages > 1
    ]
    post = button("Post to channel", "postranks", game, table.period, table.page, disabled=posted)
    own = ["", "**You**", _row(table.own)] if table.own else []
    return Screen(_leaders(table, *own), [periods, [*pages, post]])


def _champions(title: Title) -> str:
    return f"{players(title.names, _NAMES_SHOWN)} · {title.points:,} points"


def finale(season: Finale) -> Screen:
    more = season.size - len(season.table)
    embed = card(
        f"🏆 The {month_name(season.title.month)} season is over",
        f"### 👑 Champion{'s' * (len(season.title.names) > 1)}",
        _champions(season.title),
        "The title goes to the best of those still in the server." if season.passed_down else None,
        "The tie went to whoever reached par at the first try most often."
        if season.tie_broken
        else None,
        "### Final table",
        *map(_row, season.table),
        f"and {more:,} more" if more > 0 else None,
        colour=GOLD,
        footer="Each month is a new season, and everyone starts level.",
    )
    return Screen(embed, [[button("Past champions", "champions", 0)]])


def champions(titles: list[Title], page: int, *, any_ended: bool) -> Screen:
    shown = titles[page * _SEASONS_SHOWN :]
    lines = [f"{month_name(each.month)}: {_champions(each)}" for each in shown[:_SEASONS_SHOWN]]
    if not lines:
        lines = [
            "No past season has a champion. Each calendar month is a new chance."
            if any_ended
            else "No season has ended yet. Each calendar month is one."
        ]
    earlier = [button("Earlier", "champions", page + 1)] if len(shown) > _SEASONS_SHOWN else []
    return Screen(card("👑 Champions", *lines, colour=GOLD), [earlier])
