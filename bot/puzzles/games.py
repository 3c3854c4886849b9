"""The games on offer."""

from collections.abc import Mapping

from bot.i18n import Message
from bot.puzzles.game import Game
from bot.puzzles.ladder import Ladder
from bot.puzzles.shift import Shift

GAMES: Mapping[str, Game] = {game.name: game for game in (Ladder(), Shift())}


def game_commands() -> Message:
    """The commands that open today's puzzles, as alternatives."""
    *others, last = (f"/{name}" for name in GAMES)
    return Message("{items} or {last}", items=tuple(others), last=last)
