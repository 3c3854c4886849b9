"""Leaderboards and champions."""

from collections.abc import Callable, Iterable
from typing import get_args

from bot.core.days.days import Day
from bot.core.results.leaderboards import Leaderboard, Period, Row
from bot.features.seasons.seasons import Finale, Title
from bot.i18n import Message, Plural, Text, joined, labelled, layout, long_date, month_name
from bot.puzzles.games import GAMES
from cogs.framework.screens.screen import GOLD, Button, Card, Screen, button, card
from cogs.framework.screens.text import ace_count, name, plain, players, point_count, slip_count
from cogs.tournaments.screens import dates

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_PERIOD_LABELS = {
    "today": Message("Today"),
    "week": Message("Week"),
    "month": Message("Month"),
    "all": Message("All time"),
    "tournament": Message("Tournament"),
}
_BY_SLIPS = slip_count, Message("Ties go to fewer slips: words played, then dropped.")
_BY_ACES = ace_count, Message("Ties go to more aces: par with no hint or slip.")
_NAMES_SHOWN = 3
_SEASONS_SHOWN = 12


def row_line(row: Row, tiebreak: Callable[[int], Text] | None) -> Text:
    line = layout(
        "`{rank:2}` {name} · **{points:,}**", rank=row.rank, name=name(row.name), points=row.points
    )
    line = joined(" ", (line, _MEDALS.get(row.rank) if row.points else None))
    return joined(" · ", (line, tiebreak(row.tiebreak) if tiebreak and row.tiebreak else None))


def _span(table: Leaderboard) -> Text:
    if table.tournament:
        return dates(table.tournament.tournament)
    return span_of(table.period, table.day)


def span_of(period: str, day: Day | None) -> Text:
    if not day or period == "all":
        return _PERIOD_LABELS[period]
    iso = day.date
    return {"today": long_date(iso), "week": Message("This week"), "month": month_name(iso)}[period]


def tiebreak_of(period: str) -> tuple[Callable[[int], Text], Text]:
    """How it is counted in a row, and the rule."""
    return _BY_SLIPS if period == "today" else _BY_ACES


def page_line(page: int, pages: int) -> Text | None:
    return Message("Page {page} of {pages}", page=page + 1, pages=pages) if pages > 1 else None


def period_tabs(action: str, game: str, shown: str, periods: Iterable[str]) -> list[Button]:
    return [
        button(_PERIOD_LABELS[period], action, game, period, 0, "tab", disabled=period == shown)
        for period in periods
    ]


def page_turners(action: str, game: str, period: str, page: int, pages: int) -> list[Button]:
    return [
        button(label, action, game, period, turned, disabled=not 0 <= turned < pages)
        for label, turned in ((Message("Previous"), page - 1), (Message("Next"), page + 1))
        if pages > 1
    ]


def _tournament_heading(table: Leaderboard) -> list[Text | None]:
    if not (found := table.tournament):
        return []
    lines: list[Text | None] = [
        layout("### {name}", name=plain(found.tournament.name)),
        Message("This tournament is over.") if table.is_over else None,
    ]
    if found.teams:
        teams = (Row(team.rank, team.name, team.points, team.aces) for team in found.teams)
        lines += [Message("**Teams**"), *(row_line(team, ace_count) for team in teams), ""]
        lines += [Message("**Players**")] if table.rows else []
    return lines


def _why_empty(table: Leaderboard, *, private: bool) -> Text | None:
    if table.tournament and any(team.points for team in table.tournament.teams):
        return None  # Those who scored have deleted their data.
    if table.is_over:
        return Message("Nobody scored.")
    if table.tournament and (not table.day or table.day.date < table.tournament.tournament.first):
        return Message("It hasn't begun yet.")
    if private and table.banned:
        return Message("Nobody has scored yet.")
    return Message("Nobody has scored yet. Be the first!")


def _own_lines(table: Leaderboard, tiebreak: Callable[[int], Text]) -> list[Text | None]:
    if table.banned:
        return [
            "",
            Message("A moderator has banned you from the rankings here. You can still play."),
        ]
    if not table.own:
        return []
    team = table.tournament.own_team if table.tournament else None
    played_for = Message("You last played for {team}.", team=name(team)) if team else None
    return ["", Message("**You**"), row_line(table.own, tiebreak), played_for]


def _leaders(table: Leaderboard, *, private: bool = False) -> Card:
    title = Message("🏆 Leaderboard · {span}", span=_span(table))
    if table.game:
        title = Message(
            "🏆 {game} leaderboard · {span}", game=GAMES[table.game].title, span=_span(table)
        )
    tiebreak, rule = tiebreak_of(table.period)
    heading, own = _tournament_heading(table), _own_lines(table, tiebreak) if private else []
    if not table.rows:
        return card(title, *heading, _why_empty(table, private=private), *own, colour=GOLD)
    lines = [*heading, *(row_line(row, tiebreak) for row in table.rows), *own]
    footer = joined("\n", (rule, page_line(table.page, table.pages)))
    return card(title, *lines, colour=GOLD, footer=footer)


def posted_leaderboard(table: Leaderboard) -> Screen:
    own = button(Message("See my place"), "ranks", table.game or "both", table.period, table.page)
    return Screen(_leaders(table), [[own]])


def leaderboard(table: Leaderboard, *, posted: bool = False) -> Screen:
    """For the viewer alone."""
    game = table.game or "both"
    offered = [each for each in get_args(Period) if each != "tournament" or table.has_tournament]
    periods = period_tabs("ranks", game, table.period, offered)
    pages = page_turners("ranks", game, table.period, table.page, table.pages)
    post = button(
        Message("Post to channel"), "postranks", game, table.period, table.page, disabled=posted
    )
    return Screen(_leaders(table, private=True), [periods, [*pages, post]])


def _champions(title: Title) -> Text:
    return joined(" · ", (players(title.names, _NAMES_SHOWN), point_count(title.points)))


def finale(season: Finale) -> Screen:
    more = season.size - len(season.table)
    embed = card(
        Message("🏆 The {month} season is over", month=month_name(season.title.month)),
        Plural("### 👑 Champion", "### 👑 Champions", len(season.title.names)),
        _champions(season.title),
        Message("The title goes to the best of those still in the server.")
        if season.passed_down
        else None,
        Message("The tie went to whoever had the most aces.") if season.tie_broken else None,
        Message("### Final table"),
        *(row_line(row, ace_count) for row in season.table),
        Plural("and {count:,} more", "and {count:,} more", more) if more > 0 else None,
        colour=GOLD,
        footer=Message("Each month is a new season, and everyone starts level."),
    )
    return Screen(embed, [[button(Message("Past champions"), "champions", 0)]])


def champions(titles: list[Title], page: int, *, any_ended: bool) -> Screen:
    shown = titles[page * _SEASONS_SHOWN :]
    lines = [labelled(month_name(each.month), _champions(each)) for each in shown[:_SEASONS_SHOWN]]
    if not lines:
        lines = [
            Message("No past season has a champion. Each calendar month is a new chance.")
            if any_ended
            else Message("No season has ended yet. Each calendar month is one.")
        ]
    earlier = (
        [button(Message("Earlier"), "champions", page + 1)] if len(shown) > _SEASONS_SHOWN else []
    )
    return Screen(card(Message("👑 Champions"), *lines, colour=GOLD), [earlier])
