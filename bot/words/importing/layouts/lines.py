"""Work out how a file's text is laid out, and cut it into entries."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from itertools import chain

from bot.errors import Refusal
from bot.i18n import Message
from bot.words.files import NOT_TEXT
from bot.words.importing.entries import (
    ANNOTATED,
    ANY_SEPARATOR,
    LIST_MARKER,
    SEPARATORS,
    Entries,
    is_word_list,
    is_wordlike,
    sample,
    share,
)
from bot.words.importing.layouts.counts import is_number
from bot.words.importing.layouts.headings import Label, is_header, label_of
from bot.words.importing.layouts.json_lists import read_json
from bot.words.importing.layouts.runs import ambiguous_label, as_plain_runs
from bot.words.importing.layouts.table import Row, read_grid, read_table
from bot.words.importing.limits import check_entries
from bot.words.importing.report import Reason, Report, excerpt

# Colour codes, padding, soft hyphens, direction marks and the BOMs of files joined together.
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\0\x1a\xad\u200b\u200e\u200f\u2060\ufeff]")
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
# Word's bullets are private characters of the Symbol and Wingdings fonts.
_WORD_BULLET = re.compile("[\uf020-\uf0ff]")
# `#` may also head a column or number an entry.
_COMMENT = re.compile(r"#(?![,;\t]|\d+[.):]? )|//|```|~~~|; |;;+ |% |-- |/\*|\"?sep=.\"?$")
_MARKUP = re.compile(r"<(?:[?!]|[a-zA-Z]+[ >])|\{\\rtf")
_AFFIX_RULE = re.compile(r"[SP]FX \S+ ")
_FLAGGED_STEM = re.compile(r"[^\s/,;]+/(?![a-z]{3,}$)[^\s/]+(?:\t.*| \w\w:.*)?")
_AFTER_STEM = re.compile(r"[/\t]| \w\w:")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
# Not shown: Unicode's control, unassigned and private characters.
_UNTYPED_CATEGORIES = ("Cc", "Cn", "Co")
_ROOM_FOR_HEADINGS = 1000
STEMS_ONLY = Message(
    "A hunspell dictionary holds stems only, so plurals and other endings will be refused. "
    "A full word list plays better."
)


def read_entries(text: str, language: str | None, report: Report) -> Entries:
    lines = _content_lines(text, report)
    if not lines:
        return Entries([])
    _refuse_other_files(lines)
    entries = read_json("\n".join(lines).strip(), language, report)
    if entries is None:
        check_entries(len(lines) - _ROOM_FOR_HEADINGS)
        entries = _read_hunspell(lines, report) or _read_lines(lines, language, report)
    check_entries(len(entries.texts))
    return entries


def _content_lines(text: str, report: Report) -> list[str]:
    lines = []
    text = _WORD_BULLET.sub("•", _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text)))
    for line in text.splitlines():
        # Tabs stay, since a row may begin with an empty cell.
        line = line.strip(" ")
        if line.isalpha():
            lines.append(line)
        elif _COMMENT.match(line) and not (line[0] == ";" and lines and ";" in lines[-1]):
            report.skip(Reason.HEADING, line)
        elif line.strip():
            lines.append(line)
    return lines


def _refuse_other_files(lines: list[str]) -> None:
    # A small binary file can pass for UTF-16, but is then full of characters nobody types.
    start = "".join(line[:100] for line in lines[:100]).replace("\t", "")
    if share(start, lambda char: unicodedata.category(char) in _UNTYPED_CATEGORIES) > 0.05:
        raise Refusal(NOT_TEXT)
    if _MARKUP.match(lines[0]):
        raise Refusal(
            "That file is a web page or formatted text. "
            "Save the words as plain text (.txt) and send that."
        )
    if share(sample(lines), _AFFIX_RULE.match) > 0.2:
        raise Refusal("That file holds hunspell's affix rules. Send the .dic file instead.")


def _read_hunspell(lines: list[str], report: Report) -> Entries | None:
    counted = lines[0].strip().isdecimal()
    if share(sample(lines), _FLAGGED_STEM.fullmatch) <= (0.05 if counted else 0.5):
        return None
    report.notes.append(STEMS_ONLY)
    stems = []
    for at, line in enumerate(lines):
        if line.startswith("\t") or (counted and at == 0):
            report.skip(Reason.HEADING, line)
        else:
            stems.append(_AFTER_STEM.split(line, maxsplit=1)[0])
    return Entries(stems)


def _read_lines(lines: list[str], language: str | None, report: Report) -> Entries:
    lines = as_plain_runs(_without_markers(_without_title(lines, report)), report)
    some = [line.strip() for line in sample(lines)]
    if share(some, ANNOTATED.match) > 0.5 and share(some, lambda line: "\t" in line) <= 0.5:
        return read_table(_split_annotations(lines), language, report, header=["word"])
    # Definitions hold commas and semicolons too, so the separator is the one on most lines.
    shares = {mark: sum(mark in line for line in some) / len(some) for mark in SEPARATORS}
    separator = max(shares, key=shares.__getitem__)
    if shares[separator] >= 0.5 or is_header(lines[0].split(separator, 9)):
        return read_table(_split_cells(lines, separator, report), language, report)
    if share(some, lambda line: " " in ANY_SEPARATOR.split(line, maxsplit=1)[0]) > 0.6:
        return _read_spaced(lines, language, report)
    return _read_loose(_without_heading(lines, report), report)


def _without_title(lines: list[str], report: Report) -> list[str]:
    """Drop a first line that is underlined, or is a capitalised phrase above lower-case lines."""
    if len(lines) > 1:
        first, second = lines[0].strip(), lines[1].strip()
        underlined = re.fullmatch(r"[-=*_~]{3,}", second) and not first.islower()
        phrase = (
            re.fullmatch(r"[\w'’-]++(?: [\w'’()-]++)++[:!.]?", first)
            and first[0].isupper()
            and second.islower()
            and not any(map(is_number, second.split()))
        )
        if phrase or (underlined and not ANY_SEPARATOR.search(first)):
            report.skip(Reason.HEADING, first)
            return lines[1:]
    return lines


def _without_markers(lines: list[str]) -> list[str]:
    """Drop numbering and bullets."""
    if any(line.startswith("•\t") for line in lines):
        # Word's second-level bullet is the letter o.
        lines = [line[1:] if line.startswith("o\t") else line for line in lines]
    # `-ing` is a suffix, unless every line begins that way.
    if share(sample(lines), re.compile(r"[-*]\w").match) > 0.7:
        return [line.lstrip("-*") for line in lines]
    return [
        line[marker.end() :] if not line.isalpha() and (marker := LIST_MARKER.match(line)) else line
        for line in lines
    ]


def _split_annotations(lines: list[str]) -> list[Row]:
    rows: list[Row] = [
        found.groups() if (found := ANNOTATED.match(line.strip())) else [line] for line in lines
    ]
    word_lists = [row for row in sample(rows) if is_word_list(row[-1].split(","))]
    if len(word_lists) > len(sample(rows)) / 2:
        raise ambiguous_label(": ".join(word_lists[0]))
    return rows


def _split_cells(lines: list[str], separator: str, report: Report) -> list[Row]:
    def rows(text: Iterable[str], strict: bool) -> Iterable[list[str]]:
        return csv.reader(text, delimiter=separator, skipinitialspace=True, strict=strict)

    try:
        table = list(rows((line + "\n" for line in lines), strict=True))
    except csv.Error:
        # A stray quote must not swallow the lines below it.
        try:
            table = [row for line in lines for row in rows([line], strict=False)]
        except csv.Error:
            raise Refusal("That file has a huge cell. Send one word a line.") from None
    if joined := len(lines) - len(table):
        report.notes.append(
            Message("Lines inside quotes were read as part of a cell: {count:,}.", count=joined)
        )
    return [tuple(map(str.strip, row)) for row in table if any(map(_LETTER_OR_DIGIT.search, row))]


def _read_spaced(lines: list[str], language: str | None, report: Report) -> Entries:
    """Only spaces separate: counts, aligned columns, several words a line, or sentences."""
    some = sample(lines)
    rows = [line.split() for line in some]
    if len(lines) > 1 and share(rows, lambda row: len(row) < 8 and any(map(is_number, row))) > 0.6:
        return read_table([line.split() for line in lines], language, report)
    if len(lines) > 1 and share(some, lambda line: "  " in line) > 0.6:
        return read_table([re.split(" {2,}", line) for line in lines], language, report)
    if share(rows, lambda row: len(row) > 1 and row[0].isupper() and not row[1].isupper()) > 0.9:
        # Scrabble lists: the word in capitals, then its definition.
        return read_table([line.split(maxsplit=1) for line in lines], language, report, ["word"])
    tokens = [token for token in sample(list(chain.from_iterable(rows))) if not is_number(token)]
    widths = [len(row) for row in rows[:-1]]
    regular = (
        len(set(widths)) <= 1
        or min(widths) >= 6
        or len(set(map(len, tokens))) == 1
        or tokens == sorted(tokens)
    )
    # Sentences and definitions repeat their small words; a list does not.
    if regular and len(set(tokens)) > 0.85 * len(tokens) and share(tokens, is_wordlike) > 0.8:
        rows = [line.split() for line in lines]
        return read_table(rows, language, report) if set(widths) == {2} else read_grid(rows, report)
    example = next(line for line in some if " " in line.strip())
    raise Refusal(
        "“{line}” could be several words, a phrase or a definition. "
        "Send one word a line, with a tab before any definition.",
        line=excerpt(example),
    )


def _without_heading(lines: list[str], report: Report) -> list[str]:
    """Drop `word` from above a single column, if anything shows that it is not an entry."""
    first, rest = lines[0].strip(' \t"'), [line.strip(' \t"') for line in sample(lines[1:])]
    if not rest or not first.isalpha() or label_of(first) is not Label.WORD:
        return lines
    if _is_unlike(first, rest):
        report.skip(Reason.HEADING, first)
        report.notes.append(
            Message(
                "The first line, “{line}”, was read as a heading. If it is a word, move it down.",
                line=first,
            )
        )
        return lines[1:]
    report.notes.append(
        Message(
            "The first line, “{line}”, was read as a word. Delete it if it is a heading.",
            line=first,
        )
    )
    return lines


def _is_unlike(first: str, rest: list[str]) -> bool:
    """Whether its case, length or place in the order sets the first line apart."""
    if share(rest, lambda line: _case(line) == _case(first)) < 0.5:
        return True
    in_order = len(rest) > 3 and rest == sorted(rest)
    if in_order and first <= rest[0]:
        return False
    lengths = set(map(len, rest))
    return len(first) not in lengths if len(lengths) == 1 else in_order


def _case(text: str) -> tuple[bool, bool]:
    return text.islower(), text.isupper()


def _read_loose(lines: list[str], report: Report) -> Entries:
    """One entry a line, though here and there a line may hold several, or a definition."""
    texts = []
    _note_unread_runs(lines, report)
    for line in lines:
        if line.isalpha() or ANNOTATED.match(line) or not ANY_SEPARATOR.search(line):
            texts.append(line)
            continue
        pieces = [piece for piece in ANY_SEPARATOR.split(line) if piece.strip()]
        check_entries(len(texts) + len(pieces))
        if "\t" in line.strip() and not is_word_list(pieces):
            texts += pieces[:1]
        elif share(sample(pieces), is_wordlike) >= 0.5:
            texts += pieces
        else:
            texts.append(line)
    return Entries(texts)


def _note_unread_runs(lines: list[str], report: Report) -> None:
    annotated = (ANNOTATED.match(line) for line in lines if "," in line)
    if count := sum(1 for found in annotated if found and is_word_list(found[2].split(","))):
        report.notes.append(
            Message(
                "Lines like “pets: cat, dog, fish” were read as one word and its meanings: "
                "{count:,}. If they list words, delete the heading before them.",
                count=count,
            )
        )
