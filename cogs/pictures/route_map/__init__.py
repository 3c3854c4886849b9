"""The routes that members took, as a picture and in words."""

from cogs.pictures.route_map.model import RouteMap, TakenRoute
from cogs.pictures.route_map.picture import can_draw, draw
from cogs.pictures.route_map.wording import alt_text, as_text

__all__ = ["RouteMap", "TakenRoute", "alt_text", "as_text", "can_draw", "draw"]
