"""Where this feature joins the bot."""

from cogs.play import boards
from cogs.rooms import diagnosis, screens
from cogs.rooms.commands import SolversRoom
from cogs.setup.diagnosis import channel_problem

COGS = (SolversRoom,)


def connect() -> None:
    boards.extra_buttons.add(screens.board_buttons)
    channel_problem.add(diagnosis.problem)
