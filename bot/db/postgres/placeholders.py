"""SQLite's placeholders, as PostgreSQL's."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

# What only one of the databases takes for a quote, a comment or a placeholder is `unsure`.
_TOKEN = re.compile(
    r"""'[^']*' | "[^"]*" | --[^\n]* | /\*(?:(?!/\*).)*?\*/ | ::
    | \?(?P<number>[1-9]\d*|(?!\d)) | :(?P<name>\w+)
    | (?P<unsure>[?$`] | @\w | /\* | \b[Ee]')""",
    re.VERBOSE | re.DOTALL,
)


class Statement(NamedTuple):
    text: bytes
    keys: tuple[Any, ...]
    """Where each of its parameters is among the values."""
    length: int | None
    """How many values it takes. None if they are named."""


@lru_cache(maxsize=1000)
def translated(query: str) -> Statement:
    places: dict[int | str, int] = {}
    highest = 0

    def numbered(found: re.Match[str]) -> str:
        nonlocal highest
        if found["unsure"]:
            raise ValueError(f"The databases differ on {found[0]} in this query: {query}")
        if found["number"] is not None:
            number = int(found["number"] or highest + 1)
            highest = max(highest, number)
            return f" ${places.setdefault(number - 1, len(places) + 1)} "
        if found["name"]:
            return f" ${places.setdefault(found['name'], len(places) + 1)} "
        return found[0]

    text = _TOKEN.sub(numbered, query)
    named = any(isinstance(key, str) for key in places)
    if named and highest:
        raise ValueError(f"This query mixes named and numbered placeholders: {query}")
    return Statement(text.encode(), tuple(places), None if named else highest)
