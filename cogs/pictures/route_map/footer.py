"""Under the graph: the key, what was left out, and who alone found a par route."""

from collections.abc import Iterator

from bot.core.results.names import PublicName
from bot.i18n import Language, Message, Phrase, Plural, render
from cogs.framework.screens.text import unescaped_name
from cogs.pictures.canvas import (
    GOLD,
    MARGIN,
    MINT,
    MUTED,
    PANEL,
    WHITE,
    WIDTH,
    Canvas,
    letterable,
    shortened,
    size_to_fit,
    star,
    text_width,
)
from cogs.pictures.route_map.credits import credit, sole_finds
from cogs.pictures.route_map.layout import Layout
from cogs.pictures.route_map.model import RouteMap
from cogs.pictures.route_map.strokes import badge, stroke
from cogs.pictures.route_map.wording import NAMELESS, route_count

_MOST_CREDITS = 4
_LINE = 18
_NOTE_LINE = 15
_SWATCH = 18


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
