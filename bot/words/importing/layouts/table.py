"""Rows of cells: find the header, the column of words and the column of counts."""

import re
from collections.abc import Sequence
from itertools import chain, pairwise

from bot.errors import Refusal
from bot.i18n import Message
from bot.words.importing.entries import Entries, is_wordlike, sample, share
from bot.words.importing.languages import CODES_BY_NAME
from bot.words.importing.layouts.counts import is_number, look_like_counts, read_numbers
from bot.words.importing.layouts.headings import WORD_LABELS, Label, label_of
from bot.words.importing.limits import check_entries
from bot.words.importing.report import Reason, Report, excerpt

Row = Sequence[str]

_MAX_COLUMNS = 50
_MAX_ROWS_ABOVE_HEADER = 12
_NO_VALUE = re.compile(r"|-+|n/?a|nan|null|none|-?inf(inity)?|#.+|.*\d.*", re.IGNORECASE)
_TOTAL = re.compile(r"(grand )?total|sum|summe|gesamt|итого", re.IGNORECASE)
_PART_OF_SPEECH = re.compile(r"(n|v|noun|verb|adj|adjective|adv|adverb)\.?", re.IGNORECASE)


def read_table(
    rows: Sequence[Row], language: str | None, report: Report, header: Row = ()
) -> Entries:
    """Without a `header`, the rows are searched for one."""
    if not header:
        header, rows = _split_header(rows, report)
    check_entries(len(rows))
    if not any(map(any, rows)):
        return Entries([])
    if not header and _is_grid(rows):
        return read_grid(rows, report)
    columns = _sample_columns(rows)
    at = _word_column(header, columns, language)
    if sum(map(bool, columns)) > 1:
        report.notes.append(
            Message("Words were read from {column} only.", column=_name(header, at))
        )
    for row in rows:
        if not _cell(row, at):
            report.skip(Reason.NO_WORD, " ".join(row))
    rows = _without_total([row for row in rows if _cell(row, at)], at, report)
    words = [row[at] for row in rows]
    return Entries(words, _counts(header, rows, words, report))


def read_grid(rows: Sequence[Row], report: Report) -> Entries:
    """Every cell is a word."""
    check_entries(sum(len(row) - row.count("") for row in rows))
    cells = list(filter(None, chain.from_iterable(rows)))
    if len(cells) > len(rows) > 1:
        report.notes.append(Message("Lines hold several words each, and all of them were read."))
    if len(cells) > len(rows):
        cells[-1] = cells[-1].removesuffix(".")
    return Entries(cells)


def _cell(row: Row, at: int) -> str:
    return row[at] if at < len(row) else ""


def _filled(row: Row) -> list[str]:
    return [cell for cell in row[:_MAX_COLUMNS] if cell]


def _name(header: Row, at: int) -> Message:
    if heading := _cell(header, at):
        return Message("column {number} (“{heading}”)", number=at + 1, heading=excerpt(heading))
    return Message("column {number}", number=at + 1)


def _sample_columns(rows: Sequence[Row]) -> list[list[str]]:
    """Some filled cells from each column."""
    rows = sample(rows)
    width = min(max(map(len, rows), default=0), _MAX_COLUMNS)
    return [[cell for row in rows if (cell := _cell(row, at))] for at in range(width)]


def _is_numeric(column: Sequence[str]) -> bool:
    return share(column, is_number) > 0.6


def _is_category(column: Sequence[str]) -> bool:
    few_values = len(column) >= 4 and len(set(column)) <= len(column) / 2
    return few_values or share(column, _PART_OF_SPEECH.fullmatch) > 0.6


def _split_header(rows: Sequence[Row], report: Report) -> tuple[Row, Sequence[Row]]:
    """The header, which may be empty, and the rows below it. Titles are left out."""
    top = rows[:_MAX_ROWS_ABOVE_HEADER]
    start = next((at for at, row in enumerate(top) if _names_columns(row, top[:at])), None)
    header: Row = ()
    if start is not None:
        header, start = rows[start], start + 1
    else:
        start = 0
        columns = _sample_columns(rows[1:])
        if share(sample(rows), lambda row: len(_filled(row)) > 1) >= 0.5:
            start = next((at for at, row in enumerate(top) if not _is_title(row)), 0)
        if rows and _heads_columns(rows[start], rows, columns):
            header, start = rows[start], start + 1
    for row in rows[:start]:
        report.skip(Reason.HEADING, " ".join(row))
    return header, rows[start:]


def _is_title(row: Row) -> bool:
    cells = _filled(row)
    return len(cells) == 1 and (cells[0].istitle() or not is_wordlike(cells[0]))


def _names_columns(row: Row, above: Sequence[Row]) -> bool:
    """Plainly a header. `word` alone is not enough: it is in most English lists."""
    cells = _filled(row)
    labels = {
        at: label_of(cell) for at, cell in enumerate(row[:_MAX_COLUMNS]) if cell.count(" ") < 2
    }
    known = [label for label in labels.values() if label]
    named = [at for at, label in labels.items() if label in WORD_LABELS and is_wordlike(row[at])]
    full_rows = [other for other in above if len(_filled(other)) > 1]
    return (
        bool(named)
        and len(set(known)) > 1
        and len(known) > len(cells) / 2
        and not any(map(is_number, cells))
        # Below a run of entries like it, it is one more entry.
        and sum(_is_like(_cell(other, named[0]), row[named[0]]) for other in full_rows) < 2
    )


def _is_like(cell: str, word: str) -> bool:
    return cell.isalpha() and not cell.istitle() and cell.islower() == word.islower()


