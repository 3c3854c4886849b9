"""What more than one game says."""

from bot.i18n import Message, Template

NOT_A_WORD = Template("turn.not_a_word", "{word} is not a word in this dictionary.")
# Translators: {problem} is a whole sentence about one word of a typed chain.
AT_STEP = Template("turn.at_step", "Step {step}: {problem}")


def ordinal(place: int) -> Message:
    """A letter's place in a word, counted from 0."""
    if place < 3:
        # Translators: {nth}, in "the {nth} letter" and "the {nth} dial". It must fit both.
        return (Message("1st"), Message("2nd"), Message("3rd"))[place]
    # Translators: the place of a letter or a dial, from the fourth on.
    return Message("{place}th", place=place + 1)
