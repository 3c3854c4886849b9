"""Putting a date that was typed in words, in any language, into the English that `dates` reads.

Babel is imported where it is needed: it is slow to load, and plain English needs none of it.
"""

import re
import unicodedata
from datetime import date, timedelta
from functools import cache

from bot.core.dates.dates import NEARBY, parse_date
from bot.errors import Refusal
from bot.i18n import ENGLISH, Language, Message, catalogues

# Translators: never shown. The small words to skip in a typed date, with spaces between: those of
# "on the 4th of May", and the endings of its number.
_SKIPPED = Message("on the of st nd rd th")
_NUMBERS = re.compile(
    r"(?P<weekday>\D*)(?P<first>\d\d?)[-/. ](?P<second>\d\d?)(?:[-/. ](?P<year>\d{4}|\d\d)|\.)?"
)
_SHORTEST_NAME = 3
_WHICH = {-1: "last", 0: "this", 1: "next"}
# Not shown: everyday words that CLDR lacks, by what is read in their place.
_ALSO_SAID = {
    "next": "this coming|coming|kommende[nmr]?|que viene|que vem",
    "wednesday": "weds",
    "samstag": "sonnabend",
    "januar": "janner|jaenner",
    "anteayer": "antier|antes de ayer",
    "dentro de": "^en",
    "de": "da",
    "em": "daqui a",
    "esta": "nest[ae]",
    "1": "one|eine[mr]|una?|une|uma?|primero|premier|primeiro",
    "2": "two|zwei|dos|deux|dois|duas",
    "3": "three|drei|tres|trois",
}
# Enough of "nächsten" or "próximo" to know it with any ending.
_STEM = 5
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_ANY_DAY = date(2000, 1, 1)


def in_english(text: str, language: Language) -> str:
    """The person's language is tried first, then English, then the rest if they agree.

    What isn't understood is left as it was.
    """
    if (found := _NUMBERS.fullmatch(text.strip())) and not _is_read(text):
        return _from_numbers(found, language) or text
    if language is not ENGLISH and (own := _from_words(text, language.code)):
        return own
    # "mar" is a Tuesday in Spain, but whoever types it elsewhere may mean March.
    if _is_read(text) or _name("".join(tokens(text)), _names("en", "months")):
        return text
    readings = {_from_words(text, code) for code in catalogues.codes()} - {""}
    return readings.pop() if len(readings) == 1 else text


def tokens(text: str) -> list[str]:
    """Words and numbers, without capitals or accents."""
    bare = (c for c in unicodedata.normalize("NFKD", text.lower()) if not unicodedata.combining(c))
    return re.findall(r"\d+|[^\W\d_]+", "".join(bare))


def spellings(name: str) -> set[str]:
    """Without the keys for them, umlauts are spelt out."""
    return {name, name.lower().translate(_UMLAUTS)}


def _is_read(text: str) -> bool:
    try:
        parse_date(text, _ANY_DAY, "ahead")
    except Refusal:
        return False
    return True


def _from_numbers(found: re.Match[str], language: Language) -> str | None:
    """English has no one order, so there only the numbers themselves can tell it."""
    from babel import Locale

    day, month, year = int(found["first"]), int(found["second"]), found["year"] or ""
    pattern = Locale.parse(language.code).date_formats["short"].pattern
    if not pattern.startswith("d"):
        # 27-01-04 might also begin with its year.
        if (day != month and max(day, month) <= 12) or len(year) == 2:
            return None
        month, day = sorted((day, month))
    name = Locale("en").months["format"]["wide"].get(month)
    before = [each for each in tokens(found["weekday"]) if each not in _skipped(language.code)]
    weekday = in_english(" ".join(before), language) if before else ""
    year = f"20{year}" if len(year) == 2 else year
    return f"{weekday} {day} {name} {year}".strip() if name else None


