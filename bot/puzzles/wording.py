"""Numbers as messages put them."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ordinal(place: int) -> str:
    """A letter's place in a word, counted from 0."""
    return f"{place + 1}{('st', 'nd', 'rd')[place] if place < 3 else 'th'}"
