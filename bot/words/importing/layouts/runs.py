"""Runs of words typed as prose: `Three letters: cat, cot and dog.` under a title."""

import re

from bot.errors import Refusal
from bot.words.importing.entries import ANY_SEPARATOR, is_word_list, is_wordlike, sample, share
from bot.words.importing.layouts.headings import Label, is_header, label_of
from bot.words.importing.limits import check_entries
from bot.words.importing.report import Reason, Report, excerpt

_LABELLED = re.compile(r"([^\t,;|:=]{1,60}?)(?: ?[:=]| [-–—] )[\s*_]*(\S.*)")
_LAST_WORD = re.compile(r"[,;]? (?:and|or|&|und|oder|et|ou|y|e|en|og|och|и) (?=[^\s,;]+$)")
_WIDER_THAN_A_TABLE = 20


def as_plain_runs(lines: list[str], report: Report) -> list[str]:
    """Leave only words and separators, so that a run is not taken for a table's row."""
    lines = [
        _without_ending(line, is_last=at == len(lines)) if ", " in line or "; " in line else line
        for at, line in enumerate(_without_labels(lines, report), 1)
    ]
    kept: list[str] = []
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        if not below.isalpha() and _heads_run(line, below, is_first=not kept):
            report.skip(Reason.HEADING, line)
        else:
            kept.append(line)
    return kept


def ambiguous_label(line: str) -> Refusal:
    return Refusal(
        "“{line}” could be a heading and its words, or a word "
        "and its meanings. Send one word a line.",
        line=excerpt(line),
    )


def _without_labels(lines: list[str], report: Report) -> list[str]:
    labelled = [found.groups() for line in sample(lines) if (found := _LABELLED.match(line))]
    groups = [pair for pair in labelled if _is_group(*pair)]
    # Among definitions, `ice cream: cold, sweet, soft` is one more definition.
    if not groups or len(groups) < len(labelled) / 2:
        return lines
    entries = []
    for line in lines:
        label, run = found.groups() if (found := _LABELLED.match(line)) else ("", "")
        if label and (not is_wordlike(label) or _is_group(label, run)):
            report.skip(Reason.HEADING, label)
            entries += _words_in(run)
            check_entries(len(entries))
        elif is_word_list(ANY_SEPARATOR.split(run)):
            raise ambiguous_label(line)
        else:
            entries.append(line)
    return entries


def _words_in(run: str) -> list[str]:
    run = _LAST_WORD.sub(",", run.removesuffix("."))
    pieces = ANY_SEPARATOR.split(run) if ANY_SEPARATOR.search(run) else run.split()
    return [piece.strip() for piece in pieces if piece.strip()]


def _is_group(label: str, run: str) -> bool:
    """Whether the label can only be a heading, not a word that is being defined."""
    pieces = ANY_SEPARATOR.split(_without_ending(run, is_last=True))
    if is_wordlike(label):
        return label_of(label) is Label.WORD and not label.islower() and is_word_list(pieces)
    if label_of(label) in (Label.WORD, Label.NUMBER):  # `More words`, `4 letters`, `Level 2`
        return share(sample(_words_in(run)), is_wordlike) > 0.5
    return is_word_list(pieces)


def _without_ending(line: str, *, is_last: bool) -> str:
    """`cat, cot and dog.` as `cat, cot, dog`."""
    separator = ";" if ";" in line else ","
    run = _LAST_WORD.sub(f"{separator} ", line.removesuffix("."))
    if run == line or "\t" in line:
        return line
    pieces = run.split(separator)
    # A shorter line may be a word and its meaning: `cold, chilly or icy`.
    return run if (is_last or len(pieces) > 3) and is_word_list(pieces) else line


def _heads_run(line: str, below: str, *, is_first: bool) -> bool:
    """A title such as `Book club words, March`, told from a row by the longer run below it."""
    if not is_first and " " not in line:
        return False
    cells, run = ANY_SEPARATOR.split(line), ANY_SEPARATOR.split(below)
    if len(run) <= len(cells) or not is_word_list(run):
        return False
    if is_first and is_header(cells):
        return len(run) > len(cells) + _WIDER_THAN_A_TABLE
    words = [cell.strip() for cell in cells if is_wordlike(cell)]
    return not any(word.islower() or word.istitle() == run[-1].strip().istitle() for word in words)
