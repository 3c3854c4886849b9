"""A second tap lands on whatever the first one drew under the finger."""

import pytest

HINT = "Hint (−15)"


@pytest.mark.parametrize("gap", [0.17, 0.4])
async def test_a_letter_tapped_twice_plays_no_word(alice, gap):
    keypad = await alice.click(await alice.slash("ladder"), "L")
    assert (await alice.click(keypad, "R", after=gap)).labels == keypad.labels
    assert "CORD" not in await alice.slash("ladder")
    assert "CORD" in await alice.click(keypad, "R", after=0.41)


async def test_hint_tapped_three_times_buys_one(alice):
    board = bought = await alice.click(await alice.slash("ladder"), HINT)
    for _ in range(2):
        board = await alice.click(board, "More…", after=0.3)
        assert HINT not in board.labels
    assert (await alice.slash("ladder")).text == bought.text


async def test_undo_tapped_twice_takes_back_one_word(alice):
    board = await alice.click(await alice.slash("ladder", chain="cord card"), "Undo")
    await alice.click(board, "Undo", after=0.2)
    board = await alice.slash("ladder")
    assert "CORD" in board and "CARD" not in board


async def test_back_tapped_twice_undoes_nothing(alice):
    keypad = await alice.click(await alice.slash("ladder", chain="cord"), "O")
    await alice.click(await alice.click(keypad, "Back"), "Undo", after=0.34)
    assert "CORD" in await alice.slash("ladder")


async def test_more_tapped_twice_buys_no_hint(alice):
    await alice.click(await alice.more(await alice.slash("ladder")), HINT, after=0.34)
    assert "💡" not in await alice.slash("ladder")


async def test_a_tap_that_opens_a_new_message_guards_it_too(server, alice):
    await alice.slash("ladder", chain="cord")
    await alice.click(await alice.click(server.dailies()[-1], index=0), "Undo", after=0.3)
    assert "CORD" in await alice.slash("ladder")


async def test_a_second_tap_confirms_nothing(alice):
    question = await alice.click(await alice.slash("ladder"), "Give up")
    await alice.click(question, "Yes, give up", after=0.2)
    assert "You gave up" not in await alice.slash("ladder")


async def test_a_dial_turns_twice_but_not_after_another_button(alice):
    board = await alice.turn(await alice.slash("shift"), 0)
    board = await alice.turn(board, 0, after=0.17)
    assert "· 2 moves" in board
    board = await alice.turn(await alice.click(board, "Restart"), 0, after=0.17)
    assert "· 0 moves" in board


async def test_other_people_tap_in_the_same_instant(server, alice):
    for player in (alice, server.member("Bob")):
        assert HINT in (await player.click(await player.slash("ladder"), "More…", after=0)).labels


async def test_pages_turn_as_fast_as_they_are_tapped(server):
    for index in range(22):
        await server.member(f"Q{index}").solve("ladder")
    table = await server.moderator.slash("leaderboard")
    pages = {table.text}
    for _ in range(2):
        onward = [each for each in table.buttons if each.custom_id.startswith("ranks:")][-1]
        table = await server.moderator.click(table, index=table.buttons.index(onward), after=0.1)
        pages.add(table.text)
    assert len(pages) == 3
