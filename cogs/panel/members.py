"""The panel's Members screen, which features fill."""

from collections.abc import Awaitable, Sequence
from typing import NamedTuple

from bot.hooks import Hook
from bot.i18n import Message, Text
from cogs.framework.commands.base import BaseCog, action, moderators
from cogs.framework.replies.interaction_reply import InteractionReply
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import Button, Screen, Section, back, card
from cogs.panel import parts

_TITLE = Message("Members")
BACK = back("members")


class Offer(NamedTuple):
    """What one feature has for the screen."""

    position: int
    sections: Sequence[Section]
    rows: Sequence[list[Button]] = ()


offers = Hook[[Reply], Awaitable[Offer]]()


def part(state: Text) -> parts.Part:
    return parts.Part(_TITLE, "members", position=4, state=state)


class Members(BaseCog):
    @action("members")
    @moderators
    async def show(self, reply: InteractionReply) -> None:
        found = sorted([await each for each in offers(reply)], key=lambda each: each.position)
        sections = [section for each in found for section in each.sections]
        rows = [row for each in found for row in each.rows]
        await reply.go_to(Screen(card(_TITLE), [*rows, [back()]], sections=sections))
