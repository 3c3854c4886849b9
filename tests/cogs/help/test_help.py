async def commands(member):
    return await member.click(await member.slash("help"), "Commands")


async def test_it_shows_the_games_and_keeps_the_rest_behind_buttons(server, alice):
    shown = await alice.slash("help")
    assert shown.labels == ["Play ladder", "Play shift", "Rules", "Commands"]
    assert "COLD → CORD" in shown and "CBU → CAU" in shown and "/stats" not in shown
    assert "Ladder #1" in await alice.click(shown, "Play ladder")
    rules = await alice.click(await alice.chat("help"), "Rules")
    assert rules.private and "Slips and aces" in rules


async def test_it_lists_every_command_that_works_there(server, alice):
    assert "/puzzles" not in await commands(alice)
    in_a_server = await commands(server.moderator)
    assert all(
        f"/{each.name}" in in_a_server
        for each in server.bot.tree.get_commands()
        if each.name != "help"
    )
    assert "/ladder /shift /hint /review" in in_a_server
    in_a_dm = await commands(alice.in_dm())
    assert "/stats" in in_a_dm and "/puzzles" not in in_a_dm
