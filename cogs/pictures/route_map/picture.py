"""Painting the map: a heading, the graph, a key and the credits."""

from bot.i18n import Language, Message, render
from cogs.pictures.canvas import (
    BLUE,
    GOLD,
    MARGIN,
    MUTED,
    NIGHT,
    PANEL,
    WHITE,
    WIDTH,
    Canvas,
    can_letter,
    letterable,
    shortened,
    text_width,
)
from cogs.pictures.route_map.footer import Footer
from cogs.pictures.route_map.layout import Label, Layout, lay_out
from cogs.pictures.route_map.model import RouteMap
from cogs.pictures.route_map.sizes import FOLD_SIZE, TILE, TILE_GAP
from cogs.pictures.route_map.strokes import arrow, badge, stroke
from cogs.pictures.route_map.wording import summary


def can_draw(route_map: RouteMap) -> bool:
    """Not if there are no routes, or their words can't be lettered."""
    words = {word for route in route_map.routes for word in route.words}
    return bool(words) and all(map(can_letter, set("".join(words - route_map.masked))))


def draw(route_map: RouteMap, language: Language) -> bytes:
    """A PNG. Ask `can_draw` first."""
    layout = lay_out(route_map, language)
    footer = Footer(route_map, layout, language)
    canvas = Canvas(footer.bottom, language)
    _draw_heading(canvas, route_map)
    _draw_tracks(canvas, layout)
    for label in layout.labels:
        if label.stop in layout.sizes.ends:
            _draw_tiles(canvas, label)
        else:
            _draw_word(canvas, label, layout.sizes.word_size)
        if number := footer.badges.get(label.stop):
            badge(canvas, (label.box[2] - 1, label.box[1] - 1), number)
    footer.draw(canvas)
    return canvas.png()


def _draw_heading(canvas: Canvas, route_map: RouteMap) -> None:
    par = Message("Par {par}", par=route_map.par).render(canvas.language)
    right = WIDTH - MARGIN
    left = right - text_width(par, 13) - 20
    canvas.box((left, 13, right, 37), 12, NIGHT, GOLD)
    canvas.text(((left + right) / 2, 25), par, 13, GOLD, "m")
    title = shortened(letterable(render(route_map.title, canvas.language)), 16, left - MARGIN - 8)
    canvas.text((MARGIN, 20), title, 16, WHITE)
    canvas.text((MARGIN, 39), summary(route_map), 11, MUTED)


def _draw_tracks(canvas: Canvas, layout: Layout) -> None:
    for track in sorted(layout.tracks, key=lambda track: (track.at_par, track.players)):
        # The ends are tucked under their words.
        (x0, y0), (x1, y1) = track.points[0], track.points[-1]
        points = [(x0, y0 - 6), *track.points, (x1, y1 + 6)]
        stroke(canvas, points, track.thickness, track.at_par)
    # Moves run down the picture unless an arrow says otherwise.
    for track in layout.tracks:
        if track.walked_up:
            arrow(canvas, track.points[::-1], 0.72 if track.walked_down else 0.5)
            if track.walked_down:
                arrow(canvas, track.points, 0.72)


def _draw_tiles(canvas: Canvas, label: Label) -> None:
    left, top, right, bottom = label.box
    canvas.box((left - 3, top - 1, right + 3, bottom + 1), 7, NIGHT)
    for place, letter in enumerate(label.text):
        x = left + place * (TILE + TILE_GAP)
        canvas.box((x, top, x + TILE, bottom), 5, WHITE)
        canvas.text((x + TILE / 2, (top + bottom) / 2), letter, 18, NIGHT, "m")


def _draw_word(canvas: Canvas, label: Label, size: float) -> None:
    left, top, right, bottom = label.box
    middle = ((left + right) / 2, (top + bottom) / 2)
    if len(label.stop) > 1:
        canvas.box(label.box, 6, NIGHT, MUTED)
        canvas.text(middle, label.text, FOLD_SIZE, MUTED, "m")
    elif label.at_par:
        canvas.box(label.box, 6, GOLD)
        canvas.text(middle, label.text, size, NIGHT, "m")
    else:
        canvas.box(label.box, 6, PANEL, BLUE)
        canvas.text(middle, label.text, size, WHITE, "m")
