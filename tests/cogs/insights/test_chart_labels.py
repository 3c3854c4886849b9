"""In every language, a picture's labels stay inside it and clear of one another."""

from dataclasses import replace

import pytest

from bot.features.insights.counts import Outcomes, Turnout
from bot.features.insights.insights import Insights
from bot.i18n import catalogues
from bot.puzzles.games import GAMES
from cogs.insights import charts
from cogs.pictures.canvas import Canvas
from tests.support.labels import DATES, check_labels, labels

MONTH = range(1, 31)
LEVELS = ("easy", "normal", "hard")
REPORT = Insights(
    [Turnout(day, 1500, 100, 900) for day in MONTH],
    DATES,
    True,
    [Outcomes(game, level, 9, 0, 0) for game in GAMES for level in LEVELS],
)


@pytest.mark.parametrize("code", catalogues.codes())
def test_labels_fit(code, monkeypatch):
    monkeypatch.setattr(Canvas, "png", labels)
    reports = (REPORT, Insights(REPORT.days[:2], DATES, True, []))
    check_labels(charts.draw(each, catalogues.language(code)) for each in reports)


@pytest.mark.parametrize("code", catalogues.codes())
def test_no_label_runs_into_a_bar(code, monkeypatch):
    bars = []
    monkeypatch.setattr(charts, "paint_bar", lambda _, bar, part: bars.append(bar))
    monkeypatch.setattr(Canvas, "png", labels)
    for text, left, right, top, bottom in charts.draw(REPORT, catalogues.language(code)):
        beside = [bar for bar in bars if bar[1] < bottom and top < bar[3]]
        assert all(right < bar[0] or bar[2] < left for bar in beside), text


@pytest.mark.parametrize(("code", "dated"), [("en", "{} Sep"), ("de", "{}. Sept.")])
def test_the_axis_has_evenly_spaced_dates_that_a_phone_can_show(code, dated, monkeypatch):
    monkeypatch.setattr(Canvas, "png", labels)
    closed = replace(REPORT, last_is_open=False)
    drawn = charts.draw(closed, catalogues.language(code))
    shown = [day for day in MONTH if dated.format(day) in (text for text, *_ in drawn)]
    assert len(shown) >= 3 and shown == list(range(shown[0], 31, shown[1] - shown[0]))
    assert shown[-1] == 30 and min(bottom - top for *_, top, bottom in drawn) >= 13
