"""The interface that every game's view supplies. Every screen is written against it."""

from typing import NamedTuple, Protocol

from bot.i18n import Message, Text
from bot.puzzles.game import Review
from bot.services.daily.recap import Outcome
from bot.services.play.position import Position
from bot.storage.tables.puzzles import StoredPuzzle
from bot.words.spelling import Spelling
from cogs.ui.pictures.route_map import RouteMap
from cogs.ui.screen import Button


class SlashCommand(NamedTuple):
    """The command that is named after the game. Its one option takes an answer."""

    description: str
    option: str
    option_description: str


class GameView(Protocol):
    icon: str
    command: SlashCommand
    help: Message
    """The game's section of /help."""
    prompt: tuple[Message, Message]
    """The label and the example on the form that the `type` button opens."""

    def headline(self, puzzle: StoredPuzzle, spelling: Spelling) -> Text:
        """The puzzle in a few words, which anyone may see."""

    def rules(self, puzzle: StoredPuzzle, spelling: Spelling) -> Text: ...

    def picture(self, position: Position) -> Text:
        """The board as it stands, in markdown."""

    def controls(self, position: Position) -> list[list[Button]]:
        """Rows of buttons. A `move` button's last argument goes to `Game.move`."""

    def recall(self, position: Position) -> Text | None:
        """What a player needs to see on the form, which covers the board."""
        return None

    def answer(self, solution: tuple[str, ...], spelling: Spelling) -> Text: ...

    def review(self, position: Position, found: Review) -> list[Text]: ...

    def reveal(
        self, puzzle: StoredPuzzle, solution: tuple[str, ...], ways: int, spelling: Spelling
    ) -> Text:
        """The answer as the recap gives it, with how many `ways` there were to reach par."""

    def recap_picture(self, outcome: Outcome) -> RouteMap | None:
        """What the recap draws of the day's play. A game need not have one."""
        return None
