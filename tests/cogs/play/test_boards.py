import pytest

PAR = "cord card ward"


async def test_a_ladder_is_built_undone_and_restarted(alice):
    board = await alice.type(await alice.slash("ladder"), "cord card")
    assert "CO**R**D" in board.raw and "C**A**RD" in board.raw
    board = await alice.click(board, "Undo")
    assert "CORD" in board and "CARD" not in board
    board = await alice.click(board, "Restart")
    assert "CORD" not in board and "Undo" not in board.labels


async def test_a_form_and_its_board_outlive_a_restart(server, alice):
    form = await alice.click(await alice.slash("ladder", chain="cord"), "Type")
    await server.restart()
    assert "Solved in 4 moves" in await alice.submit(form, "card ward")


async def test_the_best_finish_counts(server, alice):
    assert "80 points" in await alice.slash("ladder", chain="cord word wore ware")
    worse = await alice.slash("ladder", chain="cord core bore wore ware")
    assert "66 points" in worse and "Your best still counts: 5 moves, 80 points" in worse
    assert [result["points"] for result in server.export()["results"]] == [80]
    await alice.slash("ladder", chain=PAR)
    assert " 1 Alice · 100" in await alice.slash("leaderboard", period="all")


async def test_giving_up_asks_first_then_shows_the_solution_and_is_final(server, alice):
    question = await alice.click(await alice.slash("ladder"), "Give up")
    assert "score 0" in question and not server.export()["results"]
    question = await alice.click(await alice.click(question, "Keep playing"), "Give up")
    assert "COLD → CORD → CARD → WARD → WARM" in await alice.click(question, "Yes, give up")
    assert "You gave up" in await alice.slash("ladder", chain=PAR)
    [result] = server.export()["results"]
    assert (result["moves"], result["points"]) == (None, 0)


async def test_giving_up_keeps_an_earlier_finish(server, alice):
    board = await alice.click(await alice.slash("ladder", chain="cord word wore ware"), "Try again")
    final = await alice.click(await alice.click(board, "Give up"), "Yes, give up")
    assert "final: 5 moves, 80 points" in final


async def test_the_lock_shows_its_running_cost_and_resets(alice):
    lock = await alice.turn(await alice.slash("shift"), 1)
    lock = await alice.turn(lock, 1)
    assert "[R]  J   ▲2" in lock and "[D] (P) [H]" in lock and "· 2 moves" in lock
    lock = await alice.click(lock, "Restart")
    assert "[D] [P] [H]" in lock and "· 0 moves" in lock
    assert "Solved in 2 moves" in await alice.type(lock, "dog")


async def test_a_six_letter_lock_fits_and_keeps_its_wrap_rule(new_server):
    await new_server.configure(games="shift", shift_length=6, wrap=False)
    await new_server.set_up()
    await new_server.configure(wrap=True)
    alice = new_server.member("Alice")
    lock = await alice.slash("shift")
    assert "Z and A are not neighbours" in await alice.more(lock)
    assert "not neighbours" in new_server.dailies()[0]
    assert sum(button.label[-1] in "▲▼" for button in lock.buttons) == 12
    assert "no ladder puzzle" in await alice.slash("ladder")


async def test_share_posts_one_card_without_words(server, alice):
    board = await alice.slash("ladder", chain="cord word wore ware")
    board = await alice.click(board, "Share")
    assert "Share" not in board.labels
    assert "Share" not in (await alice.slash("ladder", chain=PAR)).labels
    [card] = server.public("solved")
    assert "Alice solved Ladder #1" in card and "🟩💧💧💧🟩🟩🟩" in card and "100 points" in card
    assert not any(word in card.text.upper() for word in ("CORD", "WORD", "WORE", "WARE"))


async def test_sharing_can_be_turned_off(server, alice):
    board = await alice.slash("ladder", chain=PAR)
    await server.configure(share=False)
    assert "turned off" in await alice.click(board, "Share")
    assert "Share" not in (await alice.slash("ladder")).labels


@pytest.mark.parametrize("command", ["ladder", "shift"])
async def test_playing_before_setup_says_what_to_do(new_server, command):
    assert "/puzzles panel" in await new_server.member("Alice").slash(command)


async def test_undo_on_an_older_board_takes_nothing_back(alice):
    older = await alice.slash("ladder", chain="cord")
    await alice.slash("ladder", chain="word wore core care")
    board = await alice.click(older, "Undo")
    assert "CARE" in board
    assert "CARE" not in await alice.click(board, "Undo")
