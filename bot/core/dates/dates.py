"""Dates, as moderators type them."""

import re
from contextlib import suppress
from datetime import date, timedelta
from typing import Literal

from bot.errors import Refusal

# Not shown: input to match.
NEARBY = {
    "day before yesterday": -2,
    "yesterday": -1,
    "today": 0,
    "tomorrow": 1,
    "day after tomorrow": 2,
}
_STEPS = {"last": -1, "next": 1}
# Not shown: input to match.
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
# Not shown: input to match.
_MONTHS = "january february march april may june july august september october november december"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_MONTH = r"(?P<month>[a-z]+)\.?"
_YEAR = r"(?: (?P<year>\d{4}))?"
_SOON = timedelta(days=183)
_YEARS_BETWEEN_LEAP_DAYS = 8


def parse_date(
    text: str, today: date, looking: Literal["back", "ahead"], *, earliest: date | None = None
) -> date:
    """A weekday, or a date with no year, is the nearest one in that direction. Today counts.

    "Next friday" is the first Friday after today, and "last friday" the latest before it.
    In "next week friday", weeks begin on Monday.
    A weekday that comes before the `earliest` day that can be used means the one after.
    """
    # Not shown: input to match.
    typed = " ".join(text.lower().replace(",", " ").split()).removeprefix("the ")
    step = 1 if looking == "ahead" else -1
    if typed in NEARBY:
        return today + timedelta(NEARBY[typed])
    if found := re.fullmatch(r"([+-]\d{1,4}) days", typed):
        return today + timedelta(int(found[1]))
    found = re.fullmatch(r"(last|this|next) week (\w+)", typed)
    if found and (weekday := _place(found[2], _WEEKDAYS)):
        return today + timedelta(7 * _STEPS.get(found[1], 0) + weekday - today.isoweekday())
    which, weekday = _weekday(typed)
    if weekday:
        step, start = _STEPS.get(which, step), today + timedelta(_STEPS.get(which, 0))
        start = max(start, earliest) if earliest and step > 0 else start
        return start + timedelta(step * (step * (weekday - start.isoweekday()) % 7))
    first, _, rest = typed.partition(" ")
    # As posts write it: Monday 4 January. A weekday that doesn't fit the date is refused.
    weekday = _place(first, _WEEKDAYS) if any(map(str.isdigit, rest)) else None
    if weekday and (day := parse_date(rest, today, looking)).isoweekday() == weekday:
        return day
    if found := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", typed):
        with suppress(ValueError):
            return date(*map(int, found.groups()))
    found = re.fullmatch(f"{_DAY} ?{_MONTH}{_YEAR}", typed)
    found = found or re.fullmatch(f"{_MONTH} ?{_DAY}{_YEAR}", typed)
    if found and (month := _place(found["month"], _MONTHS)):
        for years_away in range(_YEARS_BETWEEN_LEAP_DAYS + 1):
            with suppress(ValueError):
                day = date(
                    int(found["year"] or today.year + step * years_away), month, int(found["day"])
                )
                if found["year"] or step * (day - today).days >= 0:
                    return day
    if re.fullmatch(r"\d\d?[-/. ]\d\d?([-/. ]\d+)?", typed):
        # Translators: give the examples in your language, whose dates are read too.
        raise Refusal(
            "I can't tell the day from the month there. "
            "Write it like 2027-01-04, 4 Jan, friday or today."
        )
    # Translators: give the examples in your language, whose dates are read too.
    raise Refusal("I can't read that date. Write it like 2027-01-04, 4 Jan, friday or today.")


def parse_span(first: str | None, last: str | None, today: date) -> tuple[date, date]:
    """Days in the past, though a span that has begun may end soon: "1 Jan" to "31 Jan"."""
    since = parse_date(first, today, "back") if first else date.min
    until = parse_date(last, today, "back") if last else date.max
    if last and since > until and (coming := parse_date(last, today, "ahead")) < today + _SOON:
        until = coming
    if since > until:
        raise Refusal("The first day, {first}, is after the last, {last}.", first=since, last=until)
    return since, until


def is_weekday(text: str) -> bool:
    return bool(_weekday(" ".join(text.lower().replace(",", " ").split()))[1])


def _weekday(typed: str) -> tuple[str, int | None]:
    which, _, name = typed.rpartition(" ")
    return which, _place(name, _WEEKDAYS) if which in ("", "this", *_STEPS) else None


def _place(word: str, names: str) -> int | None:
    """Counting from 1. Three letters of a name are enough."""
    places = (place for place, name in enumerate(names.split(), 1) if name.startswith(word))
    return next(places, None) if len(word) >= 3 else None
