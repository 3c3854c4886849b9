"""Where this feature joins the bot."""

from cogs.corrections import delivery, records, replacing
from cogs.corrections.commands import Corrections
from cogs.panel import members
from cogs.setup import screens as setup_screens

COGS = (replacing.Replacing, Corrections)


def connect() -> None:
    delivery.connect()
    members.offers.add(records.offer)
    setup_screens.daily_buttons.add(replacing.way_in)
