"""The map in plain words, for screen readers and for scripts that can't be drawn."""

import unicodedata

from bot.puzzles.wording import counted
from cogs.ui.pictures.route_map.credits import sole_finds
from cogs.ui.pictures.route_map.graph import fold_middle
from cogs.ui.pictures.route_map.model import RouteMap, TakenRoute
from cogs.ui.text import against_par

NAMELESS = "A member"

_LONGEST_ALT_TEXT = 1000
_LONGEST_TITLE = 100
_LONGEST_NAME = 32
_MOST_STOPS = 13
_MOST_ROUTES = 3
_MOST_NAMES = 4


def summary(route_map: RouteMap) -> str:
    players = sum(route.players for route in route_map.routes)
    return f"{counted(players, 'player')} · {counted(len(route_map.routes), 'route')}"


def as_text(route_map: RouteMap) -> list[str]:
    """Names are left as their owners typed them, so escape the lines for Discord."""
    listed = _listed(route_map)
    return [
        *(_route_line(route_map, route, " → ") for route in listed),
        *_the_rest(route_map, listed),
        *_credit_line(route_map),
    ]


def alt_text(route_map: RouteMap) -> str:
    title = _one_line(route_map.title)[:_LONGEST_TITLE]
    if not route_map.routes:
        return f"Route map, {title}. Nobody finished."
    words = route_map.routes[0].words
    at_par = sum(route.players for route in route_map.routes if route_map.at_par(route))
    opening = [
        f"Route map, {title}",
        f"From {route_map.shown(words[0])} to {route_map.shown(words[-1])}, par {route_map.par}",
        summary(route_map).replace(" · ", " took "),
        f"{counted(at_par, 'player') if at_par else 'Nobody'} reached par",
    ]
    listed = _listed(route_map)
    while True:
        routes = [_route_line(route_map, route, ", ") for route in listed]
        sentences = opening + routes + _the_rest(route_map, listed) + _credit_line(route_map)
        text = ". ".join(sentences) + "."
        if len(text) <= _LONGEST_ALT_TEXT or not listed:
            return text[:_LONGEST_ALT_TEXT]
        listed.pop()


def _listed(route_map: RouteMap) -> list[TakenRoute]:
    """The busiest routes, with a par route among them if anyone found one."""
    busiest = route_map.busiest()
    listed = busiest[:_MOST_ROUTES]
    best = next(filter(route_map.at_par, busiest), None)
    return listed if best is None or best in listed else [*listed[:-1], best]


def _route_line(route_map: RouteMap, route: TakenRoute, between: str) -> str:
    stops = [
        route_map.shown(stop[0]) if len(stop) == 1 else f"({len(stop)} more words)"
        for stop in fold_middle(route.words, _MOST_STOPS)
    ]
    result = against_par(route.moves, route_map.par)
    return f"{counted(route.players, 'player')}, {result}: {between.join(stops)}"


def _the_rest(route_map: RouteMap, listed: list[TakenRoute]) -> list[str]:
    rest = [route for route in route_map.routes if route not in listed]
    players = sum(route.players for route in rest)
    return [f"{counted(players, 'player')} took {counted(len(rest), 'other route')}"] * bool(rest)


def _credit_line(route_map: RouteMap) -> list[str]:
    finds = sole_finds(route_map, route_map.routes)
    if not finds:
        return []
    names = [
        _one_line(route.sole_finder or "")[:_LONGEST_NAME] or NAMELESS
        for route in finds[:_MOST_NAMES]
    ]
    more = f" and {len(finds) - len(names):,} more" if len(finds) > len(names) else ""
    return [f"Alone on a par route: {', '.join(names)}{more}"]


def _one_line(text: str) -> str:
    """Without line breaks, or the controls that would reorder the text around it."""
    overrides = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
    return "".join(
        character
        for character in " ".join(text.split())
        if unicodedata.category(character) != "Cc"
        and unicodedata.bidirectional(character) not in overrides
    )
