"""The interface that every game's view supplies. Every screen is written against it."""

from typing import NamedTuple, Protocol

from discord import ButtonStyle

from bot.core.days.puzzles import StoredPuzzle
from bot.core.play.position import Position
from bot.core.posting.recap import Outcome
from bot.i18n import Message, Text
from bot.puzzles.game import Review
from bot.words.spelling import Spelling
from bot.words.wordlist import OneLength
from cogs.framework.screens.screen import PRIMARY, Button, button
from cogs.pictures.route_map import RouteMap

FULL_ROW = 5
# With Back, their rows and the card, these make 40 components.
MOST_KEYS = 30


class SlashCommand(NamedTuple):
    """The command that is named after the game. Its one option takes an answer."""

    description: str
    option: str
    option_description: str


class Keypad(NamedTuple):
    """A second screen of a board, for choosing one move. A Back button is added to its keys."""

    lines: list[Text]
    keys: list[Button]
    """At most `MOST_KEYS`."""


class GameView(Protocol):
    icon: str
    command: SlashCommand
    help: Message
    """The game's section of /help."""
    prompt: tuple[Message, Message]
    """The label and the example on the form that the `type` button opens."""
    restart: str | None = None
    """The move that starts again, if there is one."""

    def headline(self, puzzle: StoredPuzzle, spelling: Spelling) -> Text:
        """The puzzle in a few words, which anyone may see. It may have tiles, so it is no title."""

    def rules(self, puzzle: StoredPuzzle, spelling: Spelling) -> Text: ...

    def guide(self, position: Position) -> Text:
        """The one line of help, from which a newcomer learns the game."""
        return self.rules(position.context.puzzle, position.context.lexicon.spelling)

    def picture(self, position: Position) -> Text:
        """The board as it stands, in markdown."""

    def controls(self, position: Position) -> list[Button]:
        """The board's first buttons, two at most."""
        return [type_button(position)]

    def keys(self, position: Position) -> list[list[Button]]:
        """Rows of letters or dials, which go below the other buttons."""
        return []

    def keypad(self, position: Position, which: str) -> Keypad | None:
        """What a `keypad_button` opens."""
        return None

    def recall(self, position: Position) -> Text | None:
        """What a player needs to see on the form, which covers the board."""
        return None

    def answer(self, solution: tuple[str, ...], words: OneLength) -> Text: ...

    def answer_in_tiles(self, position: Position) -> Text:
        """The position's solution, a word to a line."""
        return self.answer(position.solution, position.context.lexicon.words)

    def review(self, position: Position, found: Review) -> list[Text]: ...

    def reveal(
        self, puzzle: StoredPuzzle, solution: tuple[str, ...], ways: int, words: OneLength
    ) -> Text:
        """The answer as the recap gives it, with how many `ways` there were to reach par."""

    def recap_picture(self, outcome: Outcome) -> RouteMap | None:
        """What the recap draws of the day's play. A game need not have one."""
        return None


def type_button(position: Position) -> Button:
    style = ButtonStyle.secondary if position.status.finished else PRIMARY
    # Translators: a button that opens a form for typing words. Keep it short.
    return button(Message("Type"), "type", position.context.puzzle.id, style=style)


def move_button(
    label: Text, position: Position, move: str, *, keypad: str = "", disabled: bool = False
) -> Button:
    """Takes `move` to `Game.move`, unless the board has moved on. A refusal shows on `keypad`."""
    where = (position.context.puzzle.id, move, position.board.turns, keypad)
    return button(label, "move", *where, disabled=disabled)


def keypad_button(label: Text, position: Position, which: str) -> Button:
    where = (position.context.puzzle.id, position.board.turns, which)
    return button(label, "keypad", *where)
