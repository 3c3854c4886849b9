"""Which matches a server allows."""

from bot.core.servers.setting import Section, Switch
from bot.i18n import Message

RACES_ON = Switch(
    "races",
    True,
    label=Message("Races"),
    description="Whether members can call races",
    place=(Section.MODES, 1),
)
COOP_ON = Switch(
    "coop",
    True,
    label=Message("Co-op"),
    description="Whether members can start co-op ladders",
    place=(Section.MODES, 2),
)
CHALLENGES_ON = Switch(
    "challenges",
    True,
    label=Message("Challenges"),
    description="Whether members can set their own ladders",
    place=(Section.MODES, 3),
)
