"""The routes that members took, as a picture and in words."""

from cogs.pictures.route_map.picture import can_draw, draw
from cogs.pictures.route_map.routes import RouteMap, TakenRoute, alt_text, as_text

__all__ = ["RouteMap", "TakenRoute", "alt_text", "as_text", "can_draw", "draw"]
