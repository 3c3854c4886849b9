"""What each stop says, and how much room stops and links take."""

from collections import Counter
from itertools import pairwise

from bot.i18n import Language, Plural
from cogs.pictures.canvas import text_width
from cogs.pictures.route_map.graph import Link, Stop
from cogs.pictures.route_map.model import RouteMap

FOLD_SIZE = 10
TILE = 27
TILE_GAP = 3

_THINNEST, _THICKEST = 3, 13
# Until a link has this many players it stays under the full thickness: two are not a crowd.
_CROWD = 5


class Sizes:
    def __init__(self, route_map: RouteMap, language: Language) -> None:
        self._map, self._language = route_map, language
        words = route_map.routes[0].words
        self.ends = ((words[0],), (words[-1],))
        self.word_size = 13 if len(words[0]) <= 5 else 12
        self._widths: dict[Stop, float] = {}
        # Routes left out of the picture still count on the links that they share with it.
        self._players: Counter[frozenset[str]] = Counter()
        for route in route_map.routes:
            for pair in set(map(frozenset, pairwise(route.words))):
                self._players[pair] += route.players
        self._crowd = max([_CROWD, *self._players.values()])

    def label(self, stop: Stop) -> str:
        if len(stop) == 1:
            return self._map.shown(stop[0])
        return Plural("+{count} word", "+{count} words", len(stop)).render(self._language)

    def width(self, stop: Stop) -> float:
        if stop in self.ends:
            return len(stop[0]) * (TILE + TILE_GAP) - TILE_GAP
        if stop not in self._widths:
            size = self.word_size if len(stop) == 1 else FOLD_SIZE
            self._widths[stop] = text_width(self.label(stop), size) + 14
        return self._widths[stop]

    def height(self, stop: Stop) -> float:
        return TILE if stop in self.ends else self.word_size + 8

    def players(self, link: Link) -> int:
        upper, lower = link
        downwards, upwards = frozenset((upper[-1], lower[0])), frozenset((lower[-1], upper[0]))
        return self._players[downwards] or self._players[upwards]

    def thickness(self, players: int) -> float:
        share = max(0, players - 1) / (self._crowd - 1)
        return _THINNEST + (_THICKEST - _THINNEST) * float(share**0.7)
