"""Help on one puzzle never solves another that is open."""


async def give_up(member, board):
    return await member.click(await member.click(board, "Give up"), "Yes, give up")


async def test_a_crossing_challenge_or_solve_keeps_an_open_one_secret(server, alice):
    hatter = server.member("Hatter")
    await hatter.slash("challenge", start="cat", end="dog")
    first = server.latest("Challenge")
    await hatter.slash("challenge", start="fog", end="cat")
    board = await alice.click(server.latest("Challenge"), "Play")
    assert "crosses it" in await alice.click(board, "Hint (−15)")
    question = await alice.click(board, "Give up")
    assert "can't show the solution yet" in question
    locked = await alice.click(question, "Yes, give up")
    assert "crosses it" in locked and "Solution" not in locked
    assert "crosses it" in await alice.click(locked, "Review")
    assert "crosses it" in await alice.slash("solve", start="cot", end="dog")
    assert "the fewest" in await alice.slash("solve", start="pin", end="win")
    assert "Solution: CAT" in await give_up(alice, await alice.click(first, "Play"))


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


async def test_an_archive_copy_keeps_the_same_challenge_secret(server, alice):
    await server.next_day()
    await server.member("Hatter").slash("challenge", start="warm", end="cold")
    board = await alice.slash("archive", game="ladder", number=1)
    assert "open as a challenge" in await alice.click(board, "Hint (−15)")
    locked = await give_up(alice, board)
    assert "open as a challenge" in locked and "Solution" not in locked
    await give_up(alice, await alice.click(server.latest("Challenge"), "Play"))
    assert "Review" in (await alice.click(locked, "Review")).title


async def test_a_race_board_offers_no_review(server, alice):
    await alice.slash("race", game="ladder")
    locked = await give_up(alice, await alice.click(server.latest("race"), "Start now"))
    assert "Solution" in locked and not locked.labels
