"""A rating and its class move once for each puzzle, whichever process hears of it."""

import asyncio

from tests.process.several import several
from tests.support.server import lock_word

OPEN = """SELECT user_id, series_id, start FROM rated_puzzles JOIN puzzles ON id = puzzle_id
    WHERE outcome IS NULL"""


async def test_players_in_two_processes_at_once(postgres):
    async with several(postgres.new_database(), 2) as stage:
        here, there = stage.servers
        players = [here.player(f"P{each}") for each in range(8)]
        pairs = [(player, there.player(user=player.user)) for player in players]

        async def everyone_asks():
            asking = (each.slash("practice", game="shift") for pair in pairs for each in pair)
            return await asyncio.gather(*asking)

        await everyone_asks()
        assert len(stage.rows(OPEN)) == 8
        twins, shown = [each for pair in pairs for each in pair], await everyone_asks()
        await asyncio.gather(
            *(each.click(seen, "Skip it (a loss)") for each, seen in zip(twins, shown, strict=True))
        )
        assert stage.rows("SELECT DISTINCT played FROM ratings") == [(1,)]
        assert len(stage.rows(OPEN)) == 8

        starts = {user_id: start for user_id, _, start in stage.rows(OPEN)}
        forms = [
            (each, await each.click(seen, "Type"))
            for _ in range(2)
            for each, seen in zip(twins, await everyone_asks(), strict=True)
            if "here it is again" in seen.text
        ]
        answers = (each.submit(form, lock_word(starts[each.user.id])) for each, form in forms)
        assert ["Won" in each.text for each in await asyncio.gather(*answers)] == [True] * 16
        assert stage.rows("SELECT DISTINCT played, run FROM ratings") == [(2, 1)]
        assert stage.rows("SELECT sum(results) FROM class_ratings") == [(16,)]
