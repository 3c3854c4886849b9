"""How a feature shows itself in `doublets demo`."""

from collections.abc import Mapping, Sequence
from datetime import date

from bot.hooks import Hook
from bot.i18n import Language

commands = Hook[[date, Sequence[object], Language], tuple[str, Mapping[str, object]]]()
"""A command and its options for the moderator to run, given the first day and the cast's roles."""
