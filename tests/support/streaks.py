"""The manual's rule for a player's streak. It imports none of the bot's code."""


def by_the_manual(marks, days_per_freeze=7):
    """The streak, the best and the freezes held.

    `marks` has x for each day played, - for one missed, and ! for one missed before there were
    freezes. Excused days are left out.
    """
    runs = [[]]
    for mark in marks:
        run = runs[-1]
        if mark == "x":
            run.append("played")
            if run.count("played") % days_per_freeze == 0 and _held(run) < 2:
                run.append("earned")
        elif mark == "-" and _held(run):
            run.append("spent")
        else:
            runs.append([])
    lengths = [run.count("played") for run in runs]
    return lengths[-1], max(lengths), _held(runs[-1])


def _held(run):
    return run.count("earned") - run.count("spent")
