from tests.support.server import ladder_route, lock_word, turns


async def test_from_setup_through_a_restart_to_the_next_day(new_server):
    server = new_server
    alice, hatter = server.member("Alice"), server.member("Hatter")
    assert (await server.set_up()).private
    [post] = server.dailies()
    ladder, shift = server.today("ladder"), server.today("shift")
    assert f"{ladder['start']} → {ladder['end']}".upper() in post
    assert shift["start"].upper() in post and f"Par {shift['par']}" in post and "<t:" in post

    board = await alice.click(post, "Play ladder")
    for word in ladder_route(ladder["start"], ladder["end"])[1:-1]:
        board = await alice.type(board, word)
    assert board.private and "at par" in board and "100 points" in board
    lock = await alice.click(post, "Play shift")
    for place, direction in turns(shift["start"], lock_word(shift["start"])):
        lock = await alice.turn(lock, place, direction)
    assert "at par" in lock and "100 points" in lock

    assert "Step 1: ZZZZ" in await hatter.slash("ladder", chain="zzzz")
    long_way = await hatter.solve("ladder", over_par=3)
    points = 100 * ladder["par"] // (ladder["par"] + 3)
    assert "3 over par" in long_way and f"{points} points" in long_way
    table = await hatter.slash("leaderboard")
    assert f" 1 Alice · 200 🥇 · 2 aces\n 2 Hatter · {points} 🥈" in table

    await server.restart()
    assert "100 points" in await alice.click(post, "Play ladder")
    board = await hatter.click(long_way, "Try again")
    assert f"Your best so far: {ladder['par'] + 3} moves" in board
    assert len(server.dailies()) == 1

    await server.next_day()
    assert [daily.title for daily in server.dailies()] == [
        "Doublets #1 · Monday 5 January",
        "Doublets #2 · Tuesday 6 January",
    ]
    for old, label in ((post, "Play ladder"), (board, "Type")):
        closed = await hatter.click(old, label)
        assert "Ladder #1 has closed" in closed
    assert "Ladder #2" in await hatter.click(closed, "Play today's ladder")
