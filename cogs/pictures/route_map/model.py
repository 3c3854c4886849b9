"""What a route map is drawn from."""

from dataclasses import dataclass

from bot.core.results.names import PublicName
from bot.i18n import Text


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
