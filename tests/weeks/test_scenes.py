"""Orders of play that the short run is unlikely to reach."""

import pytest

from . import comparisons
from .actions.players import Go


@pytest.mark.parametrize("seed", [1])
async def test_a_refused_word_keeps_a_daily_the_usual_one(run):
    await run.set_up()
    german = Go(run, "ladder", "Al", run.model.series["Berlin"])
    await german.type("q" * len(german.puzzle.start), None)
    english = Go(run, "shift", "Al", run.model.series["Honolulu"])
    await english.open()
    assert run.model.usual["Al"] == "de"
    [stored] = run.scene.first.query(
        "SELECT daily FROM player_languages WHERE user_id = ?", german.person.id
    )
    assert stored == ("de",)
    await comparisons.own_export(run, "Al")
