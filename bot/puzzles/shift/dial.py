"""One dial of the shift lock: an alphabet, joined at its ends or not."""

from dataclasses import dataclass

from bot.errors import Refusal
from bot.i18n import Message, joined
from bot.puzzles.game import Options

# Vietnamese needs 93. A script of syllables or characters has no order that a player could turn.
MAX_DIAL_LETTERS = 100
NO_WRAP = "no-wrap"


def wraps(options: Options) -> bool:
    return NO_WRAP not in options


def why_no_dial(alphabet: str) -> Message | None:
    if len(alphabet) <= MAX_DIAL_LETTERS:
        return None
    return Message(
        "This list's alphabet has {letters:,} letters and a dial holds {most} at most, "
        "so it can't be used for shift.",
        letters=len(alphabet),
        most=MAX_DIAL_LETTERS,
    )


def check_dial(alphabet: str) -> None:
    if reason := why_no_dial(alphabet):
        raise Refusal(joined(" ", (reason, Message("Play ladder with it."))))


@dataclass(frozen=True)
class Dial:
    alphabet: str
    wrap: bool

    def holds(self, letters: str) -> bool:
        return all(letter in self.alphabet for letter in letters)

    def turned(self, letter: str, places: int) -> str | None:
        """The letter that many places on, or None past the end of a dial that doesn't wrap."""
        index = self.alphabet.index(letter) + places
        if self.wrap:
            index %= len(self.alphabet)
        return self.alphabet[index] if 0 <= index < len(self.alphabet) else None

    def offset(self, letter: str, target: str) -> int:
        """The shortest turn from one letter to another; positive is up, towards Z."""
        places = self.alphabet.index(target) - self.alphabet.index(letter)
        size = len(self.alphabet)
        if self.wrap and abs(places) > size // 2:
            return places - size if places > 0 else places + size
        return places

    def distance(self, letters: str, target: str) -> int:
        return sum(abs(self.offset(a, b)) for a, b in zip(letters, target, strict=True))
