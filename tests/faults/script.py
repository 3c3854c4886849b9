"""What each day has besides its random faults. After the last, the run goes round again."""

from typing import NamedTuple


class Plan(NamedTuple):
    calm: bool = False
    """No random faults, so every answer must be scored."""
    outage: bool = False
    """Days of downtime come before it."""
    dusk: bool = False
    """One team, or one server, is down when the day before closes, for under two hours."""
    stops: int = 0
    """In the afternoon, one team or one server is down so many times, for just over an hour."""
    backup: str | None = None
    """Taken in the "morning", amid the faults, or in the "evening", when all is done."""
    restore: bool = False
    lost: bool = False
    """It lies wholly between a backup and its restore."""


CALM, TROUBLED = Plan(calm=True), Plan()
# These five make a short run. The month ends in the night before the first restore.
_OPENING = (
    CALM,
    TROUBLED,
    Plan(calm=True, backup="evening"),
    Plan(restore=True),
    Plan(outage=True, backup="morning", restore=True),
)
FEWEST_DAYS = len(_OPENING)
PLANS = (
    *_OPENING,
    CALM,
    Plan(dusk=True),
    TROUBLED,
    Plan(calm=True, stops=2),
    Plan(backup="evening"),
    Plan(lost=True),
    Plan(restore=True),
    TROUBLED,
    Plan(calm=True, stops=1),
    TROUBLED,
    Plan(backup="morning", restore=True),
    TROUBLED,
)


def plan_of(number):
    return PLANS[(number - 1) % len(PLANS)]
