async def test_it_lists_every_command_that_works_there(server, alice):
    in_a_server = await alice.slash("help")
    assert all(
        f"/{each.name}" in in_a_server
        for each in server.bot.tree.get_commands()
        if each.name != "help"
    )
    assert "/ladder /shift /hint /review" in in_a_server
    in_a_dm = await alice.in_dm().slash("help")
    assert "/stats" in in_a_dm and "/puzzles" not in in_a_dm
