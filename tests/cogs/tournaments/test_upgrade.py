"""A tournament that was under way in a database of format 2."""

from tests.cogs import test_upgrade_2 as upgrade

nonces = upgrade.nonces
changes = upgrade.changes
world = upgrade.world


async def test_who_ranks_and_who_is_named_stay_as_they_were(world):
    for person in (world.Setter, world.Cheat, world.Gone):
        await person.solve("ladder")
    table = await world.Ann.slash("leaderboard", period="tournament")
    assert "Cy" in table and "Shy" not in table and "Setter" not in table
    assert "Hearts" in table and "300" in table
