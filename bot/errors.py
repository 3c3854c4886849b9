"""The exceptions that are a person's to fix, not bugs."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from bot.i18n import ENGLISH, Message, Phrase

About = Callable[[str], AbstractContextManager[object]]
"""Surrounds the checks of one named input, so that a form can say which field was refused."""


class Refusal(Exception):
    """A player's or moderator's request that can't be met. Takes what `Message` takes, or one."""

    def __init__(self, why: str | Phrase, /, **values: object) -> None:
        self.message = Message(why, **values) if isinstance(why, str) else why
        super().__init__(self.message)

    def __str__(self) -> str:
        return self.message.render(ENGLISH)


class Gone(Refusal):
    """What a button was for has since been removed or changed, so its screen is out of date."""


class OperatorError(Exception):
    """A wrong setting, file or argument. Like the log, it is in English."""
