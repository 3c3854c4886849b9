"""Word lists in JSON: arrays of words or records, and objects keyed by word."""

import json
import re
from typing import Any

from bot.errors import Refusal
from bot.i18n import Message, joined
from bot.words.importing.entries import Entries
from bot.words.importing.layouts.headings import Label, label_of
from bot.words.importing.layouts.table import read_table
from bot.words.importing.limits import check_entries
from bot.words.importing.report import Report, excerpt

# Lists copied from source code begin `const words = `.
_START = re.compile(r"""(?:[\w :\[\]]{1,60}= ?)?(?=\[\s*+(?:["\[{]|\]$|[\d.]+,)|\{\s*+["}])""")
_TRAILING_COMMA = re.compile(r",(?=\s*+[\]}])")
_MAX_FIELDS = 30
_SEND_ARRAY = Message('Send an array such as ["cold", "warm"], or one word a line.')


def read_json(text: str, language: str | None, report: Report) -> Entries | None:
    """None if the text is not meant as JSON."""
    start = _START.match(text)
    if not start:
        return None
    values = _parse(_TRAILING_COMMA.sub("", text[start.end() :].removesuffix(";")))
    value = _unwrap(values[0], report) if len(values) == 1 else values
    check_entries(len(value))
    if isinstance(value, dict):
        if all(key.isdecimal() for key in value):
            return Entries([_text(word) for word in value.values()])
        rows = [[word, _text(_count_in(about))] for word, about in value.items()]
        return read_table(rows, language, report, header=["word"])
    if value and all(isinstance(item, dict) for item in value):
        fields = list(dict.fromkeys(key for item in value[:100] for key in item))[:_MAX_FIELDS]
        rows = [[_text(item.get(field)) for field in fields] for item in value]
        return read_table(rows, language, report, header=fields)
    if value and all(isinstance(item, list) for item in value):
        return read_table([[_text(cell) for cell in item] for item in value], language, report)
    return Entries([_text(item) or json.dumps(item) for item in value])


def _parse(text: str) -> list[Any]:
    """One value, or one for each line of JSON Lines."""
    decoder, space = json.JSONDecoder(), re.compile(r"\s*")
    values, at = [], 0
    try:
        while at < len(text):
            value, at = decoder.raw_decode(text, at)
            values.append(value)
            at += len(gap[0]) if (gap := space.match(text, at)) else 0
    except json.JSONDecodeError as error:
        near = excerpt(text[max(error.pos - 10, 0) :])
        raise _refusal(Message("That file's JSON is broken near “{text}”.", text=near)) from None
    except (ValueError, RecursionError):
        raise _refusal(Message("That file's JSON is not a word list.")) from None
    return values


def _unwrap(value: Any, report: Report) -> Any:
    """The list inside `{"words": [...]}`, or the lists inside `{"3": [...], "4": [...]}`."""
    if not isinstance(value, dict):
        return value
    lists = {key: inner for key, inner in value.items() if isinstance(inner, list)}
    if lists and all(key.isdecimal() or len(key) == 1 for key in value):
        return [item for inner in lists.values() for item in inner]
    if len(value) > _MAX_FIELDS:
        return value
    nested = [key for key, inner in value.items() if isinstance(inner, list | dict)]
    named = [key for key in nested if key != "word" and label_of(key) is Label.WORD]
    for keys in (named, nested, list(lists)):
        if len(keys) == 1:
            report.notes.append(Message("Words were read from “{key}” only.", key=excerpt(keys[0])))
            return value[keys[0]]
    if lists:
        keys_found = excerpt(", ".join(lists))
        raise _refusal(Message("That file's JSON holds several lists ({keys}).", keys=keys_found))
    return value


def _refusal(cause: Message) -> Refusal:
    return Refusal(joined(" ", [cause, _SEND_ARRAY]))


def _count_in(about: object) -> object:
    if isinstance(about, dict):
        return next((about[key] for key in about if label_of(key) is Label.COUNT), None)
    return about


def _text(value: object) -> str:
    is_scalar = isinstance(value, str | int | float) and not isinstance(value, bool)
    return str(value).strip() if is_scalar else ""
