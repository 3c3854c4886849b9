from io import BytesIO

import pytest
from PIL import Image

from cogs.ui.pictures import chart

MONTH = [(day, {"ladder": 100 - day % 4 * 20, "shift": day * 3}) for day in range(1, 31)]


@pytest.mark.parametrize("days", [[], [(1, {})], [(9999, {"shift": 0})], MONTH])
def test_the_chart_is_small_and_wide(days):
    png = chart.draw(days)
    image = Image.open(BytesIO(png))
    assert image.width == 720 > 1.5 * image.height
    assert len(png) < 30_000
    assert png == chart.draw(days)
    assert 0 < len(chart.alt_text(days)) <= 1000


def test_each_game_has_its_own_row():
    def height(*games):
        return Image.open(BytesIO(chart.draw([(1, dict.fromkeys(games, 50))]))).height

    assert height("a") < height("a", "b") < height("a", "b", "c", "d")


def test_the_alt_text_sums_up_each_game():
    days = [(4, {"ladder": 100}), (5, {}), (6, {"shift": 40, "ladder": 80})]
    assert chart.alt_text(days) == (
        "A bar chart of points for days 4 to 6, where par is 100. "
        "Ladder: played 2 of 3, 1 at par, average 90, latest 80. "
        "Shift: played 1 of 3, 0 at par, average 40, latest 40."
    )
