"""Times of day, as moderators type them in any of the bot's languages."""

import re
from collections import defaultdict
from functools import cache

from bot.core.dates.date_words import tokens
from bot.errors import Refusal
from bot.i18n import catalogues
from bot.puzzles.typed import narrowed

# Not shown: input to match.
_AT = re.compile(r"^(at|um|a las?|al?|à|[àa]s|ao) ")
# Not shown: input to match.
_TIME = re.compile(
    r"(\d\d?)(?:(?:[:.]| ?h ?| uhr | heures? )?(\d\d)(?::00)?)?"
    r"(?: ?(?:h|hr?s|uhr|heures?|horas?|o['’ ]?clock)\b)?(\D*)"
)
# Not shown: names that CLDR lacks.
_OTHER_NAMES = {"midday": 12, "mittag": 12, "mittags": 12, "mediodia": 12, "medianoche": 0}
_HALVES = {"am": range(12), "pm": range(12, 24)}
# "3 at night" lies some hours outside what CLDR calls night.
_MOST_HOURS_OUTSIDE = 4


def parse_time(text: str) -> str:
    typed = _AT.sub("", " ".join(narrowed(text).lower().split()))
    if found := _TIME.fullmatch(typed):
        hour, minute = _hour(int(found[1]), "".join(tokens(found[3]))), int(found[2] or 0)
    else:
        hour, minute = _named_hours().get("".join(tokens(typed))), 0
    if hour is None or hour >= 24 or minute >= 60:
        # Translators: 18h, 18h30 and 18 Uhr are read too.
        raise Refusal("I can't read that time. Write it like 09:00, 18:30 or 6pm.")
    return f"{hour:02}:{minute:02}"


def _hour(number: int, period: str) -> int | None:
    """Of the hours that the number can mean, the one in or nearest to that part of the day."""
    if not period:
        return number
    if period in _HALVES:
        return _HALVES[period][number % 12] if 1 <= number <= 12 else None
    if not (hours := _periods().get(period)):
        return None

    def outside(hour: int) -> int:
        return min(min((hour - each) % 24, (each - hour) % 24) for each in hours)

    if not 1 <= number <= 12:
        return number if not outside(number) else None
    hour = min(number % 12, number % 12 + 12, key=outside)
    return hour if outside(hour) <= min(_MOST_HOURS_OUTSIDE, len(hours) + 1) else None


@cache
def _named_hours() -> dict[str, int]:
    return {name: min(hours) for name, hours in _periods().items() if len(hours) == 1}


@cache
def _periods() -> dict[str, set[int]]:
    """The hours that each name covers, such as "noon" or "du soir"."""
    from babel import Locale  # Slow to load, and 18:30 needs none of it.

    periods = defaultdict(set, {name: {hour} for name, hour in _OTHER_NAMES.items()})
    for locale in map(Locale.parse, catalogues.codes()):
        for period, (rule, *_) in locale.day_period_rules.get(None, {}).items():
            first = rule.get("at", rule.get("from")) // 3600
            length = (rule["before"] // 3600 - first) % 24 if "before" in rule else 1
            for width in ("wide", "abbreviated"):
                if name := locale.day_periods["format"][width].get(period):
                    periods["".join(tokens(name))] |= {(first + on) % 24 for on in range(length)}
    return dict(periods)
