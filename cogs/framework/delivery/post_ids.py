"""The id that each post carries in a button, by which it is found again whatever its words."""

import discord

from bot.core.outbox.deliveries import Delivery
from cogs.framework.screens.screen import Screen, post_id_in


def on(message: discord.Message) -> str | None:
    buttons = buttons_on(message)
    return post_id_in(buttons[-1].custom_id or "") if buttons else None


def buttons_on(message: discord.Message) -> list[discord.Button]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [each for row in rows for each in row.children if isinstance(each, discord.Button)]


def is_post_of(delivery: Delivery, screen: Screen, message: discord.Message) -> bool:
    """A message with no id counts only if its buttons could belong to no other post."""
    if found := on(message):
        return found == delivery.post_id
    theirs = [(each.custom_id, each.style) for each in buttons_on(message)]
    # A button with no arguments says nothing of which post it is on.
    ours = [(b.custom_id, b.style) for row in screen.rows for b in row if ":" in b.custom_id]
    if not message.embeds or not theirs:
        return False
    subject = delivery.subject
    return (subject.unique_buttons and theirs == ours) or subject.owns_button(theirs[0][0] or "")
