"""In every language, a picture's labels stay inside it and clear of one another."""

from itertools import combinations

import pytest

from bot.features.insights.counts import Outcomes, Turnout
from bot.features.insights.insights import Insights
from bot.i18n import catalogues
from bot.puzzles.games import GAMES
from cogs.insights import charts
from cogs.pictures import route_map
from cogs.pictures.canvas import WIDTH, Canvas, text_width
from cogs.results import chart
from tests.cogs.pictures import crowds

EDGE = 4
MONTH = range(1, 31)
LEVELS = ("easy", "normal", "hard")
REPORT = Insights(
    [Turnout(day, 1500, 100, 900) for day in MONTH],
    True,
    [Outcomes(game, level, 9, 0, 0) for game in GAMES for level in LEVELS],
)


def pictures(language):
    days = [(day, dict.fromkeys(GAMES, 100)) for day in MONTH]
    aces = {(day, game) for day in MONTH for game in GAMES}
    yield chart.draw(days, aces, aces, language)
    yield charts.draw(REPORT, language)
    yield charts.draw(Insights(REPORT.days[:2], True, []), language)
    par = [(f"COLD {number:04} WARM", 1, "Sam") for number in range(40)]
    crowded = crowds.route_map(2, ("COLD CORD WARM", 1500), ("COLD BOLD BALD WARM", 120), *par)
    yield route_map.draw(crowded, language)
    yield route_map.draw(crowds.route_map(1, ("GRÜẞE GRÖẞE AÑEJO",)), language)


def box(at, text, size, _, align):
    width = text_width(text, size)
    left = at[0] - width * "lmr".index(align) / 2
    return text, left, left + width, at[1] - size / 2, at[1] + size / 2


def labels(canvas):
    return [box(*each) for each in canvas._texts]


@pytest.mark.parametrize("code", catalogues.codes())
def test_labels_fit(code, monkeypatch):
    monkeypatch.setattr(Canvas, "png", labels)
    faults = []
    for boxes in pictures(catalogues.language(code)):
        faults += [text for text, left, right, *_ in boxes if left < EDGE or right > WIDTH - EDGE]
        faults += [
            (a[0], b[0])
            for a, b in combinations(boxes, 2)
            if a[1] < b[2] + 2 and b[1] < a[2] + 2 and a[3] < b[4] and b[3] < a[4]
        ]
    assert not faults, faults


@pytest.mark.parametrize("code", catalogues.codes())
def test_no_label_runs_into_a_bar(code, monkeypatch):
    bars = []
    monkeypatch.setattr(charts, "paint_bar", lambda _, bar, part: bars.append(bar))
    monkeypatch.setattr(Canvas, "png", labels)
    for text, left, right, top, bottom in charts.draw(REPORT, catalogues.language(code)):
        beside = [bar for bar in bars if bar[1] < bottom and top < bar[3]]
        assert all(right < bar[0] or bar[2] < left for bar in beside), text
