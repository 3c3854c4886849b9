"""The games on offer."""

from collections.abc import Mapping
from typing import Literal

from bot.puzzles.game import Game
from bot.puzzles.ladder import Ladder
from bot.puzzles.shift import Shift

GameName = Literal["ladder", "shift"]
GAMES: Mapping[str, Game] = {game.name: game for game in (Ladder(), Shift())}
