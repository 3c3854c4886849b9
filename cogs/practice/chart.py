"""One player's ratings: a line for each game, through their latest rated puzzles."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import ceil, floor

from bot.i18n import Language, Message, Plural, joined
from bot.puzzles.games import GAMES
from cogs.pictures.canvas import BLUE, GOLD, MARGIN, MINT, MUTED, RULE, WHITE, WIDTH, Canvas

Lines = Mapping[str, Sequence[int]]
"""By game: the rating before the first puzzle charted, and then after each."""

_COLOURS = (BLUE, MINT)
_LEFT, _RIGHT = MARGIN + 4, WIDTH - MARGIN - 48
_HEADING, _PLOT, _BELOW = 44, 80, 16
_ROW = _HEADING + _PLOT + _BELOW
_ROUND = 100
_MOST_DOTS = 30


def draw(lines: Lines, language: Language) -> bytes:
    canvas = Canvas(_ROW * len(lines), language)
    for row, (game, ratings) in enumerate(lines.items()):
        top = row * _ROW
        canvas.text((MARGIN, top + 19), GAMES[game].title, 15, WHITE)
        canvas.text((WIDTH - MARGIN, top + 19), _span(ratings), 13, MUTED, "r")
        _draw_line(canvas, ratings, top + _HEADING, _COLOURS[row % len(_COLOURS)])
    return canvas.png()


def _span(ratings: Sequence[int]) -> Plural:
    return Plural("{count} puzzle", "last {count} puzzles", len(ratings) - 1)


def _draw_line(canvas: Canvas, ratings: Sequence[int], top: float, colour: str) -> None:
    low = floor(min(ratings) / _ROUND) * _ROUND
    high = max(ceil(max(ratings) / _ROUND) * _ROUND, low + _ROUND)

    def height(rating: int) -> float:
        return top + _PLOT * (high - rating) / (high - low)

    for mark in (low, (low + high) // 2, high):
        canvas.line((MARGIN, height(mark)), (_RIGHT + 4, height(mark)), 0.75, RULE)
        canvas.text((WIDTH - MARGIN, height(mark)), str(mark), 13, MUTED, "r")
    step = (_RIGHT - _LEFT) / (len(ratings) - 1)
    points = [(_LEFT + at * step, height(rating)) for at, rating in enumerate(ratings)]
    for start, end in pairwise(points):
        canvas.line(start, end, 2, colour)
        canvas.disc(start, 2.5 if len(points) <= _MOST_DOTS else 1, colour)
    canvas.disc(points[-1], 4, GOLD)


def alt_text(lines: Lines, language: Language) -> str:
    sentences = [
        Message(
            "{game}, {span}: from {first} to {last}, at best {best}.",
            game=GAMES[game].title,
            span=_span(ratings),
            first=ratings[0],
            last=ratings[-1],
            best=max(ratings),
        )
        for game, ratings in lines.items()
    ]
    return joined(" ", (Message("A line chart of ratings."), *sentences)).render(language)
