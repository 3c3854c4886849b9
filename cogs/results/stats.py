"""A player's stats."""

from collections.abc import Iterator
from functools import partial
from statistics import mean

from bot.core.results.stats import Place, Stats
from bot.i18n import Language, Message, Plural, Text, joined, listed
from bot.puzzles.games import GAMES
from bot.puzzles.scoring import MOST_FREEZES, Streak
from cogs.framework.screens.screen import Screen, card
from cogs.framework.screens.text import ace_count, name, point_count
from cogs.play.boards import BANNED
from cogs.results import chart

_PICTURE = Message("results.png")
PERIODS = {"month": Message("This season"), "all": Message("All time")}


def stats(found: Stats, language: Language) -> Screen:
    title = joined(" ", ("📈", name(found.name)))
    if found.on_shared_daily:
        title = Message("{title} · Shared daily", title=title)
    ban = BANNED if found.banned else None
    if not found.played and not found.seen_beforehand and not found.streak.best:
        return Screen(card(title, ban, _no_results(found)))
    charted = (found.recent, found.at_par, found.aces, language)
    picture = (_PICTURE, partial(chart.draw, found.dates, *charted), chart.alt_text(*charted))
    return Screen(card(title, ban, *_record(found)), sketch=picture)


def _no_results(found: Stats) -> Text:
    news = (
        Message("Has begun a daily puzzle, but hasn't finished one yet.")
        if found.has_begun
        else Message("No daily puzzles played to the end yet.")
    )
    commands = listed([f"`/{game}`" for game in GAMES], len(GAMES))
    return joined(" ", (news, Message("{commands} open today's.", commands=commands)))


def _record(found: Stats) -> Iterator[Text]:
    solved = len(found.over_par)
    yield Message(
        "**Played** {played:,} · **Solved** {solved:,} · **Aces** {aces:,}",
        played=found.played,
        solved=solved,
        aces=len(found.aces),
    )
    if solved:
        yield Message(
            "**Par rate** {rate:.0%} · **Average over par** {average:.1f}",
            rate=found.over_par.count(0) / solved,
            average=mean(found.over_par),
        )
    yield Plural(
        "**Streak** {count:,} day · **Best** {best:,}",
        "**Streak** {count:,} days · **Best** {best:,}",
        found.streak.current,
        best=found.streak.best,
    )
    if found.streak.current:
        yield _freezes(found.streak)
    if found.seen_beforehand:
        yield Plural(
            "Also played {count:,} puzzle after seeing its answer, for the streak alone.",
            "Also played {count:,} puzzles after seeing their answers, for the streak alone.",
            found.seen_beforehand,
        )
    for period, place in found.places.items():
        yield place_line(PERIODS[period], place)
    yield from found.extra_lines


def _freezes(streak: Streak) -> Text:
    # Translators: a freeze keeps a streak going over one missed day.
    held = Message("**Freezes** {held} of {most} 🧊", held=streak.freezes, most=MOST_FREEZES)
    more = Plural("{count} more day earns one", "{count} more days earn one", streak.days_to_freeze)
    return joined(" · ", (held, more if streak.freezes < MOST_FREEZES else None))


def place_line(period: Text, place: Place) -> Text:
    standing = Message(
        "**{period}** rank {rank:,} of {size:,} · {points}",
        period=period,
        rank=place.rank,
        size=place.out_of,
        points=point_count(place.points),
    )
    return joined(" · ", (standing, ace_count(place.tiebreak) if place.tiebreak else None))
