"""The routes that members took, and the same in plain words."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.core.results.names import PublicName
from bot.i18n import Language, Message, Phrase, Plural, Text, joined, layout, render
from cogs.framework.screens.text import against_par, player_count, unescaped_name

# One word, or a stretch of words folded away to save room.
Stop = tuple[str, ...]

# Translators: for someone whose name can't be drawn.
NAMELESS = Message("A member")

_LONGEST_ALT_TEXT = 1000
_LONGEST_TITLE = 100
_LONGEST_NAME = 32
_MOST_STOPS = 13
_MOST_ROUTES = 3
_MOST_NAMES = 4


@dataclass(frozen=True)
class TakenRoute:
    """A distinct finished route, in display capitals."""

    words: tuple[str, ...]
    players: int
    # Set only on a par route that exactly one player took.
    sole_finder: PublicName | None = None

    @property
    def moves(self) -> int:
        return len(self.words) - 1


@dataclass(frozen=True)
class RouteMap:
    title: Text
    par: int
    routes: tuple[TakenRoute, ...]
    # These words keep their place in a route but are only ever shown as dots.
    masked: frozenset[str]

    def shown(self, word: str) -> str:
        return "•" * len(word) if word in self.masked else word

    def at_par(self, route: TakenRoute) -> bool:
        return route.moves <= self.par

    def busiest(self) -> list[TakenRoute]:
        return sorted(self.routes, key=lambda route: (-route.players, route.moves))


def unfolded(words: Sequence[str]) -> list[Stop]:
    return [(word,) for word in words]


def fold_middle(words: Sequence[str], longest: int) -> list[Stop]:
    if len(words) <= longest:
        return unfolded(words)
    head, tail = longest // 2, len(words) - (longest - 1) // 2
    return [*unfolded(words[:head]), tuple(words[head:tail]), *unfolded(words[tail:])]


@dataclass(frozen=True)
class Credit:
    name: PublicName
    # The fewest words, roughly, that tell this route from the other par routes.
    via: tuple[str, ...]


def sole_finds(route_map: RouteMap, routes: Sequence[TakenRoute]) -> list[TakenRoute]:
    return [route for route in routes if route_map.at_par(route) and route.sole_finder is not None]


def credit(route_map: RouteMap, route: TakenRoute) -> Credit:
    rivals = [
        other.words for other in route_map.routes if route_map.at_par(other) and other != route
    ]
    unused = list(route.words[1:-1])
    via = set()
    while rivals and unused:
        rarest = min(unused, key=lambda word: sum(word in rival for rival in rivals))
        unused.remove(rarest)
        via.add(rarest)
        rivals = [rival for rival in rivals if rarest in rival]
    return Credit(route.sole_finder or "", tuple(word for word in route.words if word in via))


def route_count(count: int) -> Phrase:
    return Plural("{count:,} route", "{count:,} routes", count)


def summary(route_map: RouteMap) -> Phrase:
    players = sum(route.players for route in route_map.routes)
    return joined(" · ", (player_count(players), route_count(len(route_map.routes))))


def as_text(route_map: RouteMap, language: Language) -> list[str]:
    """Names are left as their owners typed them, so escape the lines for Discord."""
    lines = _lines(route_map, _listed(route_map), " → ", language)
    return [line.render(language) for line in lines]


def alt_text(route_map: RouteMap, language: Language) -> str:
    opening, listed = _opening(route_map, language), _listed(route_map)
    while True:
        lines = (layout("{line}.", line=line) for line in _lines(route_map, listed, ", ", language))
        text = joined(" ", (*opening, *lines)).render(language)
        if len(text) <= _LONGEST_ALT_TEXT or not listed:
            return text[:_LONGEST_ALT_TEXT]
        listed.pop()


def _opening(route_map: RouteMap, language: Language) -> list[Phrase]:
    title = _one_line(render(route_map.title, language))[:_LONGEST_TITLE]
    heading, routes = Message("Route map, {title}.", title=title), route_map.routes
    if not routes:
        return [heading, Message("Nobody finished.")]
    start, *_, goal = map(route_map.shown, routes[0].words)
    at_par = sum(route.players for route in routes if route_map.at_par(route))
    return [
        heading,
        Message("From {start} to {goal}, par {par}.", start=start, goal=goal, par=route_map.par),
        Plural(
            "{count:,} player took {routes}.",
            "{count:,} players took {routes}.",
            sum(route.players for route in routes),
            routes=route_count(len(routes)),
        ),
        Plural("{count:,} player reached par.", "{count:,} players reached par.", at_par)
        if at_par
        else Message("Nobody reached par."),
    ]


def _lines(
    route_map: RouteMap, listed: list[TakenRoute], between: str, language: Language
) -> Iterator[Phrase]:
    for route in listed:
        yield _route_line(route_map, route, between)
    if rest := [route for route in route_map.routes if route not in listed]:
        yield Plural(
            "{count:,} player took {routes}",
            "{count:,} players took {routes}",
            sum(route.players for route in rest),
            routes=Plural("{count:,} other route", "{count:,} other routes", len(rest)),
        )
    if finds := sole_finds(route_map, route_map.routes):
        yield _credit_line(finds, language)


def _listed(route_map: RouteMap) -> list[TakenRoute]:
    """The busiest routes, with a par route among them if anyone found one."""
    busiest = route_map.busiest()
    listed = busiest[:_MOST_ROUTES]
    best = next(filter(route_map.at_par, busiest), None)
    return listed if best is None or best in listed else [*listed[:-1], best]


def _route_line(route_map: RouteMap, route: TakenRoute, between: str) -> Phrase:
    stops = (
        route_map.shown(stop[0])
        if len(stop) == 1
        else Plural("({count} more word)", "({count} more words)", len(stop))
        for stop in fold_middle(route.words, _MOST_STOPS)
    )
    return Message(
        "{players}, {result}: {words}",
        players=player_count(route.players),
        result=against_par(route.moves, route_map.par),
        words=joined(between, stops),
    )


def _credit_line(finds: list[TakenRoute], language: Language) -> Phrase:
    called = (unescaped_name(route.sole_finder or "") for route in finds[:_MOST_NAMES])
    names = tuple(_one_line(render(each, language))[:_LONGEST_NAME] or NAMELESS for each in called)
    if more := len(finds) - len(names):
        return Plural(
            "Alone on a par route: {names} and {count:,} more",
            "Alone on a par route: {names} and {count:,} more",
            more,
            names=names,
        )
    return Message("Alone on a par route: {names}", names=names)


def _one_line(text: str) -> str:
    """Without line breaks, or the controls that would reorder the text around it."""
    overrides = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
    # Not shown: Unicode's name for control characters.
    return "".join(
        character
        for character in " ".join(text.split())
        if unicodedata.category(character) != "Cc"
        and unicodedata.bidirectional(character) not in overrides
    )
