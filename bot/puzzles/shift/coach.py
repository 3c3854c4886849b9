"""Hints, clues and reviews for locks."""

from collections.abc import Sequence, Set

from bot.i18n import Message, Phrase, Plural, listed
from bot.puzzles.game import Hint, Puzzle, Review, Route
from bot.puzzles.graph import differences
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.shift.dial import wraps
from bot.puzzles.shift.rules import dial_of, solve
from bot.puzzles.shift.search import RUNNER_UP_SLACK, nearest_words
from bot.puzzles.wording import ordinal

_WORDS_IN_A_CLUE = 20


def hints(puzzle: Puzzle, lexicon: Lexicon, route: Route, blocked: Set[str]) -> list[Hint]:
    """The first two lead to whichever par word is nearest to the dials as they stand.

    The rest are for the other dials and par words, so that a paid hint outlasts a stray turn.
    """
    here, dial = route[-1], dial_of(puzzle, lexicon)
    answers = sorted(solve(puzzle, lexicon, blocked), key=lambda word: dial.distance(here, word))
    if not answers or answers[0] == here:
        return []
    found: list[Hint] = []
    for target in answers:
        # A dial already turned right keeps its hint, or its going would be a hint for free.
        for place in (*differences(here, target), *differences(puzzle.start, target)):
            places, letter = dial.offset(here[place], target[place]), target[place]
            vague = Message("Turn the {nth} dial.", nth=ordinal(place))
            plain = _how_to_turn(ordinal(place), places, lexicon.spelling.capitals(letter))
            found += [Hint(f"{place}", vague), Hint(f"{place}:{letter}", plain)]
    return found


def _how_to_turn(nth: Message, places: int, letter: str) -> Message:
    if places > 0:
        return Plural(
            "Turn the {nth} dial up {count:,} place, to {letter}.",
            "Turn the {nth} dial up {count:,} places, to {letter}.",
            places,
            nth=nth,
            letter=letter,
        )
    if places < 0:
        return Plural(
            "Turn the {nth} dial down {count:,} place, to {letter}.",
            "Turn the {nth} dial down {count:,} places, to {letter}.",
            -places,
            nth=nth,
            letter=letter,
        )
    return Message("Keep the {nth} dial on {letter}.", nth=nth, letter=letter)


def clues(
    puzzle: Puzzle, lexicon: Lexicon, played: Sequence[str], blocked: Set[str]
) -> list[Phrase]:
    """The closest par word is the common one with most letters in place, so none has more.

    Words with the same count share a line, the newest first, and the best line leads.
    """
    dial = dial_of(puzzle, lexicon)
    misses = [word for word in reversed(played) if dial.distance(puzzle.start, word) > puzzle.par]
    if not misses or not (answers := solve(puzzle, lexicon, blocked)):
        return []
    by_count: dict[int, list[str]] = {}
    for word in misses:
        count = max(sum(map(str.__eq__, word, answer)) for answer in answers)
        by_count.setdefault(count, []).append(f"**{lexicon.spelling.capitals(word)}**")
    return [
        Plural(
            "{words}: {count} letter is in the right place.",
            "{words}: {count} letters are in the right place.",
            count,
            words=listed(by_count[count], _WORDS_IN_A_CLUE),
        )
        for count in sorted(by_count, reverse=True)
    ]


def review(puzzle: Puzzle, lexicon: Lexicon, route: Route, blocked: Set[str]) -> Review:
    near = nearest_words(lexicon, puzzle.start, wraps(puzzle.options), RUNNER_UP_SLACK)
    return Review(
        near_misses={
            word: moves
            for word, moves in near.items()
            if moves > puzzle.par and lexicon.is_common(word) and word not in blocked
        }
    )
