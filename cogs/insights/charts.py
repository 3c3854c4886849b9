"""Three charts for moderators. Parts of a bar are solid, striped or hollow, as well as coloured."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from bot.features.insights.counts import Outcomes
from bot.features.insights.insights import Insights
from bot.i18n import Language, Message, Phrase, Text, joined, render
from bot.puzzles.games import GAMES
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
_HEADING, _BARS, _AXIS, _ROW = 50, 64, 24, 20
_CHART = _HEADING + _BARS + _AXIS
_PLOT = _RIGHT - MARGIN - 38
_WIDEST_BAR, _DAY_LABEL_ROOM, _FEWEST_PLACES = 22, 48, 7


def draw(found: Insights, language: Language) -> bytes:
    rows = _in_order(found.outcomes)
    canvas = Canvas(2 * _CHART + _HEADING + _ROW * max(1, len(rows)) + 8, language)
    _heading(canvas, 0, Message("Players a day"), _PLAYERS)
    _columns(canvas, 0, found, _PLAYERS, [day.began - day.new for day in found.days])
    _heading(canvas, _CHART, Message("Who finished a puzzle"), _FINISHERS)
    _columns(canvas, _CHART, found, _FINISHERS, [day.finished for day in found.days])
    _heading(canvas, 2 * _CHART, Message("Results by difficulty"), _RESULTS)
    top = 2 * _CHART + _HEADING
    left = MARGIN + _room_for(map(_label, rows), language)
    right = _RIGHT - _room_for(map(_par_share, rows), language)
    for index, row in enumerate(rows):
        _outcome(canvas, (left, top + index * _ROW, right, top + index * _ROW + 12), row)
    if not rows:
        canvas.text((MARGIN, top + 7), _NONE_CLOSED, 10, MUTED)
    return canvas.png()


def alt_text(found: Insights) -> Phrase:
    days = found.days
    began, busiest = sum(day.began for day in days), max(days, key=lambda day: day.began)
    turnout = Message(
        "Three bar charts, up to day #{last}. Players a day: {average:,.1f} on average, "
        "most on #{busiest} with {most:,}, and {latest:,} on #{last}. New players in all: "
        "{new:,}. Of those who began a day, {share:.0%} finished a puzzle.",
        last=days[-1].number,
        average=began / len(days),
        busiest=busiest.number,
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
    canvas.text((MARGIN, top + 17), title, 13, WHITE)
    x: float = MARGIN
    for part in parts:
        paint_bar(canvas, (x, top + 30, x + 9, top + 39), part)
        canvas.text((x + 14, top + 34.5), part.label, 10, MUTED)
        x += 28 + text_width(render(part.label, canvas.language), 10)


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
    for value in (0, scale // 2, scale):
        y = floor - _BARS * value / scale
        canvas.line((MARGIN, y), (MARGIN + _PLOT, y), 0.5 if value else 1, RULE)
        canvas.text((_RIGHT, y), canvas.language.number(value, ","), 10, MUTED, "r")
    room = _PLOT / max(len(days), _FEWEST_PLACES)
    half, step = min(_WIDEST_BAR, 0.74 * room) / 2, 1 + int(_DAY_LABEL_ROOM / room)
    for index, (day, some) in enumerate(zip(days, lower, strict=True)):
        x, days_ago = MARGIN + (index + 0.5) * room, len(days) - 1 - index
        middle, peak = (floor - _BARS * value / scale for value in (some, day.began))
        paint_bar(canvas, (x - half, peak, x + half, middle), parts[1])
        paint_bar(canvas, (x - half, middle, x + half, floor), parts[0])
        if not days_ago and found.last_is_open:
            canvas.text((x, floor + 11), Message("so far"), 10, WHITE, "m")
        elif not days_ago % step:
            canvas.text((x, floor + 11), f"#{day.number}", 10, MUTED, "m")


def _room_for(labels: Iterable[Phrase], language: Language) -> float:
    return 8 + max((text_width(label.render(language), 10) for label in labels), default=0)


def _par_share(row: Outcomes) -> Message:
    attempts = row.at_par + row.over_par + row.unsolved
    return Message("{share:.0%} par", share=row.at_par / attempts)


def _outcome(canvas: Canvas, bar: Box, row: Outcomes) -> None:
    counts = (row.at_par, row.over_par, row.unsolved)
    left, top, right, bottom = bar
    canvas.text((MARGIN, top + 6), _label(row), 10, WHITE)
    x = left
    for part, attempts in zip(_RESULTS, counts, strict=True):
        end = x + (right - left) * attempts / sum(counts)
        paint_bar(canvas, (x, top, end, bottom), part)
        x = end
    canvas.text((_RIGHT, top + 6), _par_share(row), 10, MUTED, "r")
