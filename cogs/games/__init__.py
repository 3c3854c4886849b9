"""How each game looks. A game called NAME has its `VIEW` in NAME_view.py."""

from collections.abc import Mapping
from importlib import import_module

from bot.puzzles.games import GAMES
from cogs.games.view import GameView

VIEWS: Mapping[str, GameView] = {
    name: import_module(f"{__name__}.{name}_view").VIEW for name in GAMES
}
