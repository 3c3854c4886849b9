"""Putting a date that was typed in another language into the English that `dates` reads."""

import re
import unicodedata
from functools import cache

from bot.i18n import ENGLISH, Language, Message

# Translators: never shown. A moderator types it for a date.
_NEARBY = Message("yesterday"), Message("today"), Message("tomorrow")
# Translators: never shown. The small words to skip in a typed date, with spaces between: those of
# "on the 4th of May", and the endings of its number.
_SKIPPED = Message("on the of st nd rd th")
_NUMBERS = re.compile(r"(\d\d?)[-/. ](\d\d?)(?:[-/. ](\d{4})|\.)?")
_SHORTEST_NAME = 3


def in_english(text: str, language: Language) -> str:
    """What isn't understood is left as it was, so English works everywhere."""
    if language is ENGLISH:
        return text
    if found := _NUMBERS.fullmatch(text.strip()):
        return _from_numbers(found, language) or text
    whole = _tokens(text)
    for word in _NEARBY:
        if whole == _tokens(word.render(language)):
            return word.key
    skipped = _tokens(_SKIPPED.render(language))
    kept = [each for each in whole if each not in skipped]
    # Spanish "mar" is Tuesday alone, and March beside a number.
    if not any(each.isdigit() for each in kept):
        return _name("".join(kept), _names(language, "days")) or text
    number = next(place for place, each in enumerate(kept) if each.isdigit())
    has_month_after = not "".join(kept[number:]).isdigit()
    weekday = _name("".join(kept[:number]), _names(language, "days")) if has_month_after else ""
    rest = kept[number:] if weekday else kept
    words = [each if each.isdigit() else _name(each, _names(language, "months")) for each in rest]
    return " ".join([weekday, *words]).strip() if all(words) and words != kept else text


def _from_numbers(found: re.Match[str], language: Language) -> str | None:
    from babel import Locale  # Slow to load, and English needs none of it.

    day_first = Locale.parse(language.code).date_formats["short"].pattern.startswith("d")
    month = Locale("en").months["format"]["wide"].get(int(found[2]))
    return f"{found[1]} {month} {found[3] or ''}" if day_first and month else None


def _tokens(text: str) -> list[str]:
    bare = (c for c in unicodedata.normalize("NFKD", text.lower()) if not unicodedata.combining(c))
    return re.findall(r"\d+|[^\W\d_]+", "".join(bare))


@cache
def _names(language: Language, kind: str) -> dict[str, str]:
    """The English for each name of a day or a month, long or short."""
    from babel import Locale

    theirs = getattr(Locale.parse(language.code), kind)["format"]
    english = getattr(Locale("en"), kind)["format"]["wide"]
    return {
        "".join(_tokens(name)): english[place]
        for width in ("wide", "abbreviated")
        for place, name in theirs[width].items()
    }


def _name(word: str, names: dict[str, str]) -> str:
    """Empty unless the word is one name, or the beginning of only one."""
    begun = {names[name] for name in names if name.startswith(word)}
    is_clear = len(begun) == 1 and len(word) >= _SHORTEST_NAME
    return names.get(word) or (begun.pop() if is_clear else "")
