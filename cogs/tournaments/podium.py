"""A tournament's finale: the best three on a podium, and a bar for each team."""

import unicodedata
from typing import NamedTuple

from bot.features.tournaments.posts import Standing
from bot.i18n import Language, Message, Phrase, Text, joined, render
from cogs.framework.screens.text import player_count, point_count, unescaped_name
from cogs.pictures.canvas import (
    BLUE,
    GOLD,
    MARGIN,
    MINT,
    MUTED,
    NIGHT,
    PANEL,
    PINK,
    WHITE,
    WIDTH,
    Canvas,
    letterable,
    shortened,
    star,
    text_width,
)

_STEPS = 3
_INNER = WIDTH - 2 * MARGIN
_STEP_WIDTH = _INNER / _STEPS
_FLOOR = 222
_HEIGHTS = {1: 104, 2: 80, 3: 62}
_METALS = {1: GOLD, 2: "#cdd5ea", 3: "#e3a06c"}
_TEAM_ROW = 34
_CONFETTI = ((24, 74), (58, 64), (96, 78), (128, 66), (232, 68), (266, 79), (301, 63), (336, 75))


class _Step(NamedTuple):
    rank: int
    name: Text
    points: int


def draw(standing: Standing, language: Language) -> bytes:
    """Someone must have scored."""
    top, teams = _steps(standing), standing.teams
    canvas = Canvas(_FLOOR + 18 + (_TEAM_ROW * len(teams) + 24 if teams else 0), language)
    name = standing.tournament.name
    title = letterable(name) if _is_legible(name) else Message("Tournament").render(language)
    _fit(canvas, WIDTH / 2, 24, title, 19, _INNER, WHITE)
    summary = joined(" · ", (Message("Final table"), player_count(standing.players)))
    canvas.text((WIDTH / 2, 46), summary, 11, MUTED, "m")
    for index, centre in enumerate(_CONFETTI):
        canvas.polygon(star(centre, 3 + index % 2), (PINK, MINT, BLUE)[index % 3])
    # The winner stands in the middle, or on the left of two.
    order = (1, 0, 2) if len(top) == _STEPS else range(len(top))
    for column, index in enumerate(order):
        x = WIDTH / 2 + (column - (len(top) - 1) / 2) * _STEP_WIDTH
        _draw_step(canvas, x, top[index], _STEP_WIDTH * (2 if len(top) == 1 else 1))
    canvas.box((MARGIN, _FLOOR - 5, WIDTH - MARGIN, _FLOOR + 3), 3, PANEL)
    if teams:
        _draw_teams(canvas, standing)
    return canvas.png()


def alt_text(standing: Standing) -> Phrase:
    steps = (
        Message(
            "Place {rank}: {name}, {points}.",
            rank=step.rank,
            name=step.name,
            points=point_count(step.points),
        )
        for step in _steps(standing)
    )
    teams = (
        Message(
            "Team place {rank}: {name}, {points}.",
            rank=team.rank,
            name=team.name[:32],
            points=point_count(team.points),
        )
        for team in standing.teams
    )
    opening = Message("The podium of {name}.", name=standing.tournament.name)
    return joined(" ", (opening, *steps, *teams))


def _steps(standing: Standing) -> list[_Step]:
    """To favour no equal, many winners share a step and a crowded lower step is left off."""
    winners = standing.winners
    if len(winners) > _STEPS:
        crowd: Text = player_count(len(winners))
        if standing.more_winners:
            crowd = Message("More than {count} players", count=len(winners))
        return [_Step(1, crowd, winners[0].points)]
    top = [place for place in standing.places if place.rank <= _STEPS]
    if len(top) > _STEPS:
        top = [place for place in top if place.rank < top[-1].rank]
    return [_Step(place.rank, unescaped_name(place.name), place.points) for place in top]


def _label(name: Text, language: Language) -> str:
    """The post's words have the names that the font can't write."""
    written = render(name, language)
    return letterable(written) if _is_legible(written) else Message("(see above)").render(language)


def _is_legible(name: str) -> bool:
    """It may lose an emoji, but no letter."""
    drawn = letterable(name)
    letters = (each for each in unicodedata.normalize("NFKC", name) if each.isalnum())
    return bool(drawn) and all(each in drawn for each in letters)


def _fit(
    canvas: Canvas, x: float, y: float, text: str, size: float, room: float, fill: str
) -> None:
    """Made a little smaller before it is cut short."""
    size = next((each for each in (size, size - 2) if text_width(text, each) <= room), size - 3)
    canvas.text((x, y), shortened(text, size, room), size, fill, "m")


def _draw_step(canvas: Canvas, x: float, step: _Step, width: float) -> None:
    top, half = _FLOOR - _HEIGHTS[step.rank], width / 2 - 3
    canvas.box((x - half, top, x + half, _FLOOR), 7, _METALS[step.rank])
    canvas.text((x, top + 20), str(step.rank), 24, NIGHT, "m")
    points = point_count(step.points).render(canvas.language)
    _fit(canvas, x, top + 44, points, 12, 2 * half - 6, NIGHT)
    _fit(canvas, x, top - 12, _label(step.name, canvas.language), 13, 2 * half, WHITE)
    if step.rank == 1:
        crown = ((-12, 0), (-15, -17), (-6, -9), (0, -21), (6, -9), (15, -17), (12, 0))
        canvas.polygon([(x + across, top - 24 + up) for across, up in crown], GOLD)


def _draw_teams(canvas: Canvas, standing: Standing) -> None:
    canvas.text((MARGIN, _FLOOR + 24), Message("Teams"), 11, MUTED)
    right, most = WIDTH - MARGIN, standing.teams[0].points
    for row, team in enumerate(standing.teams):
        y = _FLOOR + 46 + row * _TEAM_ROW
        label = shortened(f"{team.rank}  {_label(team.name, canvas.language)}", 13, _INNER - 70)
        canvas.text((MARGIN, y), label, 13, WHITE)
        canvas.text((right, y), canvas.language.number(team.points, ","), 13, WHITE, "r")
        canvas.box((MARGIN, y + 10, right, y + 18), 4, PANEL)
        if team.points:
            end = MARGIN + max(8, _INNER * team.points / most)
            canvas.box((MARGIN, y + 10, end, y + 18), 4, GOLD if team.rank == 1 else BLUE)
