from io import BytesIO

import pytest
from PIL import Image

from bot.i18n import ENGLISH
from bot.puzzles.games import GAMES
from cogs.pictures.canvas import GOLD, MUTED, NIGHT, WHITE
from cogs.results import chart
from tests.cogs.pictures.pixels import Picture, bars_of
from tests.support.labels import DATES

MONTH = [(day, {"ladder": 100 - day % 4 * 20, "shift": day * 3}) for day in range(1, 31)]


def draw(days, at_par=frozenset(), aces=frozenset()):
    return chart.draw(DATES, days, at_par, aces, ENGLISH)


@pytest.mark.parametrize("days", [[], [(1, {})], [(30, {"shift": 0})], MONTH])
def test_the_chart_is_small_and_wide(days):
    png = draw(days)
    image = Image.open(BytesIO(png))
    assert image.width == 720 > 1.4 * image.height
    assert len(png) < 30_000
    assert png == draw(days)
    assert 0 < len(chart.alt_text(days, set(), set(), ENGLISH)) <= 1000


def test_each_game_has_its_own_row(monkeypatch):
    for name in "abcd":
        monkeypatch.setitem(GAMES, name, GAMES["shift"])

    def height(*games):
        return Image.open(BytesIO(draw([(1, dict.fromkeys(games, 50))]))).height

    assert height("a") < height("a", "b") < height("a", "b", "c", "d")


def test_bars_stand_in_proportion_to_points_under_the_par_line():
    rows = bars_of(Picture(draw(MONTH)))
    for game, bars in zip(("ladder", "shift"), rows, strict=True):
        scores = [points[game] for _, points in MONTH]
        with_slivers = [max(score, 5) for score in scores]
        assert [bar.points for bar in bars] == pytest.approx(with_slivers, abs=2)
        assert [(bar.gold, bool(bar.mark)) for bar in bars] == [(s == 100,) * 2 for s in scores]


def test_par_after_a_hint_is_marked_and_no_points_differ_from_a_day_off():
    days = [(4, {"shift": 85}), (5, {"shift": 85}), (6, {}), (7, {"shift": 0})]
    picture = Picture(draw(days, {(4, "shift")}))
    [[hinted, over, nought]] = bars_of(picture)
    assert hinted.mark == "dot" and not over.mark and hinted.points == over.points
    assert 0 < nought.points < 6
    assert nought.x - over.x == pytest.approx(2 * (over.x - hinted.x), abs=2)
    assert picture.says("Shift", 15, WHITE, NIGHT) and picture.says("par", 13, GOLD, NIGHT)
    assert picture.says("★ 0 aces · 1 at par · average 57", 13, MUTED, NIGHT)
    assert picture.says("7 Sep", 13, MUTED, NIGHT)


def test_the_alt_text_sums_up_each_game():
    days = [(4, {"ladder": 100}), (5, {}), (6, {"shift": 40, "ladder": 80})]
    assert chart.alt_text(days, set(), {(4, "ladder")}, ENGLISH) == (
        "A bar chart of points for days 4 to 6, where par is 100. "
        "Ladder: played 2 of 3, 1 ace, 1 at par, average 90, latest 80. "
        "Shift: played 1 of 3, 0 aces, 0 at par, average 40, latest 40."
    )
