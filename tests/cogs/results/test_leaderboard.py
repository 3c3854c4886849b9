import pytest

from cogs.framework.screens.screen import Screen, button
from tests.cogs.pictures.pixels import Picture, bars_of
from tests.support import databases


async def test_ties_share_a_rank_and_pages_keep_the_callers_row(server):
    members = [server.member(f"Player{number:02}") for number in range(12)]
    for member in members[:-1]:
        await member.slash("ladder", chain="cord card ward")
    last = members[-1]
    await last.slash("ladder", chain="cord word wore ware")
    first_page = await last.slash("leaderboard")
    assert first_page.text.count(" 1 Player") == 10 and "You\n12 Player11 · 80" in first_page
    second_page = await last.click(first_page, "Next")
    assert second_page.private and " 1 Player10 · 100 🥇 · 1 ace\n12 Player11" in second_page
    assert not server.public("eaderboard")
    await last.click(second_page, "Post to channel")
    [posted] = server.public("eaderboard")
    assert "12 Player11" in posted and "You" not in posted
    copy = await members[0].click(posted, "See my place")
    assert copy.private and "You\n 1 Player00" in copy


async def test_slips_order_a_day_and_aces_a_longer_table(server, alice):
    bob, old, zed = map(server.member, ("Bob", "Old", "Zed"))
    for member, dropped in ((alice, "bold bolt"), (bob, "bold"), (old, "bold")):
        await member.slash("ladder", chain=dropped)
    for member in (alice, bob, old, zed):
        await member.slash("ladder", chain="cold cord card ward")
    for member in (alice, bob, zed):
        await member.slash("shift", word="dog")
    await zed.solve("shift")
    await bob.solve("shift")
    with databases.connect(server.database) as db:
        db.execute("UPDATE results SET slips = 0 WHERE user_id = ?", (old.id,))

    assert (
        " 1 Old · 100 🥇\n 1 Zed · 100 🥇\n 3 Bob · 100 🥉 · 1 slip\n 4 Alice · 100 · 2 slips\n\n"
        "You\n 4 Alice · 100 · 2 slips\nTies go to fewer slips"
    ) in await alice.slash("leaderboard", game="ladder", period="today")
    both = await alice.slash("leaderboard", period="today")
    assert " 1 Zed · 200 🥇 · 1 slip\n 2 Bob · 200 🥈 · 2 slips" in both
    for period in ("week", "month", "all"):
        table = await alice.slash("leaderboard", game="ladder", period=period)
        assert " 1 Zed · 100 🥇 · 1 ace\n 2 Alice · 100 🥈\n 2 Bob · 100 🥈\n 2 Old" in table
    assert "All time rank 1 of 4 · 200 points · 1 ace" in await zed.slash("stats")
    assert "All time rank 2 of 4 · 200 points" in await bob.slash("stats")

    exported = [each["slips"] for each in server.export()["results"] if each["game"] == "ladder"]
    assert exported == [2, 1, 0, 0]
    await server.next_day()
    recap = server.latest("Recap")
    assert "👑 Ace · Zed\n👑 Par · Old · 100 points · no slips\n🎯 Par · Alice and Bob\n" in recap
    assert recap.text.count("Ace") == 1
    assert "👑 Par · Bob and Zed · 100 points\n🟢 +1 · Alice" in recap
    sheet = await (await server.moderator.slash("puzzles export")).attachment()
    heading, *rows = sheet.decode().splitlines()
    assert heading.endswith(",points,slips,ace,ranked")
    assert [row.split(",100,")[1] for row in rows[:4]] == ["2,0,1", "1,0,1", "0,0,1", "0,1,1"]


async def test_a_released_tables_buttons_answer_in_private(server, alice):
    await alice.solve("ladder")
    released = Screen(
        text="Table", rows=[[button("Week", "ranks", "both", "week", 0, alice.id, "tab")]]
    )
    await server.bot.get_channel(server.channel.id).send(**released.as_new(server.bot.language))
    table = await alice.click(server.public()[-1], "Week")
    assert table.private and "You\n 1 Alice" in table and server.public()[-1].text == "Table"


async def test_public_replies_cannot_flood_a_channel(server, alice):
    await alice.solve("ladder")
    assert "You" not in await alice.chat("leaderboard")
    replies = [await alice.slash(command) for command in ("stats", "champions") * 2]
    assert [reply.private for reply in replies] == [False, False, True, True]
    assert (await alice.chat("leaderboard")).labels == ["Open"]
    table = await alice.slash("leaderboard")
    assert "Try again in 5 minutes" in await alice.click(table, "Post to channel")
    await server.wait(301)
    await alice.click(table, "Post to channel")
    assert len(server.public("eaderboard")) == 2


async def test_stats_agree_about_par_after_a_hint_and_know_who_has_begun(server, alice):
    await alice.slash("hint", game="ladder")
    assert "hasn't finished one yet" in await alice.slash("stats")
    await alice.solve("ladder")
    stats = await alice.slash("stats")
    assert "Par rate 100%" in stats
    assert "0 aces, 1 at par, average 85" in stats.message.attachments[0].description


async def test_the_stats_chart_shows_each_days_points(server, alice):
    await alice.solve("ladder", over_par=4)
    await alice.solve("shift")
    await server.next_day()
    await alice.slash("hint", game="ladder")
    await alice.solve("ladder")
    ladder, shift = bars_of(Picture(await (await alice.slash("stats")).attachment()))
    assert [bar.points for bar in ladder + shift] == pytest.approx([50, 85, 100], abs=2)
    assert [bar.mark for bar in ladder + shift] == [None, "dot", "star"]
    assert shift[0].x == ladder[0].x < ladder[1].x


async def test_a_week_runs_from_monday_to_sunday(server, alice):
    await alice.solve("ladder")
    for _ in range(6):
        await server.next_day()
    await alice.solve("shift")
    assert "Alice · 200" in await alice.slash("leaderboard", period="week")
    await server.next_day()
    assert "Nobody has scored" in await alice.slash("leaderboard", period="week")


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