def _heads_columns(row: Row, rows: Sequence[Row], columns: Sequence[Sequence[str]]) -> bool:
    """Whether the first row is unlike those below it, as a header is."""
    pairs = [(cell, column) for cell, column in zip(row, columns, strict=False) if cell and column]
    if not pairs or any(is_number(cell) for cell, _ in pairs):
        return False
    if any(_is_numeric(column) and not _NO_VALUE.fullmatch(cell) for cell, column in pairs):
        return True
    labels = [label_of(cell) for cell, _ in pairs]
    if set(labels) == {Label.LANGUAGE}:
        return True
    named = [pair for pair, label in zip(pairs, labels, strict=True) if label is Label.WORD]
    if any(not cell.islower() and share(column, str.islower) > 0.5 for cell, column in named):
        return True
    return (
        (bool(named) or Label.OTHER in labels[1:])
        and len(pairs) > 1
        and all(is_wordlike(cell) and not _PART_OF_SPEECH.fullmatch(cell) for cell, _ in pairs)
        and not any(cell in column for cell, column in pairs if _is_category(column))
        and (not _all_words(rows) or _is_pairs(rows[1:]))
    )


def _all_words(rows: Sequence[Row]) -> bool:
    columns = [column for column in _sample_columns(rows) if column]
    others = list(chain.from_iterable(columns[1:]))
    return (
        share(others, is_wordlike) > 0.7
        # Beside long runs of words, phrases in the first column are their titles.
        and (share(columns[0], is_wordlike) > 0.5 or len(others) >= 3 * len(columns[0]))
        and not any(map(_is_category, columns))
        and not any(_is_numeric(column) and len(column) > len(columns[0]) / 2 for column in columns)
    )


def _is_pairs(rows: Sequence[Row]) -> bool:
    """Two columns that may be words and translations, since nothing shows they are one list."""
    filled = [_filled(row) for row in sample(rows)]
    cells = [cell.lower() for cell in chain.from_iterable(filled)]
    return (
        len(rows) > 2
        and share(filled, lambda row: len(row) == 2) > 0.7
        and len(set(map(len, cells))) > 1
        and share(list(pairwise(cells)), lambda pair: pair[0] <= pair[1]) < 0.9
    )


def _is_grid(rows: Sequence[Row]) -> bool:
    if len(rows) == 1:
        return len(rows[0]) > 2 or all(map(is_wordlike, rows[0]))
    if not _all_words(rows):
        return False
    if _is_pairs(rows):
        raise Refusal(
            "That file has two columns of words (“{row}”), and one may be "
            "translations. Head them “word” and “notes”, or send one word a line.",
            row=excerpt(" ".join(rows[0])),
        )
    return True


def _word_column(header: Row, columns: Sequence[Sequence[str]], language: str | None) -> int:
    labels = [label_of(_cell(header, at)) for at in range(len(columns))]
    for at, heading in enumerate(header[: len(columns)]):
        if language and CODES_BY_NAME.get(heading.lower()) == language:
            return at
    if Label.WORD in labels:
        named = [at for at, label in enumerate(labels) if label is Label.WORD]
        return next((at for at in named if not _is_numeric(columns[at])), named[0])
    fullest = max(map(len, columns), default=0)
    candidates = [
        at
        for at, column in enumerate(columns)
        if labels[at] in (None, Label.LANGUAGE)
        and len(column) > fullest / 2
        and share(column, is_wordlike) > 0.5
    ]
    if not candidates:
        raise Refusal(
            "No column in that file holds single words. "
            "Send one word a line, or a table with a column headed “word”."
        )
    return next((at for at in candidates if not _is_category(columns[at])), candidates[0])


def _without_total(rows: list[Row], at: int, report: Report) -> list[Row]:
    """`total` is also a word, so its row goes only if a number in it is its column's sum."""
    if len(rows) > 2 and _TOTAL.fullmatch(rows[-1][at]):
        for column, cell in enumerate(rows[-1][:_MAX_COLUMNS]):
            if is_number(cell):
                *numbers, last = read_numbers([_cell(row, column) for row in rows])
                if abs(last - sum(numbers)) <= last / 100:
                    report.skip(Reason.HEADING, " ".join(rows[-1]))
                    return rows[:-1]
    return rows


def _counts(
    header: Row, rows: list[Row], words: list[str], report: Report
) -> list[float | None] | None:
    numeric = [
        at
        for at, column in enumerate(_sample_columns(rows))
        if _is_numeric(column) and len(column) > len(sample(rows)) / 10
    ]
    labels = {at: label_of(_cell(header, at)) for at in numeric}
    width = max(len(header), min(map(len, rows), default=0))
    for at in sorted(numeric, key=lambda at: labels[at] is not Label.COUNT):
        if labels[at] not in (Label.COUNT, None):
            continue
        # An unquoted 1,234 spills out of the last column.
        spills = at == width - 1 and share(sample(rows), lambda row: len(row) == width) > 0.05
        numbers = read_numbers([_spilled(row, at) if spills else _cell(row, at) for row in rows])
        if labels[at] is Label.COUNT or look_like_counts(numbers, words):
            report.notes.append(
                Message("Counts were read from {column}.", column=_name(header, at))
            )
            if "zipf" in _cell(header, at).lower():
                numbers = [10 ** min(number, 9) if number else 0 for number in numbers]
            cells = zip(numbers, rows, strict=True)
            return [n if n or is_number(_cell(row, at)) else None for n, row in cells]
    if numeric:
        report.notes.append(
            Message(
                "The numbers in {column} don't look like counts and were ignored. "
                "If they are, head the column “count”.",
                column=_name(header, numeric[0]),
            )
        )
    return None


def _spilled(row: Row, at: int) -> str:
    if len(row) > at + 1 and all(len(cell) == 3 and cell.isdecimal() for cell in row[at + 1 :]):
        return ",".join(row[at:])
    return _cell(row, at)
