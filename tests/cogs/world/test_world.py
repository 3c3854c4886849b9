"""The world table, stats outside servers, and the world in a recap."""

from tests.support.server import DAY, HOUR, Member, answer_to


async def _give_up(player, game):
    await player.review(game)


def _nicknamed(server, name, nickname):
    user = server.env.create_user(name.lower(), global_name=name)
    return Member(server, server.guild.add_member(user, nick=nickname))


async def test_the_world_counts_everyone_and_names_only_those_who_ask(new_server):
    server = new_server
    await server.configure(source="shared")
    await server.set_up()
    alice, bob = _nicknamed(server, "*Al*", "Queen of Hearts"), server.member("Bob")
    zoe, yan, xi = map(server.stranger, ("Zoe", "Yan", "Xi"))
    assert "Nobody has scored yet" in await zoe.slash("leaderboard")

    await alice.slash("privacy world")
    await zoe.solve("ladder")
    await zoe.solve("shift")
    await alice.solve("ladder")
    await yan.solve("ladder", 2)
    await _give_up(bob, "ladder")
    await _give_up(xi, "ladder")

    table = await bob.slash("leaderboard", scope="world", period="today")
    assert table.private and table.title == "🌍 World table · Monday 5 January"
    assert "5 players\n 2 *Al* · 100 🥈\n" in table and r"\*Al\*" in table.raw
    assert "You rank 4 of 5 · ahead of 0% of other players" in table
    assert "/privacy world" in table
    assert not any(name in table for name in ("Queen", "Zoe", "Yan", "Xi", "Bob"))
    assert "You rank 3 of 5 · ahead of 50%" in await yan.installed().slash("leaderboard")
    locks = await alice.slash("leaderboard", scope="world", game="shift")
    assert "1 player, who hasn't chosen" in locks and "You have no result here yet" in locks
    assert "only in a server" in await zoe.slash("leaderboard", scope="server")
    assert "Zoe" not in await bob.slash("leaderboard")

    joined = await zoe.slash("privacy world")
    week = await bob.click(table, "Week")
    assert " 1 Zoe · 200 🥇 · 2 aces\n 2 *Al* · 100 🥈 · 1 ace" in week
    await zoe.click(joined, "Take my name off")
    assert "Zoe" not in await bob.click(week, "All time") and not server.mentions_of("Zoe")

    await xi.click(await xi.slash("privacy delete"), "Yes, delete")
    assert "You rank 3 of 4 · ahead of 33%" in await yan.slash("leaderboard")

    await server.stranger("Wu").solve("ladder")
    await server.wait(20 * HOUR + 60)
    recap = server.latest("Recap")
    assert "🌍 Par for 50% here, 60% everywhere · 5 players in all" in recap
    assert "Nobody here played this one.\n🌍 Par for 100% everywhere · 1 player in all" in recap
    assert "Zoe" not in recap and "Yan" not in recap

    await zoe.solve("ladder")
    assert "You rank 1 of 1\n" in await zoe.slash("leaderboard", period="today")
    assert "only your own" in await yan.slash("stats", member=zoe.actor)
    stats = await zoe.installed(in_server=True).slash("stats")
    assert stats.private and stats.title == "📈 Zoe · Shared daily"
    assert "Streak 2 days" in stats and await stats.attachment()
    assert "This month rank 1 of 5 · 300 points · 3 aces · ahead of 100% of other players" in stats


async def test_a_world_name_spoils_no_open_puzzle(server, alice):
    """The server's own ladder is COLD to WARM."""
    await alice.in_dm().slash("ladder")
    route = answer_to(server.shared_today("ladder"))
    spoiler = server.stranger("cord card ward")
    await spoiler.solve("shift")
    cheat = server.stranger(route)
    await cheat.solve("shift")
    for each in (spoiler, cheat):
        await each.slash("privacy world")

    assert (await alice.slash("leaderboard", scope="world")).text.count("name withheld") == 2
    assert route not in await alice.in_dm().slash("leaderboard")
    await server.wait(DAY)
    table = await alice.slash("leaderboard", scope="world")
    assert "cord card ward" in table and "withheld" not in table

    server.env.backend.get_user(spoiler.id).global_name = "Jo"
    await spoiler.slash("leaderboard")
    table = await alice.slash("leaderboard", scope="world")
    assert " 1 Jo" in table and "cord" not in table


async def test_the_world_table_turns_pages_in_chat_too(server, alice, monkeypatch):
    monkeypatch.setattr("bot.features.world.world_table.PAGE_SIZE", 2)
    for name in ("Xi", "Yo", "Zu"):
        player = server.stranger(name)
        await player.solve("shift", 2 * (name == "Zu"))
        await player.slash("privacy world")
    pointer = await alice.chat("leaderboard world")
    assert "Xi" not in pointer
    first = await alice.click(pointer, index=0)
    assert " 1 Xi" in first and " 1 Yo" in first and "Zu" not in first
    last = await alice.click(first, "Next")
    assert " 3 Zu" in last and "Page 2 of 2" in last and "Next" not in last.labels
