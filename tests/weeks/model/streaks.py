"""Streaks and freezes, worked out afresh from every day."""

from tests.support.streaks import by_the_manual


def of(model, series, player):
    """The current run, the best, and the freezes held."""
    return by_the_manual(_marks(model, series.days, player), model.days_per_freeze)


def was_saved(model, series, player):
    """Whether a freeze covered the last day that counted before today."""
    marks = _marks(model, series.days[:-1], player)
    return marks.endswith("-") and by_the_manual(marks, model.days_per_freeze)[0] > 0


def played(day, player):
    return any(_finished(entry, player) for entry in day.entries.values())


def _marks(model, days, player):
    """Neither an excused day nor the open one can be missed."""
    return "".join(
        "x" if played(day, player) else "-" * (not day.excused and day.closes <= model.now)
        for day in days
    )


def _finished(entry, player):
    solved = player in entry.results and entry.results[player].moves
    return (solved or player in entry.credited) and player not in entry.voided
