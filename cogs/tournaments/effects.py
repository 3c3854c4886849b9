"""What a change of settings or dictionary does to tournaments."""

from collections.abc import Iterator

from bot.core.days.conditions import Change, Conditions
from bot.core.runtime import Runtime
from bot.features.tournaments import organising
from bot.i18n import Message, Text, joined
from cogs.framework.effects import Fields
from cogs.tournaments.screens import HEADING, PAUSED, headline


async def of_change(runtime: Runtime, change: Change) -> Fields:
    effects = list(_effects(change))
    found = await organising.unfinished(runtime, change.after.guild.id) if effects else []
    lines = (*effects, *(headline(each.tournament) for each in found))
    return [(HEADING, joined("\n", lines))] if found else []


def _effects(change: Change) -> Iterator[Text]:
    paused = change.after.guild.paused
    if paused != change.before.guild.paused:
        yield PAUSED if paused else Message("The days that are left count again.")
    if change.new_times:
        yield Message("The coming days keep their dates, and turn at the new time.")
    if _rules(change.before) != _rules(change.after):
        yield Message("The coming days' puzzles follow this change. Points already scored stay.")


def _rules(state: Conditions) -> object:
    """Single words come and go without changing the contest."""
    guild = state.guild
    if guild.follows:
        return guild.games, guild.language
    return guild.games, state.key.list_id, guild.difficulty, guild.style
