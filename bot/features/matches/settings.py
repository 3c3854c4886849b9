"""Which matches a server allows, and where."""

from bot.core.servers.setting import Channel, Section, Switch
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
GAMES_CHANNEL = Channel(
    "games_channel_id",
    label=Message("Games channel"),
    description="The only channel for races, co-ops and challenges",
    place=(Section.MODES, 4),
    # Translators: races, co-ops and challenges may be played in any channel.
    unset=Message("any channel"),
    in_community=lambda puzzle_channel: puzzle_channel,
)
