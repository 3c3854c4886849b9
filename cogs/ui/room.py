"""What the solvers' room is called."""

from bot.i18n import Message
from bot.services.play.room import Room


def room_name(room: Room) -> Message:
    if room.replacements:
        # Translators: a thread's name. At most 100 characters.
        return Message(
            "Doublets #{number} solvers' room {edition} (spoilers)",
            number=room.day.number,
            edition=room.replacements + 1,
        )
    # Translators: a thread's name. At most 100 characters.
    return Message("Doublets #{number} solvers' room (spoilers)", number=room.day.number)
