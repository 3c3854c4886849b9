"""Credit for the members who alone found a par route."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.results.names import PublicName
from cogs.pictures.route_map.model import RouteMap, TakenRoute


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
