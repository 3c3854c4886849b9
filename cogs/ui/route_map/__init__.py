"""The routes that members took, as a picture and in words."""

from cogs.ui.route_map.model import Route, RouteMap

__all__ = ["Route", "RouteMap", "alt_text", "as_text", "draw"]


def draw(route_map: RouteMap) -> bytes | None:
    return None


def alt_text(route_map: RouteMap) -> str:
    return " ".join(as_text(route_map))[:1000]


def as_text(route_map: RouteMap) -> list[str]:
    return [" → ".join(map(route_map.shown, route.words)) for route in route_map.routes[:3]]
