"""What members and moderators are told of a server's reminders."""

from bot.core.servers.players import Player
from bot.db.connection import Connection
from bot.features.reminders import pings
from bot.i18n import Message, Phrase, Text, joined
from cogs.framework.screens.screen import Button, Screen, button, card
from cogs.framework.screens.text import name
from cogs.posting import posts

OFF = Message("🔕 Reminders are off.")
# Translators: for the server's audit log.
AUDIT_REASON = Message("Changed their daily reminder")
_SHOWS_NAME = Message("A mention shows your name, even if you're hidden.")


def remind_button() -> Button:
    return button(Message("Remind me"), "remindme")


def by_mention() -> Screen:
    return _turned_on(Message("🔔 I'll mention you in each daily post, from the next one."))


def by_role() -> Screen:
    return _turned_on(
        Message(
            "🔔 I'll ping you with each daily post, through the reminder role. "
            "If that role can't ping you, I'll mention you instead."
        )
    )


def waiting() -> Screen:
    return _turned_on(
        Message(
            "⏳ I can't remind you yet: a post mentions only the first {most} people who ask. "
            "You're on the list, and I'll start when a place comes free or a moderator "
            "adds a reminder role.",
            most=pings.MOST_MENTIONED,
        )
    )


def _turned_on(text: Phrase) -> Screen:
    stop = button(Message("Stop reminders"), "stopreminders")
    return Screen(text=joined("\n", (text, _SHOWS_NAME)), rows=[[stop]])


def still_named(db: Connection, player: Player) -> Text | None:
    if not pings.is_listed(db, player.series_id, player.user_id):
        return None
    return Message(
        "Your reminder is still on, and a mention in the daily post shows your name. "
        "`/remind off` stops it."
    )


def too_many() -> Phrase:
    return Message(
        "More than {most} people want a daily reminder, and a post can't mention them all. "
        "I can make a reminder role and give it to each of them.",
        most=pings.MOST_MENTIONED,
    )


def role_offer(guild_id: int, server: str) -> Screen:
    return Screen(
        card(
            Message("Reminders need a role"),
            Message(
                "For the moderators of {server}: {cause}", server=name(server), cause=too_many()
            ),
            "",
            Message("In the server, `/help` opens the panel, whose Daily post can make one."),
        ),
        [[posts.status_button(guild_id)]],
    )
