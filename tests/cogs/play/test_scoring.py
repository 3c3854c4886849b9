"""Which finish counts."""

PAR = "cord card ward"
ONE_OVER = "cord word wore ware"


def counted(server):
    [result] = server.query("SELECT moves, points, first_at_par FROM results")
    return tuple(result)


async def start_again_with_two_hints(member, board):
    await member.click(board, "Try again")
    for _ in range(2):
        await member.slash("hint", game="ladder")


async def test_a_shorter_finish_that_scores_less_does_not_count(server, alice):
    await start_again_with_two_hints(alice, await alice.slash("ladder", chain=ONE_OVER))
    assert "best still counts: 5 moves, 80 points" in await alice.slash("ladder", chain=PAR)
    assert counted(server) == (5, 80, False)


async def test_of_two_finishes_with_equal_points_the_shorter_counts(server, alice):
    board = await alice.solve("ladder", 4)
    assert counted(server) == (8, 50, False)
    await start_again_with_two_hints(alice, board)
    await alice.slash("ladder", chain=ONE_OVER)
    assert counted(server) == (5, 50, False)


async def test_hints_come_off_the_points_that_are_kept(server, alice):
    await alice.slash("hint", game="ladder")
    await alice.slash("ladder", chain=PAR)
    assert counted(server) == (4, 85, True)