def _from_words(text: str, code: str) -> str:
    """Empty unless it is a date in this language."""
    said = " ".join(tokens(text))
    for word, ways in _ALSO_SAID.items():
        said = re.sub(rf"\b(?:{ways})\b", word, said)
    whole = said.split()
    if distance := _distance(whole, code):
        return distance
    kept = [each for each in whole if each not in _skipped(code)]
    if not any(each.isdigit() for each in kept):
        markers = _markers(code)
        which = [markers[each[:_STEM]] for each in kept if each[:_STEM] in markers]
        others = [each for each in kept if each[:_STEM] not in markers]
        name = "".join(each for each in others if each not in _week(code))
        week = ["week"] if which and _week(code)[-1] in others else []
        # Spanish "mar" is Tuesday alone, and March beside a number.
        weekday = _name(name, _names(code, "days"))
        return " ".join([*which, *week, weekday]) if weekday and len(which) <= 1 else ""
    number = next(place for place, each in enumerate(kept) if each.isdigit())
    has_month_after = not "".join(kept[number:]).isdigit()
    weekday = _name("".join(kept[:number]), _names(code, "days")) if has_month_after else ""
    rest = kept[number:] if weekday else kept
    words = [each if each.isdigit() else _name(each, _names(code, "months")) for each in rest]
    return " ".join([weekday, *words]).strip() if all(words) and words != kept else ""


def _distance(words: list[str], code: str) -> str:
    """Such as "übermorgen" or "dans 3 jours"."""
    words = ["1" if each == "a" else each for each in words]
    numbers = [int(each) for each in words if each.isdecimal() and len(each) <= 3]
    days = _distances(code).get(tuple("1" if each.isdecimal() else each for each in words))
    if days is None or (not numbers and any(each.isdecimal() for each in words)):
        return ""
    days *= numbers[0] if numbers else 1
    named = (name for name in NEARBY if NEARBY[name] == days)
    # Not shown: for `dates` to read.
    return next(named, f"{days:+} days")


@cache
def _distances(code: str) -> dict[tuple[str, ...], int]:
    """The days that each phrase stands for, with 1 in place of its number."""
    from babel.dates import format_timedelta, get_relative_name

    phrases = {get_relative_name("day", days, locale=code): days for days in range(-2, 3)}
    for days in (-7, -1, 1, 7):
        for times in (1, 2):
            span = timedelta(days * times)
            phrases[format_timedelta(span, add_direction=True, locale=code)] = days
    return {
        tuple("1" if each.isdecimal() else each for each in tokens(spelt)): days
        for phrase, days in phrases.items()
        if phrase
        for spelt in spellings(phrase)
    }


@cache
def _markers(code: str) -> dict[str, str]:
    """The stems of the words that make a weekday last, this or next."""
    from babel.dates import get_day_names, get_relative_name

    markers = {"next": "next"}
    for field, place in (("fri", 4), ("sat", 5)):  # Of both genders, in Portuguese.
        others = {*tokens(get_day_names(locale=code)[place]), *_skipped(code)}
        for offset, which in _WHICH.items():
            for phrase in spellings(get_relative_name(field, offset, locale=code) or ""):
                markers |= {word[:_STEM]: which for word in tokens(phrase) if word not in others}
    return markers


@cache
def _week(code: str) -> list[str]:
    """The words of "next week", less "next": any article, and then the noun."""
    from babel.dates import get_relative_name

    words = tokens(get_relative_name("week", 1, locale=code) or "week")
    return [each for each in words if each[:_STEM] not in _markers(code)]


@cache
def _skipped(code: str) -> list[str]:
    return tokens(catalogues.read(code).gettext(_SKIPPED.key))


@cache
def _names(code: str, kind: str) -> dict[str, str]:
    """The English for each name of a day or a month, long or short."""
    from babel import Locale

    theirs = getattr(Locale.parse(code), kind)["format"]
    english = getattr(Locale("en"), kind)["format"]["wide"]
    return {
        "".join(tokens(spelt)): english[place]
        for width in ("wide", "abbreviated")
        for place, name in theirs[width].items()
        for spelt in spellings(name)
    }


def _name(word: str, names: dict[str, str]) -> str:
    """Empty unless the word is one name, or the beginning of only one."""
    begun = {names[name] for name in names if name.startswith(word)}
    is_clear = len(begun) == 1 and len(word) >= _SHORTEST_NAME
    return names.get(word) or (begun.pop() if is_clear else "")
