"""In every language, a picture's labels stay inside it and clear of one another."""

import pytest

from bot.i18n import catalogues
from bot.puzzles.games import GAMES
from cogs.pictures import route_map
from cogs.pictures.canvas import Canvas
from cogs.results import chart
from tests.cogs.pictures import crowds
from tests.support.labels import DATES, check_labels, labels

MONTH = range(1, 31)


def pictures(language):
    days = [(day, dict.fromkeys(GAMES, 100)) for day in MONTH]
    aces = {(day, game) for day in MONTH for game in GAMES}
    yield chart.draw(DATES, days, aces, aces, language)
    par = [(f"COLD {number:04} WARM", 1, "Sam") for number in range(40)]
    crowded = crowds.route_map(2, ("COLD CORD WARM", 1500), ("COLD BOLD BALD WARM", 120), *par)
    yield route_map.draw(crowded, language)
    yield route_map.draw(crowds.route_map(1, ("GRÜẞE GRÖẞE AÑEJO",)), language)


@pytest.mark.parametrize("code", catalogues.codes())
def test_labels_fit(code, monkeypatch):
    monkeypatch.setattr(Canvas, "png", labels)
    check_labels(pictures(catalogues.language(code)))
