"""Three charts for moderators. Parts of a bar are solid, striped or hollow, as well as coloured."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from bot.features.insights.counts import Outcomes
from bot.features.insights.insights import Insights
from bot.i18n import Language, Message, Phrase, Text, joined, render, short_date
from bot.puzzles.games import GAMES
from cogs.pictures import axis
from cogs.pictures.axis import LEGIBLE
from cogs.pictures.canvas import (
    BLUE,
    GOLD,
    MARGIN,
    MINT,
    MUTED,
    NIGHT,
    RULE,
    WHITE,
    WIDTH,
    Box,
    Canvas,
    size_to_fit,
    text_width,
)


class _Part(NamedTuple):
    label: Message
    colour: str
    fill: str = "solid"


_PLAYERS = (_Part(Message("returning"), BLUE), _Part(Message("new"), GOLD, "striped"))
_FINISHERS = (_Part(Message("finished"), MINT), _Part(Message("only began"), MUTED, "hollow"))
_RESULTS = (
    _Part(Message("at par"), GOLD),
    _Part(Message("over par"), BLUE, "striped"),
    _Part(Message("unsolved"), MUTED, "hollow"),
)
_LEVELS: Mapping[str, Callable[[Text], Message]] = {
    "easy": lambda game: Message("{game}, easy", game=game),
    "normal": lambda game: Message("{game}, normal", game=game),
    "hard": lambda game: Message("{game}, hard", game=game),
}
_NONE_CLOSED = Message("Results appear once a played day has closed.")

_RIGHT = WIDTH - MARGIN
_HEADING, _BARS, _ROW = 58, 56, 34
_CHART = _HEADING + _BARS + axis.HEIGHT
_WIDEST_BAR, _FEWEST_PLACES = 22, 7


def draw(found: Insights, language: Language) -> bytes:
    rows = _in_order(found.outcomes)
    canvas = Canvas(2 * _CHART + _HEADING + _ROW * max(1, len(rows)), language)
    _heading(canvas, 0, Message("Players a day"), _PLAYERS)
    _columns(canvas, 0, found, _PLAYERS, [day.began - day.new for day in found.days])
    _heading(canvas, _CHART, Message("Who finished a puzzle"), _FINISHERS)
    _columns(canvas, _CHART, found, _FINISHERS, [day.finished for day in found.days])
    _heading(canvas, 2 * _CHART, Message("Results by difficulty"), _RESULTS)
    top = 2 * _CHART + _HEADING
    for index, row in enumerate(rows):
        _outcome(canvas, top + index * _ROW, row)
    if not rows:
        size = size_to_fit(_NONE_CLOSED.render(language), LEGIBLE, _RIGHT - MARGIN)
        canvas.text((MARGIN, top + 10), _NONE_CLOSED, size, MUTED)
    return canvas.png()


def alt_text(found: Insights) -> Phrase:
    days = found.days
    began, busiest = sum(day.began for day in days), max(days, key=lambda day: day.began)
    turnout = Message(
        "Three bar charts, up to {last}. Players a day: {average:,.1f} on average, "
        "most on {busiest} with {most:,}, and {latest:,} on {last}. New players in all: "
        "{new:,}. Of those who began a day, {share:.0%} finished a puzzle.",
        last=short_date(found.dates[days[-1].number]),
        average=began / len(days),
        busiest=short_date(found.dates[busiest.number]),
        most=busiest.began,
        latest=days[-1].began,
        new=sum(day.new for day in days),
        share=sum(day.finished for day in days) / began,
    )
    results = [
        Message(
            "{puzzles}: {at_par:,} at par, {over_par:,} over par, {unsolved:,} unsolved.",
            puzzles=_label(row),
            at_par=row.at_par,
            over_par=row.over_par,
            unsolved=row.unsolved,
        )
        for row in _in_order(found.outcomes)
    ]
    return joined(" ", [turnout, *(results or [_NONE_CLOSED])])


def _in_order(rows: Sequence[Outcomes]) -> list[Outcomes]:
    return sorted(rows, key=lambda row: (row.game, list(_LEVELS).index(row.difficulty)))


def _label(row: Outcomes) -> Message:
    return _LEVELS[row.difficulty](GAMES[row.game].title)


def paint_bar(canvas: Canvas, box: Box, part: _Part) -> None:
    left, top, right, bottom = box
    if right <= left or bottom <= top:
        return
    canvas.box(box, 0, NIGHT if part.fill == "hollow" else part.colour, part.colour)
    if part.fill == "striped":
        for y in range(round(top) + 3, round(bottom) - 1, 3):
            canvas.line((left, y), (right, y), 1, NIGHT)


def _heading(canvas: Canvas, top: float, title: Text, parts: Sequence[_Part]) -> None:
    if top:
        canvas.line((0, top), (WIDTH, top), 0.5, RULE)
    canvas.text((MARGIN, top + 18), title, 15, WHITE)
    x: float = MARGIN
    for part in parts:
        paint_bar(canvas, (x, top + 33, x + 11, top + 44), part)
        canvas.text((x + 15, top + 38.5), part.label, LEGIBLE, MUTED)
        x += 25 + text_width(render(part.label, canvas.language), LEGIBLE)


def _round_up(most: int) -> int:
    """The top of a scale, whose half is a whole number too."""
    tops = (2 * step * 10**power for power in count() for step in (1, 2, 3, 4, 5, 6, 8))
    return int(next(top for top in tops if top >= most))


def _columns(
    canvas: Canvas, top: float, found: Insights, parts: Sequence[_Part], lower: Sequence[int]
) -> None:
    """A bar for each day's players, of whom `lower` make the first part."""
    days, floor = found.days, top + _HEADING + _BARS
    scale = _round_up(max(day.began for day in days))
    plot = _RIGHT - MARGIN - text_width(canvas.language.number(scale, ","), LEGIBLE) - 8
    for value in (0, scale // 2, scale):
        y = floor - _BARS * value / scale
        canvas.line((MARGIN, y), (MARGIN + plot, y), 0.5 if value else 1, RULE)
        canvas.text((_RIGHT, y), canvas.language.number(value, ","), LEGIBLE, MUTED, "r")
    room = plot / max(len(days), _FEWEST_PLACES)
    half, dated = min(_WIDEST_BAR, 0.74 * room) / 2, []
    for index, (day, some) in enumerate(zip(days, lower, strict=True)):
        x, is_open = MARGIN + (index + 0.5) * room, found.last_is_open and day == days[-1]
        middle, peak = (floor - _BARS * value / scale for value in (some, day.began))
        paint_bar(canvas, (x - half, peak, x + half, middle), parts[1])
        paint_bar(canvas, (x - half, middle, x + half, floor), parts[0])
        if date := found.dates.get(day.number):
            dated.append((x, Message("so far") if is_open else short_date(date)))
    axis.draw(canvas, floor, dated)


def _par_share(row: Outcomes) -> Message:
    attempts = row.at_par + row.over_par + row.unsolved
    return Message("{share:.0%} par", share=row.at_par / attempts)


def _outcome(canvas: Canvas, top: float, row: Outcomes) -> None:
    counts = (row.at_par, row.over_par, row.unsolved)
    canvas.text((MARGIN, top + 4), _label(row), LEGIBLE, WHITE)
    canvas.text((_RIGHT, top + 4), _par_share(row), LEGIBLE, MUTED, "r")
    x: float = MARGIN
    for part, attempts in zip(_RESULTS, counts, strict=True):
        end = x + (_RIGHT - MARGIN) * attempts / sum(counts)
        paint_bar(canvas, (x, top + 13, end, top + 23), part)
        x = end
