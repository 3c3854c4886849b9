"""Asking for reminders, or for an end to them, in one's own words."""

import re

from bot.features.reminders import daily_dms
from bot.i18n import Text
from cogs.chat import typed_commands
from cogs.chat.courtesies import phrasings
from cogs.chat.typed_buttons import TypedButton, ways_to_say
from cogs.framework.replies.reply import Reply
from cogs.reminders import screens

# Not shown: input to match.
_STOP = TypedButton((screens.STOP,), "stop, stop it, stop dms, stopp, arrête, parar")
# Not shown: input to match.
_REMINDERS = r"(?:remind\w*|dms?|dming|messag\w+|notifications?|ping(?:s|ing))"
# Not shown: the keys are commands, as typed.
_ALIASES = {
    "remind on": re.compile("remind (?:me|yes)"),
    "remind off": re.compile(
        rf"unsubscribe|{_REMINDERS} (?:off|stop|no)|(?:stop|turn off|disable|cancel|no more)"
        rf"(?: (?:sending|me|the|these|my|all|daily))* {_REMINDERS}"
    ),
}


def command_for(phrase: str) -> str | None:
    return next((command for command, ways in _ALIASES.items() if ways.fullmatch(phrase)), None)


async def stop_if_asked(reply: Reply, text: str) -> Text | None:
    command, rest = typed_commands.find(reply.bot.tree, text)
    is_off = command and command.name == "remind" and "off" in phrasings(rest)
    if not is_off and ways_to_say(_STOP).isdisjoint(phrasings(text)):
        return None
    await daily_dms.turn_off(reply.bot.runtime, reply.user.id)
    return screens.OFF
