from bot.core.cooldowns import SEARCHES


async def test_every_search_draws_on_one_limit_for_each_person(server, alice):
    for _ in range(SEARCHES.uses):
        await alice.slash("archive", game="ladder", number=9)
    for refused in (
        await alice.slash("archive", game="ladder", number=9),
        await alice.slash("hint", game="ladder"),
        await alice.slash("practice", game="shift"),
        await alice.slash("solve", start="cat", end="dog"),
        await alice.review("ladder"),
    ):
        assert "a lot at once" in refused
    assert "100 points" in await alice.solve("ladder")
    assert "💡" in await server.member("Hatter").slash("hint", game="ladder")
