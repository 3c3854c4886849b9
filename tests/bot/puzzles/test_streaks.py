"""Streaks and freezes, against the manual's rule."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.puzzles.scoring import Streak, streak
from tests.support.streaks import by_the_manual

WEEK = "x" * 7
# x is played, - missed, e excused, and X played though excused. Long runs reach the freezes.
histories = st.lists(st.sampled_from([WEEK, "xxx", "x", "X", "-", "e"]), max_size=25).map("".join)


def of(marks, freezes_from=1):
    finished = {number for number, mark in enumerate(marks, 1) if mark in "xX"}
    excused = {number for number, mark in enumerate(marks, 1) if mark in "eX"}
    return streak(finished, excused, len(marks), freezes_from)


@pytest.mark.parametrize(
    ("marks", "expected"),
    [
        ("xxxxxx-", Streak(0, 6)),
        (WEEK, Streak(7, 7, 1, earned=True)),
        (WEEK + "e", Streak(7, 7, 1)),
        (WEEK + "-ee", Streak(7, 7, 0, spent=1)),
        (WEEK + "-x", Streak(8, 8, 0, spent=1)),
        (WEEK + "-xe", Streak(8, 8, 0)),
        (WEEK + "--", Streak(0, 7)),
        (WEEK + "xxxxxx-x", Streak(14, 14, 1, earned=True, spent=1)),
        (WEEK * 3, Streak(21, 21, 2)),
        (WEEK * 3 + "--", Streak(21, 21, 0, spent=2)),
        (WEEK * 3 + "---x", Streak(1, 21)),
    ],
)
def test_examples(marks, expected):
    assert of(marks) == expected


@given(histories, histories)
def test_a_streak_follows_the_manual(before_freezes, since):
    found = of(before_freezes + since, freezes_from=len(before_freezes) + 1)
    marks = (before_freezes.replace("-", "!") + since).replace("e", "").lower()
    assert (found.current, found.best, found.freezes) == by_the_manual(marks)


@given(histories)
def test_no_streak_changes_when_freezes_begin_and_a_servers_never_has_any(marks):
    runs = [len(run) for run in marks.replace("e", "").split("-")]
    upgraded = of(marks, freezes_from=len(marks) + 1)
    assert of(marks, freezes_from=None) == Streak(runs[-1], max(runs))
    assert (upgraded.current, upgraded.best) == (runs[-1], max(runs))


@given(histories)
def test_a_day_earns_a_freeze_exactly_when_it_adds_one(marks):
    before, after = of(marks), of(marks + "x")
    assert after.freezes == before.freezes + after.earned
