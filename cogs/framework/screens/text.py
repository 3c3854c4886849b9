"""Putting words, names and times into Discord's markdown."""

import re
from collections.abc import Sequence, Set
from functools import partial
from typing import overload

from bot.core.days.puzzles import StoredPuzzle
from bot.core.results.names import PublicName, Unnamed
from bot.i18n import Message, Phrase, Plural, Text, layout, listed, styled
from bot.puzzles import modes
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon
from bot.words.wiktionary import wiktionary_url
from bot.words.wordlist import OneLength

LONGEST_NAME = 32
_UNNAMED = {
    Unnamed.HIDDEN: Message("A hidden player"),
    # Translators: for someone whose name could give away an open puzzle.
    Unnamed.WITHHELD: Message("A player (name withheld)"),
}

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


# Translators: marks a puzzle on which each slip counts as a move.
STRICT = Message("⚖️ strict")


def unescaped_name(who: PublicName) -> Text:
    return _UNNAMED[who] if isinstance(who, Unnamed) else who


def name(who: PublicName) -> Text:
    if isinstance(who, Unnamed):
        return _UNNAMED[who]
    # Translators: for someone whose name is blank.
    return plain(who[:LONGEST_NAME]) or Message("Someone")


def players(names: Sequence[PublicName], most: int, total: int = 0) -> Text:
    """Public names in bold, hidden players last. `total` counts any that weren't fetched too."""
    shown = sorted(names, key=lambda each: each is Unnamed.HIDDEN)[:most]
    called = [name(each) for each in shown if each is not Unnamed.HIDDEN]
    if (hidden := shown.count(Unnamed.HIDDEN)) == 1:
        called.append(name(Unnamed.HIDDEN))
    elif hidden:
        called.append(Plural("{count} hidden player", "{count} hidden players", hidden))
    items = tuple(layout("**{name}**", name=each) for each in called)
    if more := max(total, len(names)) - len(shown):
        return Plural("{items} and {count:,} more", "{items} and {count:,} more", more, items=items)
    return listed(items, len(items))


@overload
def clipped(text: str, most: int) -> str: ...
@overload
def clipped(text: Text, most: int) -> Text: ...
def clipped(text: Text, most: int) -> Text:
    if isinstance(text, Phrase):
        return styled(text, partial(clipped, most=most))
    return text if len(text) <= most else text[: most - 1].rstrip("\\") + "…"


def linked(word: str, words: OneLength) -> str:
    url = wiktionary_url(words.true_spelling(word), words.spelling)
    return f"[{words.true_capitals(word)}]({url})"


def in_public(word: str, lexicon: Lexicon, blocked: Set[str] = frozenset()) -> str:
    """Only common words are shown to a whole channel."""
    shown = lexicon.is_common(word) and word not in blocked
    return lexicon.spelling.capitals(word) if shown else "•" * len(word)


def when(instant: float, style: str = "R") -> str:
    """A time that Discord shows in each reader's own zone."""
    return f"<t:{int(instant)}:{style}>"


def puzzle_name(puzzle: StoredPuzzle) -> Phrase:
    return modes.title(puzzle.mode, GAMES[puzzle.game].title, puzzle.number)


def move_count(moves: int) -> Phrase:
    return Plural("{count:,} move", "{count:,} moves", moves)


def player_count(count: int) -> Phrase:
    return Plural("{count:,} player", "{count:,} players", count)


def point_count(points: int) -> Phrase:
    return Plural("{count:,} point", "{count:,} points", points)


def slip_count(slips: int) -> Phrase:
    # Translators: a slip is a word that was played but is no part of the finish.
    return Plural("{count:,} slip", "{count:,} slips", slips)


def ace_count(aces: int) -> Phrase:
    # Translators: an ace is par with no hint and no slip.
    return Plural("{count:,} ace", "{count:,} aces", aces)


def against_par(moves: int, par: int) -> Phrase:
    if moves == par:
        return Message("at par")
    return Plural("{count} over par", "{count} over par", moves - par)
