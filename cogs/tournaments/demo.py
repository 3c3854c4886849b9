"""The tournament that the demo opens in the middle of."""

from collections.abc import Sequence
from datetime import date, timedelta

from bot.i18n import Language, Message

# Translators: in the demo, from Alice in Wonderland. At most 60 characters.
_NAME = Message("The Caucus Race")
_BEGINS_AFTER, _ENDS_AFTER = timedelta(3), timedelta(9)


def command(
    today: date, teams: Sequence[object], language: Language
) -> tuple[str, dict[str, object]]:
    # Not shown: the demo's sample input.
    return "tournament create", {
        "name": _NAME.render(language),
        "first": (today + _BEGINS_AFTER).isoformat(),
        "last": (today + _ENDS_AFTER).isoformat(),
        **{f"team_{place}": role for place, role in enumerate(teams, 1)},
    }
