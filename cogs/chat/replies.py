"""Replying to a post can stand for filling in its form."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

import discord

from bot.core.runtime import Runtime
from bot.core.servers.players import Player
from bot.i18n import Message
from cogs.framework.delivery.post_ids import buttons_on
from cogs.framework.screens.screen import without_post_id

# Translators: follows the player's name and a colon.
DOES_NOT_FIT = Message("that word doesn't fit. Try the button.")


class Form(NamedTuple):
    action: str
    """The one that takes the form's text."""
    is_meant: Callable[[Runtime, Player, int, str], Awaitable[bool]]
    """Given a puzzle's id and a reply's text: whether it is for the form, and not chatter."""


class Target(NamedTuple):
    form: Form
    puzzle_id: int


FORMS: dict[str, Form] = {}
"""By the action of the button that opens each. Its one argument is a puzzle's id."""


def target_of(message: discord.Message, me: discord.Member) -> Target | None:
    """Discord sends the post along with a reply, so its buttons tell this without a query."""
    post = message.reference.resolved if message.reference else None
    if not isinstance(post, discord.Message) or post.author.id != me.id:
        return None
    for button in buttons_on(post):
        name, _, puzzle_id = without_post_id(button.custom_id or "").partition(":")
        if name in FORMS:
            return Target(FORMS[name], int(puzzle_id))
    return None
