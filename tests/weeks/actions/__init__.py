"""Each action takes one step in both the bot and the model, or none if it doesn't apply just now.

It calls `run.step` before it acts, so that a failure shows what was being done.
"""

from . import calendar, moderators, operators, players, tournaments

WEIGHTS = {
    **players.WEIGHTS,
    **moderators.WEIGHTS,
    **calendar.WEIGHTS,
    **tournaments.WEIGHTS,
    **operators.WEIGHTS,
}
