"""The morning recap."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from bot.core.days.subjects import PostRecap
from bot.core.posting.recap import Outcome, Recap, of_day
from bot.core.results.names import alphabetical
from bot.core.runtime import Runtime
from bot.hooks import Hook
from bot.i18n import Language, Message, Plural, Text, joined, layout, long_date, render
from cogs.framework.delivery import handlers
from cogs.framework.delivery.attempt import Attempt
from cogs.framework.delivery.pictures import send_drawn
from cogs.framework.screens.screen import GOLD, Screen, card
from cogs.framework.screens.text import (
    clipped,
    plain,
    player_count,
    players,
    point_count,
    puzzle_name,
    slip_count,
)
from cogs.games import VIEWS
from cogs.games.glossary import glossary
from cogs.pictures import route_map
from cogs.posting.posts import leaderboard_button

_NAMES_SHOWN = 6
_WIDEST_BAR = 10
_WORST_SHOWN_APART = 3
_BANDS: tuple[Text, ...] = (
    Message("Par"),
    "+1",
    "+2",
    # Translators: moves over par.
    Message("+{moves} or more", moves=_WORST_SHOWN_APART),
    Message("Gave up"),
)
_LONGEST_TEXT_MAP = 500
_PICTURE = Message("routes.png")


extra_lines = Hook[[Runtime, Outcome], Awaitable[Text | None]]()
"""A line to end one game's section of a recap."""
extra_fields = Hook[[Runtime, Recap], Awaitable[list[tuple[Text, Text]]]]()
"""Fields to end a recap. With any, it is posted even if nobody ranked."""


class Extras(NamedTuple):
    lines: Sequence[Sequence[Text | None]]
    """For each outcome."""
    fields: list[tuple[Text, Text]]


async def extras_of(runtime: Runtime, found: Recap) -> Extras:
    lines = [await asyncio.gather(*extra_lines(runtime, each)) for each in found.outcomes]
    fields = await asyncio.gather(*extra_fields(runtime, found))
    return Extras(lines, [field for each in fields for field in each])


def recap(found: Recap, extras: Extras, language: Language, *, text_only: bool = False) -> Screen:
    run = found.server_streak
    streak = Plural("🔥 Server streak: {count:,} day", "🔥 Server streak: {count:,} days", run)
    lines: list[Text] = [joined(" · ", (player_count(found.players), streak if run else None))]
    sketch = None
    for outcome, more in zip(found.outcomes, extras.lines, strict=True):
        lines += [*_section(outcome, language), *filter(None, more)]
        if not outcome.open_again and (routes := VIEWS[outcome.puzzle.game].recap_picture(outcome)):
            # A card has room for one picture.
            if not text_only and not sketch and route_map.can_draw(routes):
                draw = partial(route_map.draw, routes, language)
                sketch = (_PICTURE, draw, route_map.alt_text(routes, language))
            else:
                in_words = "\n".join(map(plain, route_map.as_text(routes, language)))
                lines.append(clipped(in_words, _LONGEST_TEXT_MAP))
    day = found.day
    title = Message("Recap of #{number} · {date}", number=day.number, date=long_date(day.date))
    embed = card(title, *lines, colour=GOLD)
    embed.fields += extras.fields
    return Screen(embed, [[leaderboard_button("month")]], sketch=sketch)


def _section(outcome: Outcome, language: Language) -> Iterator[Text]:
    puzzle, spelling = outcome.puzzle, outcome.lexicon.spelling
    view = VIEWS[puzzle.game]
    yield layout(
        "### {icon} {headline} · {par}",
        icon=view.icon,
        headline=puzzle_name(puzzle)
        if outcome.has_blocked_end
        else view.headline(puzzle, spelling),
        par=Message("Par {par}", par=puzzle.par),
    )
    if puzzle.title:
        yield layout("📌 **{title}**", title=plain(puzzle.title))
    if outcome.solution:
        yield view.reveal(puzzle, outcome.solution, outcome.par_answers, outcome.lexicon.words)
        yield from glossary(outcome.meanings, spelling)
    if outcome.top_points:
        yield _crowns(outcome)
    if aces := outcome.aces:
        yield Plural(
            "⭐ {count:,} ace: par with no hint or slip",
            "⭐ {count:,} aces: par with no hint or slip",
            aces,
        )
    yield (
        _spread(outcome.over_par, language)
        if outcome.results
        else Message("Nobody ranked on this one.")
        if outcome.only_unranked
        else Message("Nobody here played this one.")
        if puzzle.original_id
        else Message("Nobody played this one.")
    )


def _crowns(outcome: Outcome) -> Text:
    crowned = outcome.crowned
    names = players(alphabetical(name for name, _ in crowned), _NAMES_SHOWN)
    line = layout("👑 {names} · {points}", names=names, points=point_count(outcome.top_points))
    if len(crowned) < len(outcome.leaders):
        slips = crowned[0][1].slips
        return joined(" · ", (line, slip_count(slips) if slips else Message("no slips")))
    return line


def _spread(over_par: Counter[int | None], language: Language) -> str:
    counts = Counter[int]()
    for extra, count in over_par.items():
        counts[len(_BANDS) - 1 if extra is None else min(extra, _WORST_SHOWN_APART)] += count
    bands = {render(_BANDS[band], language): count for band, count in sorted(counts.items())}
    scale = max(*bands.values(), _WIDEST_BAR)
    width = max(map(len, bands))
    bars = (
        f"{label:<{width}} {'█' * -(-count * _WIDEST_BAR // scale)} {language.number(count, ',')}"
        for label, count in bands.items()
    )
    return "\n".join(("```", *bars, "```"))


async def post(attempt: Attempt, subject: PostRecap) -> None:
    channel_id = attempt.puzzle_channel()
    if found := await of_day(attempt.runtime, attempt.guild.id, subject.number):
        extras = await extras_of(attempt.runtime, found)
        if found.players or extras.fields:
            await send_drawn(attempt, channel_id, partial(recap, found, extras))


def connect() -> None:
    handlers.add(PostRecap, post)
