"""The map in plain words, for screen readers and for scripts that can't be drawn."""

import unicodedata
from collections.abc import Iterator

from bot.i18n import Language, Message, Phrase, Plural, joined, layout, render
from cogs.framework.screens.text import against_par, player_count, unescaped_name
from cogs.pictures.route_map.credits import sole_finds
from cogs.pictures.route_map.graph import fold_middle
from cogs.pictures.route_map.model import RouteMap, TakenRoute

# Translators: for someone whose name can't be drawn.
NAMELESS = Message("A member")

_LONGEST_ALT_TEXT = 1000
_LONGEST_TITLE = 100
_LONGEST_NAME = 32
_MOST_STOPS = 13
_MOST_ROUTES = 3
_MOST_NAMES = 4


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
