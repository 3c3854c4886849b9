"""Where this feature joins the bot."""

from cogs.framework import permissions
from cogs.play import boards
from cogs.rooms import diagnosis, screens
from cogs.rooms.commands import SolversRoom
from cogs.setup.diagnosis import channel_problem

COGS = (SolversRoom,)


def connect() -> None:
    boards.extra_buttons.add(screens.board_buttons)
    channel_problem.add(diagnosis.problem)
    permissions.also_needed.add(lambda: diagnosis.FOR_THE_ROOM | diagnosis.TO_STOP_INVITES)
