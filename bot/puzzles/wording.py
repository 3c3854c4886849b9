"""What more than one game says."""

from bot.i18n import Message, Storable, Template
from bot.words.spelling import Spelling

NOT_A_WORD = Template("turn.not_a_word", "{word} is not a word in this dictionary.")
# Translators: {problem} is a whole sentence about one word of a typed chain.
AT_STEP = Template("turn.at_step", "Step {step}: {problem}")
# Translators: {problem} is a whole sentence about a word that was typed.
_SUGGESTION = Template("turn.suggestion", "{problem} Did you mean {word}?")


def suggesting(problem: Storable, meant: str | None, spelling: Spelling) -> Storable:
    return _SUGGESTION(problem=problem, word=spelling.capitals(meant)) if meant else problem


def ordinal(place: int) -> Message:
    """A letter's place in a word, counted from 0."""
    if place < 3:
        # Translators: {nth}, in "the {nth} letter" and "the {nth} dial". It must fit both.
        return (Message("1st"), Message("2nd"), Message("3rd"))[place]
    # Translators: the place of a letter or a dial, from the fourth on.
    return Message("{place}th", place=place + 1)
