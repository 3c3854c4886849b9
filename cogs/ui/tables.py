"""Leaderboards."""

from typing import get_args

from bot.services.standings import Leaderboard, Period, Ranked
from cogs.ui.screen import GOLD, Screen, button, card
from cogs.ui.text import long_date, month_name, name

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_PERIOD_LABELS = {"today": "Today", "week": "Week", "month": "Month", "all": "All time"}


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
