"""Who may be in a solvers' room: those who were done with the day, and pressed its button."""

import re
from collections import Counter
from typing import NamedTuple

BUTTON = "Solvers' room"
ENDING_A_SWEEP = "Join anyway"
_NAME = re.compile(r"Doublets #(\d+) solvers' room")
_JOINED = re.compile(r"You're in the solvers' room: <#(\d+)>")


class Press(NamedTuple):
    server: object
    user_id: int
    number: int
    interaction: object

    @property
    def room_id(self):
        """The room that they were told they are in."""
        found = self.interaction.result and _JOINED.search(self.interaction.result.text)
        return int(found[1]) if found else None


def errors(record, server):
    rooms = [each for each in server.guild.channels.values() if each.guests]
    numbers = {room: int(_NAME.match(room.name)[1]) for room in rooms}
    presses = [press for press in record.room_presses if press.server is server]
    asked = {(press.user_id, press.number) for press in presses}
    for room, number in numbers.items():
        for user_id in room.guests:
            if (user_id, number) not in asked or not _is_done(record, server, user_id, number):
                yield f"{server.name}: {user_id} is in room #{number}"
    for number, count in Counter(numbers.values()).items():
        # A room is private, so nothing shows a restored database the one that it has lost.
        if count > 1 + ((server, number) in record.rolled_back):
            yield f"{server.name}: the solvers of #{number} are in {count} rooms"
    inside = {(room.id, user_id, numbers[room]) for room in rooms for user_id in room.guests}
    for press in presses:
        if press.room_id and (press.room_id, press.user_id, press.number) not in inside:
            yield f"{server.name}: {press.user_id} was told they are in room #{press.number}"


def _is_done(record, server, user_id, number):
    """Every answer is at par, so one for each game leaves nothing to improve."""
    theirs = (each for each in record.answers if (each.user_id, each.number) == (user_id, number))
    return len({each.game for each in theirs if record.counts_in(each, server)}) == 2
