"""Putting words, names and times into Discord's markdown."""

import re
from collections.abc import Set
from datetime import date
from functools import partial
from typing import overload

from bot.i18n import Phrase, Text, styled
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.modes import ARCHIVE, DAILY, PRACTICE
from bot.services.rankings.names import HIDDEN
from bot.storage.tables.puzzles import StoredPuzzle
from bot.words.spelling import Spelling
from bot.words.wiktionary import wiktionary_url

GAME_ICONS = {"ladder": "🪜", "shift": "🔐"}
LONGEST_NAME = 32
_MATCHES = {"coop": "Co-op ladder", "challenge": "Challenge"}

_MARKDOWN = re.compile(r"[\\*_~`|\[\]<>]|^\s*[#-]|(?<=^\d)\.")
_LINK_OR_PING = re.compile(r"@|:(?=//|\w+:)|(?<=discord)\.", re.IGNORECASE)
_LAYOUT_CONTROLS = re.compile(r"[\x00-\x1f\x85\u2028-\u202e\u2066-\u2069]")


@overload
def plain(text: str) -> str: ...
@overload
def plain(text: Text) -> Text: ...
def plain(text: Text) -> Text:
    """Someone's text, made unable to format, link, ping or reorder the line it is in."""
    if isinstance(text, Phrase):
        return styled(text, plain)
    text = _LAYOUT_CONTROLS.sub(" ", text).strip()
    text = _MARKDOWN.sub(r"\\\g<0>", text)
    return _LINK_OR_PING.sub("\\g<0>\u200b", text)


def name(text: str) -> str:
    return plain(text[:LONGEST_NAME]) or "Someone"


def listed(items: list[str], most: int) -> str:
    if len(items) > most:
        return f"{', '.join(items[:most])} and {len(items) - most:,} more"
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def players(names: list[str], most: int, total: int = 0) -> str:
    """Public names in bold, hidden players last. `total` counts any that weren't fetched too."""
    shown = sorted(names, key=lambda each: each == HIDDEN)[:most]
    items = [f"**{name(each)}**" for each in shown if each != HIDDEN]
    if hidden := shown.count(HIDDEN):
        items.append(f"**{HIDDEN if hidden == 1 else f'{hidden} hidden players'}**")
    if more := max(total, len(names)) - len(shown):
        items.append(f"{more:,} more")
    return listed(items, len(items))


@overload
def clipped(text: str, most: int) -> str: ...
@overload
def clipped(text: Text, most: int) -> Text: ...
def clipped(text: Text, most: int) -> Text:
    if isinstance(text, Phrase):
        return styled(text, partial(clipped, most=most))
    return text if len(text) <= most else text[: most - 1].rstrip("\\") + "…"


def linked(word: str, spelling: Spelling) -> str:
    return f"[{spelling.capitals(word)}]({wiktionary_url(word, spelling)})"


def in_public(word: str, lexicon: Lexicon, blocked: Set[str] = frozenset()) -> str:
    """Only common words are shown to a whole channel."""
    shown = lexicon.is_common(word) and word not in blocked
    return lexicon.spelling.capitals(word) if shown else "•" * len(word)


def when(instant: float, style: str = "R") -> str:
    """A time that Discord shows in each reader's own zone."""
    return f"<t:{int(instant)}:{style}>"


def long_date(iso: str) -> str:
    day = date.fromisoformat(iso)
    return f"{day:%A} {day.day} {day:%B}"


def month_name(iso: str) -> str:
    return f"{date.fromisoformat(iso[:7] + '-01'):%B %Y}"


def puzzle_name(puzzle: StoredPuzzle) -> str:
    game = puzzle.game.title()
    if puzzle.mode is DAILY:
        return f"{game} #{puzzle.number}"
    if puzzle.mode is ARCHIVE:
        return f"{game} #{puzzle.number} (archive)"
    if puzzle.mode is PRACTICE:
        return f"{game} practice"
    return f"{_MATCHES.get(puzzle.mode.name, f'{game} {puzzle.mode.name}')} #{puzzle.number}"


def against_par(moves: int, par: int) -> str:
    return "at par" if moves == par else f"{moves - par} over par"
