"""Columns of numbers: reading them in any locale, and telling counts from ranks."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean, median

_NUMBER = re.compile(r"\(?(-?(?:\d|[.,]\d)[\d.,'’ ]*+(?:[eE][-+]?\d{1,2})?)%?\)?")
_IN_THOUSANDS = re.compile(r"(?!0[.,])\d{1,3}(?:[.,]\d{3})*|\d+")
_DECIMAL_COMMA = re.compile(r"^0,|,(?!\d{3}(?:[.,]|$))")
_ENOUGH_TO_JUDGE = 50


def is_number(cell: str) -> bool:
    return len(cell) < 40 and _NUMBER.fullmatch(cell) is not None


def read_numbers(cells: Sequence[str]) -> list[float]:
    """0 stands for a cell with no number. The whole column settles what `1.234` means."""
    texts = [cell if cell.isdecimal() and len(cell) < 40 else _digits(cell) for cell in cells]
    marked = [text for text in texts if "," in text or "." in text]
    if all(map(_IN_THOUSANDS.fullmatch, marked)):
        marks = str.maketrans("", "", ".,")
    elif any(map(_DECIMAL_COMMA.search, marked)):
        marks = str.maketrans(",", ".", ".")
    else:
        marks = str.maketrans("", "", ",")
    return [_float(text if text.isdecimal() else text.translate(marks)) for text in texts]


def look_like_counts(numbers: Sequence[float], words: Sequence[str]) -> bool:
    """For a column whose heading doesn't say. It may be a rank, a length or a score."""
    known = [number for number in numbers if number > 0]
    distinct = len(set(known))
    if distinct < 2 or all(
        number == len(word) for number, word in zip(numbers, words, strict=True)
    ):
        return False
    rising = all(before < after for before, after in pairwise(known))
    consecutive = distinct == len(known) == max(known) - min(known) + 1
    if rising or consecutive:
        return False
    falling = all(before >= after for before, after in pairwise(known))
    # A few words are used far more than the rest; ranks and scores are spread evenly.
    return falling or len(known) < _ENOUGH_TO_JUDGE or fmean(known) > 1.5 * median(known)


def _digits(cell: str) -> str:
    return re.sub(r"[()%'’ ]", "", cell) if is_number(cell) else "0"


def _float(text: str) -> float:
    try:
        return max(float(text), 0.0)
    except ValueError:  # A date or a version: 1.2.3.
        return 0.0
