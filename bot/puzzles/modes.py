"""The ways that a puzzle can be played, and the words for each.

Ask a mode what it allows, not what it is called.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bot.i18n import Message, Text

_DAY = 24 * 3600


@dataclass(frozen=True, eq=False, kw_only=True)
class Mode:
    name: str
    solo: bool = False
    """Only its owner may play. Otherwise the whole server may."""
    one_board: bool = False
    """Everyone moves on the same public board, so its answer is no secret."""
    scheduled: bool = False
    """Opens and closes with the server's day."""
    lobby: float = 0
    """Seconds between being called and opening."""
    lasts: float = 0
    """Seconds open, unless it is scheduled or its caller chooses."""
    ranked: bool = False
    """Counts for tables and streaks, and can be shared."""
    coached: bool = True
    """Has hints and a review."""
    sweeps: bool = False
    """Par is followed by the game's sweep, if it has one."""
    hosted: bool = False
    """A member calls it in a channel, where a public message follows the play."""
    timed: bool = False
    """Progress is public, fewest moves wins, and it ends once nobody can do better."""
    set_by_member: bool = False
    """Its owner chose the words. They don't rank, and its solution could be another puzzle's."""
    rated: bool = False
    """Wins or loses its owner rating points."""
    repeatable: bool = False
    """A finished board offers another like it, by the action that has the mode's name."""


DAILY = Mode(name="daily", scheduled=True, ranked=True, sweeps=True)
PRACTICE = Mode(name="practice", solo=True, lasts=7 * _DAY, repeatable=True)
RATED = Mode(name="rated", solo=True, lasts=7 * _DAY, rated=True)
ARCHIVE = Mode(name="archive", solo=True, lasts=7 * _DAY, sweeps=True)
RACE = Mode(name="race", lobby=120, lasts=300, coached=False, hosted=True, timed=True)
COOP = Mode(name="coop", one_board=True, lasts=_DAY, coached=False, hosted=True)
CHALLENGE = Mode(name="challenge", lasts=_DAY, hosted=True, set_by_member=True)

MODES: Mapping[str, Mode] = {
    mode.name: mode for mode in (DAILY, PRACTICE, RATED, ARCHIVE, RACE, COOP, CHALLENGE)
}


def names_where(test: Callable[[Mode], bool]) -> tuple[str, ...]:
    return tuple(name for name, mode in MODES.items() if test(mode))


def title(mode: Mode, game: Text, number: int | None) -> Message:
    if mode is DAILY:
        return Message("{game} #{number}", game=game, number=number)
    return {
        ARCHIVE: Message("{game} #{number} (archive)", game=game, number=number),
        PRACTICE: Message("{game} practice", game=game),
        RATED: Message("{game} practice", game=game),
        RACE: Message("{game} race #{number}", game=game, number=number),
        COOP: Message("Co-op ladder #{number}", number=number),
        CHALLENGE: Message("Challenge #{number}", number=number),
    }[mode]


def noun(mode: Mode, game: Text) -> Message:
    """For a puzzle that the whole server may play."""
    return {
        DAILY: Message("today's {game}", game=game),
        COOP: Message("a co-op"),
        RACE: Message("a race"),
        CHALLENGE: Message("a challenge"),
    }[mode]


CLOSED = {
    PRACTICE: Message("That practice has closed."),
    RATED: Message("That practice has closed."),
    ARCHIVE: Message("That board has closed."),
    RACE: Message("That race has closed."),
    COOP: Message("That co-op has closed."),
    CHALLENGE: Message("That challenge has closed."),
}
NOT_THE_OWNER = Message("That board is someone else's. /practice gives you your own.")
NOT_COACHED = Message("There are no hints in a race.")
SOME_NOT_COACHED = Message("Races have no hints.")
NOT_IN_CHAT = {
    RACE: Message("to answer a race, press Play on it. Not an answer? Try help."),
    CHALLENGE: Message("to answer a challenge, press Play on it. Not an answer? Try help."),
}


def timed_puzzle_is_on(length: int) -> Message:
    return Message(
        "A race is on, so I'll help with {length}-letter ladders when it ends.", length=length
    )


def is_set_by_member(game: Text) -> Message:
    return Message(
        "This {game} is open as a challenge. I'll help once your score on that is final.",
        game=game,
    )
