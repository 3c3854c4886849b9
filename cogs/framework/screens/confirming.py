"""Asking before something that can't be undone."""

from bot.i18n import Message, Text
from cogs.framework.screens.screen import DANGER, RED, Button, Screen, card


def confirmation(question: Text, *lost: Text | None, yes: Button, no: Button) -> Screen:
    """The question and the label of `yes` both name the thing."""
    shown = card(question, *lost, colour=RED, footer=Message("This can't be undone."))
    return Screen(shown, [[yes._replace(style=DANGER), no]])
