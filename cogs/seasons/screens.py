"""A season's finale, past champions, and news of a title that has changed hands."""

from bot.features.seasons.seasons import Finale, Title
from bot.i18n import Message, Plural, Text, joined, labelled, listed, month_name
from cogs.framework.screens.paging import page_line, page_of, pager
from cogs.framework.screens.screen import GOLD, Screen, button, card
from cogs.framework.screens.text import ace_count, name, players, point_count
from cogs.results.tables import row_line

_NAMES_SHOWN = 3
_NAMES_IN_A_NOTICE = 10
_SEASONS_SHOWN = 12
_PAST_CHAMPIONS = button(Message("Past champions"), "champions", 0)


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
    return Screen(embed, [[_PAST_CHAMPIONS]])


def champions(titles: list[Title], page: int, *, any_ended: bool) -> Screen:
    shown = page_of(titles, page, _SEASONS_SHOWN)
    lines = [labelled(month_name(each.month), _champions(each)) for each in shown.items]
    if not lines:
        lines = [
            Message("No past season has a champion. Each calendar month is a new chance.")
            if any_ended
            else Message("No season has ended yet. Each calendar month is one.")
        ]
    footer = page_line(shown.number, shown.count)
    turns = pager("champions", page=shown.number, pages=shown.count)
    return Screen(card(Message("👑 Champions"), *lines, colour=GOLD, footer=footer), [turns])


def retitled(month: str, title: Title | None) -> Screen:
    outcome = Message("That season now has no champion.")
    if title:
        outcome = Plural(
            "The title now belongs to {names}, with {count:,} point.",
            "The title now belongs to {names}, with {count:,} points.",
            title.points,
            names=listed([name(each) for each in title.names], _NAMES_IN_A_NOTICE),
        )
    heading = Message("{month}: the title has changed", month=month_name(month))
    return Screen(
        card(heading, joined(" ", [Message("A moderator corrected the results."), outcome])),
        [[_PAST_CHAMPIONS]],
    )
