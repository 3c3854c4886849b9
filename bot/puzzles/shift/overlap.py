"""How far a lock repeats the dailies around it."""

from collections.abc import Iterable, Sequence

from bot.puzzles.game import Neighbour, Puzzle
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.shift.dial import wraps
from bot.puzzles.shift.search import RUNNER_UP_SLACK, nearest_words, on_dials


class Overlap:
    def __init__(self, lexicon: Lexicon, neighbours: Sequence[Neighbour]) -> None:
        self._lexicon = lexicon
        self._nearness: dict[str, int] = {}
        self._swept: set[str] = set()
        self._coming: set[str] = set()
        for each in sorted(neighbours, key=lambda each: each.nearness):
            lock = each.puzzle
            if len(lock.start) == lexicon.length:
                self._nearness |= dict.fromkeys(each.words, each.nearness)
                if each.later:
                    self._coming.update(each.words)
                else:
                    self._swept.update(self._sweep(lock.start, wraps(lock.options)))

    def of_answers(self, words: Iterable[str]) -> int:
        """0 if none answers another daily, and more the nearer that one's day."""
        return max((self._nearness.get(word, 0) for word in words), default=0)

    def were_swept(self, words: Iterable[str]) -> bool:
        return not self._swept.isdisjoint(words)

    def sweeps_a_coming_answer(self, start: str, wrap: bool) -> bool:
        return bool(self._coming) and not self._coming.isdisjoint(self._sweep(start, wrap))

    def _sweep(self, start: str, wrap: bool) -> Iterable[str]:
        """Common words reach par, so the far longer list of accepted ones needn't be searched."""
        alphabet = self._lexicon.spelling.alphabet
        if not set(start).issubset(alphabet):  # The server has changed its dictionary since.
            return ()
        return on_dials(self._lexicon.words.common, alphabet).nearest(start, wrap, RUNNER_UP_SLACK)


def repeats(puzzle: Puzzle, lexicon: Lexicon, neighbours: Sequence[Neighbour]) -> bool:
    answers = nearest_words(lexicon, puzzle.start, wraps(puzzle.options)).keys()
    return any(not answers.isdisjoint(each.words) for each in neighbours)
