"""The daily DM, and what /remind says about it."""

from bot.features.reminders.daily_dms import Offer
from bot.i18n import Message, Phrase, joined
from cogs.framework.screens.screen import Button, Screen, button
from cogs.framework.screens.text import when
from cogs.posting import posts

STOP = Message("Stop daily DMs")
OFF = Message("🔕 Your daily DM is off. `/remind` in a DM with me turns it on.")
QUARANTINED = Message(
    "Discord has stopped me from sending DMs, so there is no daily DM until whoever runs me "
    "has appealed. You can still play with my commands."
)
_WAS_CLOSED = Message("I had stopped your daily DM, because your DMs were closed to me.")


def stop_button(number: int = 0) -> Button:
    return button(STOP, "stopdm", number)


def marks_a_reminder(custom_id: str) -> bool:
    """Only the daily DM's own button has a day's number."""
    return custom_id.startswith("stopdm:") and custom_id != stop_button().custom_id


def reminder(offer: Offer) -> Screen:
    screen = posts.days_puzzles(offer.day, offer.puzzles)
    screen.rows.append([stop_button(offer.day.number)])
    return screen


def trial() -> Screen:
    return Screen(text=Message("👋 You asked for a daily DM. This is where it will arrive."))


def turned_on(first_at: float, *, was_closed: bool) -> Screen:
    on = Message(
        "🔔 Your daily DM is on. The first comes with the next puzzles, {relative}. "
        "I skip a day if you have already played. `/remind` again turns it off.",
        relative=when(first_at),
    )
    return Screen(text=_explained(on, was_closed), rows=[[stop_button()]])


def unreachable(*, was_closed: bool) -> Screen:
    off = Message(
        "🔕 Discord won't let me DM you, so your daily DM is off. Unblock me, or allow DMs "
        "in the privacy settings of a server that we share. Then use `/remind` again."
    )
    return Screen(text=_explained(off, was_closed))


def _explained(text: Phrase, was_closed: bool) -> Phrase:
    return joined("\n", (_WAS_CLOSED if was_closed else None, text))
