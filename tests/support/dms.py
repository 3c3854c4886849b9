"""Reading and refusing the DMs that the bot sends."""

from tests.support.server import HOUR

# From noon to a minute after the shared day turns.
UNTIL_TOMORROW = 20 * HOUR + 60


def reminders(person):
    return [seen for seen in person.messages() if seen.title.startswith("Doublets #")]


def numbers(person):
    return [int(seen.title.split()[1][1:]) for seen in reminders(person)]


def refuse(server, person, status, code):
    path = f"/channels/{person.channel.id}/messages"
    server.env.inject_error("POST", path, status=status, code=code)
