"""Painting the map: a heading, the graph, a key and the credits."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.core.results.names import PublicName
from bot.i18n import Language, Message, Phrase, Plural, render
from cogs.framework.screens.text import unescaped_name
from cogs.pictures.canvas import (
    BLUE,
    GOLD,
    MARGIN,
    MINT,
    MUTED,
    NIGHT,
    PANEL,
    WHITE,
    WIDTH,
    Canvas,
    Point,
    can_letter,
    letterable,
    shortened,
    size_to_fit,
    star,
    text_width,
)
from cogs.pictures.route_map.graph import FOLD_SIZE, TILE, TILE_GAP
from cogs.pictures.route_map.layout import Label, Layout, lay_out
from cogs.pictures.route_map.routes import (
    NAMELESS,
    RouteMap,
    credit,
    route_count,
    sole_finds,
    summary,
)

_MOST_CREDITS = 4
_LINE = 18
_NOTE_LINE = 15
_SWATCH = 18

_RAIL = 1.5
_CASING = 1.25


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


class Footer:
    def __init__(self, route_map: RouteMap, layout: Layout, language: Language) -> None:
        self._map, self._layout = route_map, layout
        drawn = sole_finds(route_map, layout.routes)
        finds = list(dict.fromkeys(drawn + sole_finds(route_map, route_map.routes)))
        self._credits = [credit(route_map, route) for route in finds[:_MOST_CREDITS]]
        self._uncredited = len(finds) - len(self._credits)
        # A number goes on a word only when no other par route passes through it.
        stops = {label.stop for label in layout.labels}
        marked = [each.via for each in self._credits[: len(drawn)] if each.via in stops]
        self.badges = {via: number for number, via in enumerate(marked, 1)}
        self.notes = [note.render(language) for note in _notes(route_map, layout)]

        self._key_y = layout.bottom + 21
        self._panel_top = self._key_y + _NOTE_LINE * len(self.notes) + 14
        self.bottom = self._panel_top + 2
        if self._credits:
            self.bottom += 28 + _LINE * len(self._credits) + 6

    def draw(self, canvas: Canvas) -> None:
        self._draw_key(canvas)
        for line, note in enumerate(self.notes, 1):
            canvas.text((WIDTH / 2, self._key_y + 2 + line * _NOTE_LINE), note, 10, MUTED, "m")
        if self._credits:
            self._draw_credits(canvas)

    def _draw_key(self, canvas: Canvas) -> None:
        tracks, thickness = self._layout.tracks, self._layout.sizes.thickness
        entries = []
        if any(track.at_par for track in tracks):
            entries.append((Message("par route"), 5.0, True))
        if not all(track.at_par for track in tracks):
            entries.append((Message("over par"), 3.5, False))
        most = max((track.players for track in tracks), default=0)
        if any(track.players < most for track in tracks):
            all_at_par = all(track.at_par for track in tracks)
            thickest = Plural("thickest: {count:,} player", "thickest: {count:,} players", most)
            entries.append((thickest, thickness(most), all_at_par))
        labels = [text.render(canvas.language) for text, _, _ in entries]
        size = size_to_fit("".join(labels), 10, WIDTH - (_SWATCH + 5 + 12) * len(labels))
        widths = [_SWATCH + 5 + text_width(label, size) for label in labels]
        x = (WIDTH - sum(widths) - 12 * (len(widths) - 1)) / 2
        for (text, thick, at_par), width in zip(entries, widths, strict=True):
            stroke(canvas, [(x, self._key_y), (x + _SWATCH, self._key_y)], thick, at_par)
            canvas.text((x + _SWATCH + 5, self._key_y), text, size, MUTED)
            x += width + 12

    def _draw_credits(self, canvas: Canvas) -> None:
        left, right, y = MARGIN + 4, WIDTH - MARGIN - 4, self._panel_top + 13
        canvas.box((8, self._panel_top, WIDTH - 8, self.bottom - 8), 8, PANEL)
        canvas.text((left, y), Message("FOUND A PAR ROUTE NOBODY ELSE DID"), 10, MINT)
        if self._uncredited:
            more = Plural("+{count:,} more", "+{count:,} more", self._uncredited)
            canvas.text((right, y), more, 10, MUTED, "r")
        for each in self._credits:
            y += _LINE
            if number := self.badges.get(each.via):
                badge(canvas, (left + 6, y), number)
            else:
                canvas.polygon(star((left + 6, y + 0.5), 7), MINT)
            words = Message("via {words}", words=tuple(map(self._map.shown, each.via)))
            via = shortened(words.render(canvas.language), 11, 170) if each.via else ""
            canvas.text((right, y), via, 11, GOLD, "r")
            room = right - left - 26 - text_width(via, 11)
            name = drawn_name(each.name, canvas.language)
            canvas.text((left + 18, y), shortened(name, 12, room), 12, WHITE)


def drawn_name(who: PublicName, language: Language) -> str:
    """The name less what the font lacks, unless too little is left to know anyone by."""
    name = render(unescaped_name(who), language)
    kept = letterable(name)
    letters = sum(map(str.isalnum, kept))
    return (
        kept if kept and 2 * letters >= sum(map(str.isalnum, name)) else NAMELESS.render(language)
    )


def _notes(route_map: RouteMap, layout: Layout) -> Iterator[Phrase]:
    if not any(map(route_map.at_par, route_map.routes)):
        yield Plural(
            "Nobody reached par. The best took {count:,} move.",
            "Nobody reached par. The best took {count:,} moves.",
            min(route.moves for route in route_map.routes),
        )
    drawn = set(layout.routes)
    if left_out := [route for route in route_map.routes if route not in drawn]:
        routes = route_count(len(left_out))
        if at_par := sum(map(route_map.at_par, left_out)):
            routes = Message("{routes} ({at_par:,} at par)", routes=routes, at_par=at_par)
        yield Plural(
            "Not drawn: {routes}, by {count:,} player",
            "Not drawn: {routes}, by {count:,} players",
            sum(route.players for route in left_out),
            routes=routes,
        )


def stroke(canvas: Canvas, points: Sequence[Point], thickness: float, at_par: bool) -> None:
    """An edge on a par route is a ladder, so that it differs in more than colour."""
    width = thickness + _RAIL if at_par else thickness - 0.5
    # A dark outline shows which edge is on top where two cross.
    canvas.polygon(_ribbon(points, width + 2 * _CASING), NIGHT)
    canvas.polygon(_ribbon(points, width), GOLD if at_par else BLUE)
    if at_par:
        hole = max(1.8, width * 0.42)
        for (x, y), (dx, dy) in _marks(points, 4.5):
            canvas.polygon(_ribbon([(x - dx, y - dy), (x + dx, y + dy)], hole), NIGHT)


def arrow(canvas: Canvas, points: Sequence[Point], share: float) -> None:
    """An arrowhead that points the way the line runs, this share of the way along it."""
    length = sum(math.dist(*step) for step in pairwise(points))
    (x, y), (dx, dy) = next(_marks(points, 2 * length * share))
    # Two at full size would hide a short link.
    scale = min(1, length * (1 - share) / 11)
    for size, colour in ((8 * scale, NIGHT), (5.5 * scale, WHITE)):
        ahead, aside = (dx * size, dy * size), (-dy * size * 0.6, dx * size * 0.6)
        back = (x - ahead[0] * 0.7, y - ahead[1] * 0.7)
        corners = [
            (x + ahead[0], y + ahead[1]),
            (back[0] + aside[0], back[1] + aside[1]),
            (back[0] - aside[0], back[1] - aside[1]),
        ]
        canvas.polygon(corners, colour)


def _heading(start: Point, end: Point) -> Point:
    length = math.dist(start, end) or 1
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length


def _ribbon(points: Sequence[Point], width: float) -> list[Point]:
    left, right = [], []
    for index, (x, y) in enumerate(points):
        dx, dy = _heading(points[max(0, index - 1)], points[min(len(points) - 1, index + 1)])
        left.append((x - dy * width / 2, y + dx * width / 2))
        right.append((x + dy * width / 2, y - dx * width / 2))
    return left + right[::-1]


def _marks(points: Sequence[Point], spacing: float) -> Iterator[tuple[Point, Point]]:
    """Evenly spaced places along a line, the first half a space in, each with its heading."""
    ahead = spacing / 2
    for start, end in pairwise(points):
        length, (dx, dy) = math.dist(start, end), _heading(start, end)
        while ahead < length:
            yield (start[0] + dx * ahead, start[1] + dy * ahead), (dx, dy)
            ahead += spacing
        ahead -= length


def badge(canvas: Canvas, centre: Point, number: int) -> None:
    canvas.disc(centre, 7.5, NIGHT)
    canvas.disc(centre, 6.25, MINT)
    canvas.text(centre, str(number), 10, NIGHT, "m")
