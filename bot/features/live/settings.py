"""Whether a server's daily post follows the day's play."""

from bot.core.servers.setting import Section, Switch
from bot.i18n import Message

LIVE = Switch(
    "live",
    True,
    label=Message("Live post"),
    description="Whether the daily post shows how many have played, and who leads",
    place=(Section.CHANNEL, 0),
)
