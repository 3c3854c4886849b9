"""The panel's home: what is waiting, and then each part's state and way in."""

from collections.abc import Sequence
from itertools import groupby

from bot.i18n import Message, Plural, joined, layout
from cogs.framework.screens.screen import BLUE, GOLD, RED, Screen, Section, button, card
from cogs.framework.screens.text import clipped
from cogs.panel.parts import Part

# With the parts, these keep within a message's 40 components and 4,000 characters.
_MOST_NOTICES, _LONGEST_NOTICE, _LONGEST_STATE = 5, 400, 300


def home(parts: Sequence[Part]) -> Screen:
    parts = sorted(parts, key=lambda part: (part.position, part.action))
    ways_in = [_way_in(list(same)) for _, same in groupby(parts, lambda part: part.action)]
    urgent_first = sorted(parts, key=lambda part: not part.urgent)
    waiting = [each for part in urgent_first for each in part.waiting]
    notices = [
        each._replace(text=clipped(each.text, _LONGEST_NOTICE)) for each in waiting[:_MOST_NOTICES]
    ]
    more = len(waiting) - len(notices)
    shown = card(
        Message("Moderators' panel"),
        None if waiting else Message("Nothing is waiting for you."),
        colour=RED if any(part.urgent for part in parts) else GOLD if waiting else BLUE,
    )
    if more:
        shown.footer = Plural(
            "{count} more notice is inside.", "{count} more notices are inside.", more
        )
    return Screen(shown, sections=[*notices, *ways_in], v2=True)


def _way_in(same: list[Part]) -> Section:
    heading = layout("**{title}**", title=same[0].title)
    text = joined("\n", (heading, *(part.state for part in same)))
    opener = button(Message("Open"), same[0].action)
    return Section(clipped(text, _LONGEST_STATE), opener, ruled=True)
