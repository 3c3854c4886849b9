"""The solvers' room's button and name, and what a member is asked at its door."""

from bot.core.play.position import Position
from bot.features.rooms.rooms import Room
from bot.features.rooms.settings import SOLVERS_ROOM
from bot.i18n import Message, joined
from cogs.framework.screens.screen import PRIMARY, Button, Screen, button


def board_buttons(position: Position) -> list[Button]:
    puzzle, is_done = position.context.puzzle, position.result and not position.can_improve
    if SOLVERS_ROOM in position.switched_on and puzzle.mode.scheduled and is_done:
        return [button(Message("Solvers' room"), "room", puzzle.id)]
    return []


def confirm_joining(puzzle_id: int, *, hidden: bool, sweeping: bool) -> Screen:
    named = Message(
        "You are hidden here, but Discord will show your name to everyone in the solvers' room, "
        "in a line that can't be deleted."
    )
    spoilt = Message("The solvers' room has spoilers, so joining ends your sweep.")
    question = joined(" ", (named if hidden else None, spoilt if sweeping else None))
    join = button(Message("Join anyway"), "room", puzzle_id, "sure", style=PRIMARY)
    return Screen(text=question, rows=[[join]])


def room_name(room: Room) -> Message:
    if room.replacements:
        # Translators: a thread's name. At most 100 characters.
        return Message(
            "Doublets #{number} solvers' room {edition} (spoilers)",
            number=room.number,
            edition=room.replacements + 1,
        )
    # Translators: a thread's name. At most 100 characters.
    return Message("Doublets #{number} solvers' room (spoilers)", number=room.number)
