"""Leaderboards and champions."""

from typing import get_args

from bot.services.seasons import Finale, Title
from bot.services.standings import Leaderboard, Period, Ranked
from cogs.ui.screen import GOLD, Screen, button, card
from cogs.ui.text import listed, long_date, month_name, name

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_PERIOD_LABELS = {"today": "Today", "week": "Week", "month": "Month", "all": "All time"}
_FINALISTS_SHOWN = 5
_NAMES_SHOWN = 3
_SEASONS_SHOWN = 12


def _row(ranked: Ranked) -> str:
    rank, score = ranked
    medal = _MEDALS.get(rank, "") if score.points else ""
    return f"`{rank:2}` {name(score.name)} · **{score.points:,}** {medal}".rstrip()


def leaderboard(table: Leaderboard, viewer_id: int) -> Screen:
    game, span = table.game or "both", _PERIOD_LABELS[table.period]
    if table.day:
        spans = {"today": long_date(table.day.date), "month": month_name(table.day.date)}
        span = (spans | {"week": "This week"}).get(table.period, span)
    lines = [_row(row) for row in table.rows] or ["Nobody has scored yet. Be the first!"]
    if table.own:
        lines += ["", "**You**", _row(table.own)]
    embed = card(f"🏆 {f'{game.title()} l' if table.game else 'L'}eaderboard · {span}", *lines)
    embed.colour = GOLD
    periods = [
        button(
            _PERIOD_LABELS[period],
            "ranks",
            *(game, period, 0, viewer_id, "tab"),
            disabled=period == table.period,
        )
        for period in get_args(Period)
    ]
    pages = [
        button(label, "ranks", game, table.period, page, viewer_id, disabled=at_edge)
        for label, page, at_edge in (
            ("Previous", table.page - 1, table.page == 0),
            ("Next", table.page + 1, table.page + 1 == table.pages),
        )
    ]
    if table.pages > 1:
        embed.set_footer(text=f"Page {table.page + 1} of {table.pages}")
    return Screen(embed, [periods, pages if table.pages > 1 else []])


def _champions(title: Title) -> str:
    names = listed([f"**{name(each)}**" for each in title.names], _NAMES_SHOWN)
    return f"{names} · {title.points:,} points"


def finale(season: Finale) -> Screen:
    tied = sum(rank == 1 for rank, _ in season.table) > len(season.title.names)
    more = len(season.table) - _FINALISTS_SHOWN
    embed = card(
        f"🏆 The {month_name(season.title.month)} season is over",
        f"### 👑 Champion{'s' * (len(season.title.names) > 1)}",
        _champions(season.title),
        "The tie went to whoever reached par at the first try most often." if tied else None,
        "### Final table",
        *map(_row, season.table[:_FINALISTS_SHOWN]),
        f"and {more:,} more" if more > 0 else None,
        colour=GOLD,
        footer="A new season starts today, with everyone level.",
    )
    return Screen(embed, [[button("Past champions", "champions", 0)]])


def champions(titles: list[Title], page: int) -> Screen:
    shown = titles[page * _SEASONS_SHOWN :]
    lines = [f"{month_name(each.month)}: {_champions(each)}" for each in shown[:_SEASONS_SHOWN]]
    lines = lines or ["No season has ended yet. Each calendar month is one."]
    earlier = [button("Earlier", "champions", page + 1)] if len(shown) > _SEASONS_SHOWN else []
    return Screen(card("👑 Champions", *lines, colour=GOLD), [earlier])
