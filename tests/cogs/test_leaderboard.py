async def test_ties_share_a_rank_and_pages_keep_the_callers_row(server):
    members = [server.member(f"Player{number:02}") for number in range(12)]
    for member in members[:-1]:
        await member.slash("ladder", chain="cord card ward")
    last = members[-1]
    await last.slash("ladder", chain="cord word wore ware")
    first_page = await last.slash("leaderboard")
    assert first_page.text.count(" 1 Player") == 10 and "You\n12 Player11 · 80" in first_page
    copy = await members[0].click(first_page, "Next")
    assert copy.private and "You\n 1 Player00" in copy
    second_page = await last.click(first_page, "Next")
    assert not second_page.private and " 1 Player10 · 100 🥇\n12 Player11" in second_page


async def test_periods_and_games_are_summed_apart(server, alice):
    await alice.solve("ladder")
    await server.restart(down_for=27 * 24 * 3600)
    for games in (["ladder"], ["ladder", "shift"], ["shift"]):
        for game in games:
            await alice.solve(game)
        if games != ["shift"]:
            await server.next_day()
    assert server.today("shift")["date"] == "2026-02-03"
    for period, points in {"today": 100, "week": 300, "month": 400, "all": 500}.items():
        assert f"Alice · {points}" in await alice.slash("leaderboard", period=period)
    assert "Alice · 300" in await alice.slash("leaderboard", game="ladder", period="all")
    assert "Alice · 200" in await alice.slash("leaderboard", game="shift", period="week")
