"""Letters as tiles, and what stands for them on a screen that is drawn in text."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from enum import StrEnum, auto
from typing import TypeVar

from bot.i18n import Language, Phrase, Text, render

Drawn = TypeVar("Drawn")


class Style(StrEnum):
    PLAIN = auto()
    MATCH = auto()
    """Stands out: a letter of the goal, or of the word in hand on a lock."""
    DIM = auto()


Tile = tuple[str, Style]
Emojis = Mapping[Tile, str]
"""Each uploaded tile's markdown."""

SLOT = "•"
"""A letter that is yet to come, or withheld. Its tile is an empty frame in every style."""

_emojis: ContextVar[Emojis] = ContextVar("emojis")


class TileSet:
    """The tiles that the bot has, and who does without them."""

    def __init__(self) -> None:
        self.uploaded: dict[Tile, str] = {}
        self.plain_text: set[int] = set()
        """The people who have chosen it."""
        self.on_use: Callable[[], None] | None = None

    @property
    def emojis(self) -> Emojis:
        """For a message that everyone sees."""
        if self.on_use:
            self.on_use()
        return self.uploaded

    def for_reader(self, user_id: int) -> Emojis:
        return {} if user_id in self.plain_text else self.emojis


class _MissingTileError(Exception):
    pass


class _Tiles(Phrase):
    def __init__(self, letters: str, styles: list[Style]) -> None:
        self._letters, self._styles = letters, styles

    def render(self, language: Language) -> str:
        if not (emojis := _emojis.get(None)):
            return self._letters
        try:
            return "".join(
                emojis[letter, Style.PLAIN if letter == SLOT else style]
                for letter, style in zip(self._letters, self._styles, strict=True)
            )
        except KeyError:
            raise _MissingTileError from None


class _Either(Phrase):
    def __init__(self, in_tiles: Text, in_text: Text) -> None:
        self._in_tiles, self._in_text = in_tiles, in_text

    def render(self, language: Language) -> str:
        return render(self._in_tiles if _emojis.get(None) else self._in_text, language)


def tiles(capitals: str, style: Style | list[Style] = Style.PLAIN) -> Phrase:
    """In one style, or one for each letter. In text, it is just the letters."""
    return _Tiles(capitals, style if isinstance(style, list) else [style] * len(capitals))


def rung(capitals: str, goal: str) -> Phrase:
    """A word whose letters stand out where they match the goal's."""
    pairs = zip(capitals, goal, strict=True)
    return tiles(capitals, [Style.MATCH if own == aim else Style.PLAIN for own, aim in pairs])


def tiled(in_tiles: Text, *, text: Text) -> Phrase:
    """For whatever is laid out or worded differently when the screen is drawn in text."""
    return _Either(in_tiles, text)


def drawn_with(emojis: Emojis, draw: Callable[[], Drawn]) -> Drawn | None:
    """Whatever `draw` renders is in tiles. None if it needs one that is missing."""
    token = _emojis.set(emojis)
    try:
        return draw()
    except _MissingTileError:
        return None
    finally:
        _emojis.reset(token)
