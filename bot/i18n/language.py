"""A language: its translations of the catalogue, and its way with numbers and dates."""

import re
from datetime import date
from functools import cached_property
from gettext import NullTranslations

# CLDR's patterns can't say that these languages write the first of a month as an ordinal.
_FIRST_OF_MONTH = {"fr": "1er", "pt": "1º"}


class Language:
    """Babel is imported on first use, because the command line must start fast without it."""

    def __init__(self, code: str, translations: NullTranslations) -> None:
        self.code = code
        self.has_python_numbers = code == "en"
        self.singular = translations.gettext
        self.plural = translations.ngettext
        self.in_context = translations.pgettext

    def number(self, value: float, spec: str) -> str:
        """`spec` is Python's, such as `,` or `.1f`."""
        written = format(value, spec)
        if self.has_python_numbers:
            return written
        return written.translate(self._signs)

    @cached_property
    def _signs(self) -> dict[int, str]:
        from babel.numbers import format_percent, get_decimal_symbol, get_group_symbol

        percent = format_percent(0, locale=self.code).partition("0")[2] or "%"
        group, decimal = get_group_symbol(self.code), get_decimal_symbol(self.code)
        return str.maketrans({",": group, ".": decimal, "%": percent})

    def date_to_type(self, day: date) -> str:
        """With its year, as a moderator can type it back. English has no one order but ISO's."""
        return day.isoformat() if self.code == "en" else self.date(day, "long")

    def date(self, day: date, pattern: str) -> str:
        """`pattern` is CLDR's, such as `d MMMM`."""
        from babel.dates import format_date

        written = format_date(day, pattern, self.code)
        return re.sub(r"\b1(?=\s)", _FIRST_OF_MONTH.get(self.code, "1"), written)


ENGLISH = Language("en", NullTranslations())
"""The catalogue's keys are its text."""
