"""Leaderboards."""

from collections.abc import Callable, Iterable, Sequence

from bot.core.days.days import Day
from bot.core.results.leaderboards import Leaderboard, Row, extra_period
from bot.i18n import Message, Text, joined, layout, long_date, month_name
from bot.puzzles.games import GAMES
from cogs.framework.screens.paging import page_line, pager
from cogs.framework.screens.screen import GOLD, Button, Card, Screen, button, card
from cogs.framework.screens.text import ace_count, name, slip_count

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_PERIOD_LABELS = {
    "today": Message("Today"),
    "week": Message("Week"),
    "month": Message("Month"),
    "all": Message("All time"),
}
_BY_SLIPS = slip_count, Message("Ties go to fewer slips: words played, then dropped.")
_BY_ACES = ace_count, Message("Ties go to more aces: par with no hint or slip.")


def row_line(row: Row, tiebreak: Callable[[int], Text] | None) -> Text:
    line = layout(
        "`{rank:2}` {name} · **{points:,}**", rank=row.rank, name=name(row.name), points=row.points
    )
    line = joined(" ", (line, _MEDALS.get(row.rank) if row.points else None))
    return joined(" · ", (line, tiebreak(row.tiebreak) if tiebreak and row.tiebreak else None))


def _span(table: Leaderboard) -> Text:
    return table.caption.span if table.caption else span_of(table.period, table.day)


def span_of(period: str, day: Day | None) -> Text:
    if not day or period == "all":
        return _PERIOD_LABELS[period]
    iso = day.date
    return {"today": long_date(iso), "week": Message("This week"), "month": month_name(iso)}[period]


def tiebreak_of(period: str) -> tuple[Callable[[int], Text], Text]:
    """How it is counted in a row, and the rule."""
    return _BY_SLIPS if period == "today" else _BY_ACES


def _label(period: str) -> Text:
    extra = extra_period(period)
    return extra.label if extra else _PERIOD_LABELS[period]


def period_tabs(action: str, game: str, shown: str, periods: Iterable[str]) -> list[Button]:
    return [
        button(_label(period), action, game, period, 0, "tab", disabled=period == shown)
        for period in periods
    ]


def _why_empty(table: Leaderboard, *, private: bool) -> Sequence[Text]:
    if table.caption and table.caption.if_empty is not None:
        return table.caption.if_empty
    if private and table.banned:
        return [Message("Nobody has scored yet.")]
    return [Message("Nobody has scored yet. Be the first!")]


def _own_lines(table: Leaderboard, tiebreak: Callable[[int], Text]) -> list[Text | None]:
    if table.banned:
        return [
            "",
            Message("A moderator has banned you from the rankings here. You can still play."),
        ]
    if not table.own:
        return []
    under = table.caption.under_own_row if table.caption else None
    return ["", Message("**You**"), row_line(table.own, tiebreak), under]


def _leaders(table: Leaderboard, *, private: bool = False) -> Card:
    title = Message("🏆 Leaderboard · {span}", span=_span(table))
    if table.game:
        title = Message(
            "🏆 {game} leaderboard · {span}", game=GAMES[table.game].title, span=_span(table)
        )
    tiebreak, rule = tiebreak_of(table.period)
    heading = table.caption.heading if table.caption else ()
    own = _own_lines(table, tiebreak) if private else []
    if not table.rows:
        return card(title, *heading, *_why_empty(table, private=private), *own, colour=GOLD)
    lines = [*heading, *(row_line(row, tiebreak) for row in table.rows), *own]
    footer = joined("\n", (rule, page_line(table.page, table.pages)))
    return card(title, *lines, colour=GOLD, footer=footer)


def posted_leaderboard(table: Leaderboard) -> Screen:
    own = button(Message("See my place"), "ranks", table.game or "both", table.period, table.page)
    return Screen(_leaders(table), [[own]])


def leaderboard(table: Leaderboard, *, posted: bool = False) -> Screen:
    """For the viewer alone."""
    game = table.game or "both"
    periods = period_tabs("ranks", game, table.period, table.periods)
    pages = pager("ranks", game, table.period, page=table.page, pages=table.pages)
    post = button(
        Message("Post to channel"), "postranks", game, table.period, table.page, disabled=posted
    )
    return Screen(_leaders(table, private=True), [periods, [*pages, post]])
