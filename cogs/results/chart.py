"""One member's recent points: a row of bars for each game, under a line that marks par."""

from collections.abc import Mapping, Sequence, Set
from statistics import mean
from typing import NamedTuple

from bot.i18n import Language, Message, Phrase, Plural, joined, short_date
from bot.puzzles.games import GAMES
from cogs.pictures import axis
from cogs.pictures.axis import LEGIBLE
from cogs.pictures.canvas import (
    BLUE,
    GOLD,
    MARGIN,
    MINT,
    MUTED,
    PINK,
    RULE,
    WHITE,
    WIDTH,
    Canvas,
    size_to_fit,
    star,
)

Days = Sequence[tuple[int, Mapping[str, int]]]
Finishes = Set[tuple[int, str]]
"""Days and games. At par, a hint may have kept the points below par's."""

PAR_POINTS = 100

_COLOURS = (BLUE, MINT, PINK)
_LEFT, _RIGHT = MARGIN, WIDTH - MARGIN - 32
_TOP = 6
_HEADING = 56
_BARS = 44
_ROW = _HEADING + _BARS + 3
_WIDEST_BAR = 20


class _Marks(NamedTuple):
    """One game's days. An ace has a star, and any other par has a dot."""

    at_par: set[int]
    aces: set[int]


def draw(
    dates: Mapping[int, str], days: Days, at_par: Finishes, aces: Finishes, language: Language
) -> bytes:
    games = _games(days)
    if not games:
        canvas = Canvas(60, language)
        canvas.text((WIDTH / 2, 30), Message("No results yet"), 13, MUTED, "m")
        return canvas.png()
    floor = _TOP + _ROW * len(games) - 3
    canvas = Canvas(floor + axis.HEIGHT, language)
    for row, game in enumerate(games):
        colour = _COLOURS[row % len(_COLOURS)]
        marks = _marks(days, game, at_par, aces)
        _draw_game(canvas, days, game, marks, _TOP + row * _ROW, colour)
    places = {day: _day_x(days, at) for at, (day, _) in enumerate(days)}
    axis.draw(canvas, floor, [(x, short_date(dates[n])) for n, x in places.items() if n in dates])
    return canvas.png()


def alt_text(days: Days, at_par: Finishes, aces: Finishes, language: Language) -> str:
    games = _games(days)
    if not games:
        return Message("A chart of points by day, with no results yet.").render(language)
    first, last = days[0][0], days[-1][0]
    opening = (
        Message(
            "A bar chart of points for day {day}, where par is {par}.", day=first, par=PAR_POINTS
        )
        if first == last
        else Message(
            "A bar chart of points for days {first} to {last}, where par is {par}.",
            first=first,
            last=last,
            par=PAR_POINTS,
        )
    )
    sentences = [
        opening,
        *(_in_words(days, game, _marks(days, game, at_par, aces)) for game in games),
    ]
    return joined(" ", sentences).render(language)[:1000]


def _in_words(days: Days, game: str, marks: _Marks) -> Phrase:
    scores = _scores(days, game)
    return Plural(
        "{game}: played {played} of {days}, {count} ace, {at_par} at par, "
        "average {average:.0f}, latest {latest}.",
        "{game}: played {played} of {days}, {count} aces, {at_par} at par, "
        "average {average:.0f}, latest {latest}.",
        len(marks.aces),
        game=GAMES[game].title,
        played=len(scores),
        days=len(days),
        at_par=len(marks.at_par),
        average=mean(scores),
        latest=scores[-1],
    )


def _games(days: Days) -> list[str]:
    return sorted({game for _, points in days for game in points})


def _scores(days: Days, game: str) -> list[int]:
    return [points[game] for _, points in days if game in points]


def _marks(days: Days, game: str, at_par: Finishes, aces: Finishes) -> _Marks:
    return _Marks(
        {day for day, points in days if points.get(game) == PAR_POINTS or (day, game) in at_par},
        {day for day, _ in days if (day, game) in aces},
    )


def _day_x(days: Days, index: int) -> float:
    return _LEFT + (index + 0.5) * (_RIGHT - _LEFT) / len(days)


def _draw_game(
    canvas: Canvas, days: Days, game: str, marks: _Marks, top: float, colour: str
) -> None:
    par_y = top + _HEADING
    floor = par_y + _BARS
    canvas.text((_LEFT, top + 13), GAMES[game].title, 15, WHITE)
    summary = Plural(
        "★ {count} ace · {at_par} at par · average {average:.0f}",
        "★ {count} aces · {at_par} at par · average {average:.0f}",
        len(marks.aces),
        at_par=len(marks.at_par),
        average=mean(_scores(days, game)),
    ).render(canvas.language)
    size = size_to_fit(summary, LEGIBLE, WIDTH - 2 * MARGIN)
    canvas.text((_LEFT, top + 32), summary, size, MUTED)

    canvas.line((_LEFT, floor - _BARS / 2), (_RIGHT, floor - _BARS / 2), 0.5, RULE)
    canvas.line((_LEFT, floor), (_RIGHT, floor), 1, RULE)
    for dash in range(_LEFT, _RIGHT, 6):
        canvas.line((dash, par_y), (dash + 3, par_y), 1, GOLD)
    canvas.text((WIDTH - MARGIN, par_y - 9), Message("par"), LEGIBLE, GOLD, "r")
    canvas.text((WIDTH - MARGIN, par_y + 5), str(PAR_POINTS), LEGIBLE, GOLD, "r")
    canvas.text((WIDTH - MARGIN, floor - _BARS / 2), str(PAR_POINTS // 2), LEGIBLE, MUTED, "r")
    canvas.text((WIDTH - MARGIN, floor - 4), "0", LEGIBLE, MUTED, "r")

    half = min(_WIDEST_BAR, 0.72 * (_RIGHT - _LEFT) / len(days)) / 2
    for index, (day, points) in enumerate(days):
        x = _day_x(days, index)
        if game not in points:
            canvas.disc((x, floor - 3), 1.25, MUTED)
            continue
        at_par = day in marks.at_par
        # Even no points get a sliver, to tell them from a day off.
        height = max(2, _BARS * min(points[game], PAR_POINTS) / PAR_POINTS)
        canvas.box((x - half, floor - height, x + half, floor), 1.5, GOLD if at_par else colour)
        if day in marks.aces:
            canvas.polygon(star((x, par_y - 6), 4.75), GOLD)
        elif at_par:
            canvas.disc((x, par_y - 6), 1.75, GOLD)
