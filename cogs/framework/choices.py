"""Annotations for the slash options that choose a game."""

from typing import TYPE_CHECKING, Literal

from bot.puzzles.games import GAMES

# discord.py reads the choices from a Literal, which a type checker needs written out.
if TYPE_CHECKING:
    GameChoice = str
    GameOrBoth = str
else:
    GameChoice = Literal[*GAMES]
    GameOrBoth = Literal["both", *GAMES]
