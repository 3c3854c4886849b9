"""Annotations for the slash options that choose a game or a language."""

from typing import TYPE_CHECKING, Literal

from bot.i18n.catalogues import codes
from bot.puzzles.games import GAMES
from bot.words.bundled import LANGUAGES

# discord.py reads the choices from a Literal, which a type checker needs written out.
if TYPE_CHECKING:
    GameChoice = str
    GameOrBoth = str
    LanguageChoice = str
else:
    GameChoice = Literal[*GAMES]
    GameOrBoth = Literal["both", *GAMES]
    LanguageChoice = Literal[*dict.fromkeys([*LANGUAGES, *codes()])]
