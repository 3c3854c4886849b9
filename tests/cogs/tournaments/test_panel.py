"""Tournaments, by the panel's buttons and forms alone."""

from tests.cogs.tournaments.support import rows, table
from tests.support.server import prefilled


async def test_a_tournament_is_planned_changed_by_two_and_ended(server, alice):
    mod, red, blue = server.moderator, await server.plain_role("R"), await server.plain_role("B")
    await alice.solve("ladder")
    form = await mod.click(await mod.open("Calendar"), "New tournament")
    typed = {"Name": "Cup", "First day": "2 Jan", "Last day": "friday", "Teams": [red, blue]}
    refused = await mod.fill(form, typed)
    assert "First day: " in refused and "in the past" in refused
    await server.restart()
    form = await mod.click(refused, "Edit")
    assert prefilled(form)["Teams"] == [red.id, blue.id]
    made = await mod.fill(form, {"First day": "thursday"})
    assert "Teams: R and B" in made and "Cup" in await mod.slash("puzzles panel")

    async def change():
        return await mod.click(await mod.choose(await mod.open("Calendar"), "Cup"), "Change")

    renaming, regrouping, moving = await change(), await change(), await change()
    assert "under way" in await mod.fill(moving, {"First day": "today", "Teams": [blue]})
    assert rows(await table(alice), "Players") == [(1, "Alice", 100)]
    assert "has begun" in await mod.fill(regrouping, {"Teams": None})
    assert list(prefilled(await change())) == ["Name", "Last day"]
    saved = await mod.fill(renaming, {"Name": "Bowl"})
    assert "Bowl · Monday 5 January to Friday 9 January" in saved and "Teams: B" in saved
    assert "Bowl is over" in await mod.click(await mod.click(saved, "End it early"), "End Bowl")
