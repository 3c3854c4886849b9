"""Where this feature joins the bot."""

from cogs.play import boards
from cogs.rooms import screens
from cogs.rooms.commands import SolversRoom

COGS = (SolversRoom,)


def connect() -> None:
    boards.extra_buttons.add(screens.board_buttons)
