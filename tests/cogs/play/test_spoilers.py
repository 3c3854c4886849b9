"""Help on one puzzle never solves another that is open."""


async def give_up(member, board):
    return await member.click(await member.click(board, "Give up"), "Yes, give up")


async def test_help_waits_for_the_daily_of_another_server_where_the_caller_plays(server, alice):
    other = await server.another()
    await alice.slash("ladder", chain="cord")
    visitor = type(alice)(other, other.guild.add_member(alice.actor.user))
    await server.env.settle()
    for start, end in (("cold", "warm"), ("head", "tail")):
        assert "another of your servers" in await visitor.slash("solve", start=start, end=end)
    assert "CORD" in await other.member("Dodo").slash("solve", start="cold", end="warm")
    await visitor.slash("challenge", start="cold", end="warm")
    board = await visitor.click(other.latest("Challenge"), "Play")
    assert "another of your servers" in await visitor.click(board, "Hint (−15)")
    await give_up(alice, await alice.slash("ladder"))
    assert "the fewest" in await visitor.slash("solve", start="pink", end="wink")
