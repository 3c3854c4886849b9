from itertools import pairwise

import pytest

from bot.puzzles.game import DIFFICULTIES
from tests.support.dailies import dailies_in_a_row
from tests.support.solvers import effort, share_harder

DAYS = 30


@pytest.mark.parametrize("game", ["ladder", "shift"])
async def test_each_difficulty_takes_simulated_people_more_effort_than_the_one_below(game):
    efforts = [
        [effort(daily) async for daily, _ in dailies_in_a_row(game, difficulty, DAYS)]
        for difficulty in DIFFICULTIES
    ]
    shares = [share_harder(above, than=below) for below, above in pairwise(efforts)]
    assert min(shares) >= 90, shares
