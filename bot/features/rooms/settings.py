"""Whether a server has solvers' rooms."""

from bot.core.servers.setting import Section, Switch
from bot.i18n import Message

SOLVERS_ROOM = Switch(
    "solvers_room",
    False,
    label=Message("Solvers' room"),
    description="Whether each daily gets a private thread for those who are done",
    place=(Section.CHANNEL, 3),
)
