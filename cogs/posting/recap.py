"""The morning recap."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import discord

from bot.core.days.subjects import PostRecap
from bot.core.posting.recap import Outcome, Recap, of_day
from bot.core.results.names import PublicName, alphabetical
from bot.core.runtime import Runtime
from bot.hooks import Hook
from bot.i18n import Language, Message, Plural, Text, joined, layout, listed, long_date, render
from cogs.framework.delivery import handlers
from cogs.framework.delivery.attempt import Attempt
from cogs.framework.delivery.pictures import send_drawn
from cogs.framework.screens.screen import GOLD, Screen, card
from cogs.framework.screens.text import (
    LONGEST_NAME,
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
from cogs.games.par_marks import par_mark
from cogs.pictures import route_map
from cogs.posting.posts import leaderboard_button

_MOST_NAMED = 25
_NAME_LENGTHS = (LONGEST_NAME, 24, 16, 8, 4)
_LONGEST_DESCRIPTION, _LONGEST_EMBED = 4096, 6000
_CROWNS_SHOWN = 6
_SWEEP_WORDS_SHOWN = 12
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
_ACE, _GAVE_UP = -1, len(_BANDS) - 1
_LONGEST_TEXT_MAP = 500
_PICTURE = Message("routes.png")


extra_lines = Hook[[Runtime, Outcome], Awaitable[Text | None]]()
"""A line to end one game's section of a recap."""
extra_fields = Hook[[Runtime, Recap], Awaitable[list[tuple[Text, Text]]]]()
"""Fields to end a recap. With any, it is posted even if nobody ranked."""


Scores = Callable[[Outcome], Iterator[Text]]
"""The lines that tell how one game's players did."""


class Extras(NamedTuple):
    lines: Sequence[Sequence[Text | None]]
    """For each outcome."""
    fields: list[tuple[Text, Text]]


async def extras_of(runtime: Runtime, found: Recap) -> Extras:
    lines = [await asyncio.gather(*extra_lines(runtime, each)) for each in found.outcomes]
    fields = await asyncio.gather(*extra_fields(runtime, found))
    return Extras(lines, [field for each in fields for field in each])


def recap(found: Recap, extras: Extras, language: Language, *, text_only: bool = False) -> Screen:
    """Everyone in a small server is named. Names are cut short only if they wouldn't all fit."""
    if found.players > _MOST_NAMED:
        return _recap(found, extras, language, text_only, partial(_in_numbers, language))
    for longest in _NAME_LENGTHS:
        screen = _recap(found, extras, language, text_only, partial(_by_name, longest))
        assert screen.card
        if _fits(screen.card.render(language)):
            break
    return screen


def _fits(embed: discord.Embed) -> bool:
    def length(text: str | None) -> int:
        """An emoji may count as two characters."""
        return len((text or "").encode("utf-16-le")) // 2

    body = length(embed.description)
    rest = length(embed.title) + sum(length(f.name) + length(f.value) for f in embed.fields)
    return body <= _LONGEST_DESCRIPTION and body + rest <= _LONGEST_EMBED


def _recap(
    found: Recap, extras: Extras, language: Language, text_only: bool, scores: Scores
) -> Screen:
    run = found.server_streak
    streak = Plural("🔥 Server streak: {count:,} day", "🔥 Server streak: {count:,} days", run)
    lines: list[Text] = [joined(" · ", (player_count(found.players), streak if run else None))]
    sketch = None
    for outcome, more in zip(found.outcomes, extras.lines, strict=True):
        lines += [*_section(outcome, scores), *filter(None, more)]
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


def _section(outcome: Outcome, scores: Scores) -> Iterator[Text]:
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
    if outcome.sweep:
        words = [spelling.capitals(word) for word in outcome.sweep]
        yield Plural(
            "{count} familiar word to find: {words}",
            "{count} familiar words to find: {words}",
            len(words),
            words=listed(words, _SWEEP_WORDS_SHOWN),
        )
    if outcome.results:
        yield from scores(outcome)
    elif outcome.only_unranked:
        yield Message("Nobody ranked on this one.")
    elif puzzle.original_id:
        yield Message("Nobody here played this one.")
    else:
        yield Message("Nobody played this one.")


def _band(over_par: int | None) -> int:
    return _GAVE_UP if over_par is None else min(over_par, _WORST_SHOWN_APART)


def _by_name(longest: int, outcome: Outcome) -> Iterator[Text]:
    """A line for each result, the crowned first."""
    crowned = {result.user_id for _, result in outcome.crowned}
    groups: dict[tuple[bool, int], list[PublicName]] = {}
    for name, result in outcome.results:
        over_par = result.moves - outcome.puzzle.par if result.moves else None
        group = (result.user_id not in crowned, _ACE if result.ace else _band(over_par))
        groups.setdefault(group, []).append(
            clipped(name, longest) if isinstance(name, str) else name
        )
    for (uncrowned, band), names in sorted(groups.items()):
        mark = "👑" if not uncrowned else "🏳️" if band == _GAVE_UP else par_mark(max(band, 0))
        # Translators: an ace is par with no hint and no slip.
        label = Message("Ace") if band == _ACE else _BANDS[band]
        why = None if uncrowned or band == _ACE else _winning_score(outcome)
        heading = layout("{mark} {label}", mark=mark, label=label)
        yield joined(" · ", (heading, players(alphabetical(names), len(names)), why))
    sweepers = [clipped(n, longest) if isinstance(n, str) else n for n in outcome.sweepers]
    yield from _full_sweeps(sweepers, len(sweepers))


def _full_sweeps(names: list[PublicName], most: int) -> Iterator[Text]:
    if names:
        yield joined(" · ", (Message("🧹 Full sweep"), players(alphabetical(names), most)))


def _in_numbers(language: Language, outcome: Outcome) -> Iterator[Text]:
    if crowned := outcome.crowned:
        names = players(alphabetical(name for name, _ in crowned), _CROWNS_SHOWN)
        yield layout("👑 {names} · {score}", names=names, score=_winning_score(outcome))
    if aces := outcome.aces:
        yield Plural(
            "⭐ {count:,} ace: par with no hint or slip",
            "⭐ {count:,} aces: par with no hint or slip",
            aces,
        )
    yield from _full_sweeps(outcome.sweepers, _CROWNS_SHOWN)
    yield _spread(outcome.over_par, language)


def _winning_score(outcome: Outcome) -> Text:
    crowned, points = outcome.crowned, point_count(outcome.top_points)
    if len(crowned) < len(outcome.leaders):
        slips = crowned[0][1].slips
        return joined(" · ", (points, slip_count(slips) if slips else Message("no slips")))
    return points


def _spread(over_par: Counter[int | None], language: Language) -> str:
    counts = Counter[int]()
    for extra, count in over_par.items():
        counts[_band(extra)] += count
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
