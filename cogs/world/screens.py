"""The world table, and what it adds to stats, recaps and the reply to hiding."""

from collections.abc import Iterator

from bot.core.posting.recap import Outcome
from bot.core.runtime import Runtime
from bot.core.servers.players import Player
from bot.db.connection import Connection
from bot.features.world.world_scores import name_of
from bot.features.world.world_table import (
    MOST_NAMED,
    PERIODS,
    WorldPlace,
    WorldTable,
    par_count,
    places_of,
)
from bot.i18n import Message, Plural, Text, joined
from bot.puzzles.games import GAMES
from cogs.framework.screens.paging import page_line, pager
from cogs.framework.screens.screen import GOLD, Screen, button, card
from cogs.framework.screens.text import name, player_count, point_count
from cogs.results import stats, tables

_STATS_PERIODS = {**stats.PERIODS, "month": Message("This month")}


def stats_lines(db: Connection, player: Player) -> Iterator[Text]:
    for period, own in places_of(db, player):
        yield joined(" · ", (stats.place_line(_STATS_PERIODS[period], own.place), _percentile(own)))


def _percentile(place: WorldPlace) -> Text | None:
    if place.percentile is None:
        return None
    return Message("ahead of {share:.0%} of other players", share=place.percentile / 100)


def _own_lines(table: WorldTable) -> list[Text | None]:
    if not table.own:
        return [
            Message(
                "You have no result here yet. Play the shared daily in a DM with me, "
                "or in a server that follows it."
            )
        ]
    own, (tiebreak, _) = table.own.place, tables.tiebreak_of(table.period)
    rank = Message("**You** rank {rank:,} of {size:,}", rank=own.rank, size=own.out_of)
    score = (point_count(own.points), tiebreak(own.tiebreak) if own.tiebreak else None)
    return [joined(" · ", (rank, _percentile(table.own))), joined(" · ", score)]


def _leaders(table: WorldTable) -> list[Text]:
    if not table.size:
        return [Message("Nobody has scored yet. Be the first!")]
    if not table.rows:
        unnamed = Plural(
            "{count:,} player, who hasn't chosen to be named.",
            "{count:,} players, and none has chosen to be named.",
            table.size,
        )
        return [unnamed]
    tiebreak, _ = tables.tiebreak_of(table.period)
    return [player_count(table.size), *(tables.row_line(row, tiebreak) for row in table.rows)]


def world_table(table: WorldTable) -> Screen:
    span = tables.span_of(table.period, table.day)
    title = (
        Message("🌍 {game} world table · {span}", game=GAMES[table.game].title, span=span)
        if table.game
        else Message("🌍 World table · {span}", span=span)
    )
    invitation = Message("Others can't see your name here. `/privacy world` shows it.")
    rules = (
        Message(
            "Ranks count everyone. The best {most} who chose to be named are listed.",
            most=MOST_NAMED,
        ),
        tables.tiebreak_of(table.period)[1],
        page_line(table.page, table.pages),
    )
    embed = card(
        title,
        *_leaders(table),
        "",
        *_own_lines(table),
        None if table.has_joined else invitation,
        colour=GOLD,
        footer=joined("\n", rules) if table.rows else None,
    )
    view = ("world", table.game or "both", table.period)
    tabs = tables.period_tabs(*view, PERIODS)
    return Screen(embed, [tabs, pager(*view, page=table.page, pages=table.pages)])


def choice(account_name: str, *, named: bool) -> Screen:
    if not named:
        return Screen(
            text=Message("Your name is off the world table. You still see your own rank there.")
        )
    text = Message(
        "The world table now shows you as **{name}**, with your scores on the shared daily. "
        "Anyone can see that, even in a server where you're hidden. It never shows your servers.",
        name=name(account_name),
    )
    return Screen(text=text, rows=[[button(Message("Take my name off"), "leaveworld")]])


def still_named(db: Connection, player: Player) -> Text | None:
    if name_of(db, player.user_id) is None:
        return None
    return Message("The world table still names you. You can leave it with /privacy world.")


async def recap_line(runtime: Runtime, outcome: Outcome) -> Text | None:
    world = await par_count(runtime, outcome.puzzle)
    if not world or not world.players:
        return None
    everywhere = _share(world.at_par, world.players)
    if outcome.results:
        here = _share(outcome.over_par[0], len(outcome.results))
        line = Message(
            "🌍 Par for {here:.0%} here, {everywhere:.0%} everywhere",
            here=here,
            everywhere=everywhere,
        )
    else:
        line = Message("🌍 Par for {everywhere:.0%} everywhere", everywhere=everywhere)
    crowd = Plural("{count:,} player in all", "{count:,} players in all", world.players)
    return joined(" · ", (line, crowd))


def _share(part: int, whole: int) -> float:
    """Never rounded to nobody or everybody."""
    return part / whole if part in (0, whole) else min(max(part / whole, 0.01), 0.99)
