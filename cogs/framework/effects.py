"""Telling moderators what a change of settings or dictionary does to their plans."""

import asyncio
from collections.abc import Awaitable
from dataclasses import replace
from itertools import chain

from bot.core.days import conditions
from bot.core.days.conditions import Change, Conditions
from bot.core.days.schedule import Schedule
from bot.core.runtime import Runtime
from bot.core.servers.members import Member
from bot.hooks import Hook
from bot.i18n import Message, Text
from cogs.framework.screens.screen import GOLD, Screen, card
from cogs.framework.screens.text import clipped

Fields = list[tuple[Text, Text]]
"""A card's headings, each with its text."""

_LONGEST_FIELD = 1000

touched = Hook[[Runtime, Change], Awaitable[Fields]]()
"""What a change does to a feature's plans. It must name no word, since moderators play too."""


async def since(
    runtime: Runtime,
    before: Conditions,
    editor: Member | None = None,
    deleted_list: str | None = None,
) -> Fields:
    """The effects of whatever has changed since `before` was read."""
    after = await conditions.of(runtime, before.guild.id)
    old, new = (Schedule.in_force(each.guild, runtime.shared_time) for each in (before, after))
    change = Change(before, after, old != new, editor, deleted_list)
    found = chain.from_iterable(await asyncio.gather(*touched(runtime, change)))
    return [(heading, clipped(text, _LONGEST_FIELD)) for heading, text in found]


def with_effects(screen: Screen, effects: Fields | None) -> Screen:
    if not effects:
        return screen
    shown = screen.card or card(Message("The calendar"), colour=GOLD)
    return replace(screen, card=replace(shown, fields=[*shown.fields, *effects]))
