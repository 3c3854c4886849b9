"""A ladder played by buttons alone."""

from itertools import pairwise
from string import ascii_uppercase

from bot.puzzles.graph import differences
from tests.cogs.play.test_limits import check_limits
from tests.support.server import ladder_route


async def tap(member, board, place, letter):
    return await member.click(await member.tap_letter(board, place), letter)


async def test_par_six_takes_eleven_taps_and_no_form(server, alice):
    route = ladder_route("slack", "whine")
    await alice.slash("challenge", start=route[0], end=route[-1])
    transcript = server.env.backend.transcript
    began = len(transcript)
    board = await alice.click(server.latest("Challenge"), "Play")
    assert "Par 6" in board and "or tap a letter" in board
    for before, after in pairwise(route[:-1]):
        [place] = differences(before, after)
        keyboard = check_limits(await alice.tap_letter(board, place))
        assert keyboard.labels == [*ascii_uppercase.replace(before[place].upper(), ""), "Back"]
        assert len({key.style for key in keyboard.buttons[:26]}) == 1
        board = await alice.click(keyboard, after[place].upper())
    assert "Solved in 6 moves" in board and "Ace" in board
    assert [event for _, event, _ in transcript[began:]].count("INTERACTION_CREATE") == 11


async def test_refused_double_and_stale_taps_play_nothing(server, alice):
    async def replay(key):
        """As from a copy of the board that was never redrawn."""
        rows = [{"type": 1, "components": [key.to_dict()]}]
        backend = server.env.backend
        backend.create_message(server.channel.id, backend.bot_user.id, components=rows)
        return await alice.click(server.public()[-1], index=0)

    keyboard = await alice.click(await alice.slash("ladder"), "L")
    refused = check_limits(await alice.click(keyboard, "X"))
    assert "COXD is not a word" in refused and "This is a word" in refused.labels
    [key] = (each for each in refused.buttons if each.label == "R")
    board = await alice.click(refused, "R")
    [undo] = (each for each in board.buttons if each.label == "Undo")
    assert " 1 CORD" in board and "slip" not in board and "did nothing" in await replay(key)
    board = await alice.click(board, "Undo")
    assert "1 slip" in board and "CORD" not in await replay(key)
    board = await tap(alice, board, 2, "R")
    assert " 1 CORD" in await replay(undo)
    form = await alice.click(board, "Type")
    assert form.modal["components"][0]["content"] == "COLD → **CORD**\n🎯 Goal: **WARM**"


async def test_every_letter_of_a_large_alphabet_can_be_tapped(server, alice):
    letters = [chr(0x4E00 + number) for number in range(100)]
    stem = letters[0] * 6
    words = [stem + first + second for first in letters[:2] for second in letters]
    words += [letters[0] * 2 + letter for letter in letters]
    preview = await server.moderator.slash(
        "dictionary upload",
        file=("list", "\n".join(words).encode()),
        name="Large",
        alphabet="".join(letters[:33]),
    )
    await server.moderator.click(preview, index=0)
    await alice.slash("challenge", start=words[0], end=words[-101])
    board = check_limits(await alice.click(server.latest("Challenge"), "Play"))
    page, offered = await alice.tap_letter(board, 7), set()
    for _ in range(4):
        offered |= set(check_limits(page).labels)
        page = await alice.click(page, "▶")
    assert offered == {*letters[1:], "◀", "▶", "Back"}
    assert "Solved in 2 moves" in await alice.click(await alice.click(page, "◀"), letters[-1])


async def test_a_second_tap_on_give_up_or_review_cannot_land_on_yes(alice):
    for chain, label in (("cord", "Give up"), ("word wore ware", "Review")):
        board = await alice.slash("ladder", chain=chain)
        board = await alice.more(board) if "More…" in board.labels else board
        assert label in [each.label for each in board.message.components[-1].children]
        question = await alice.click(board, label)
        bottom_row = question.message.components[-1].children
        assert [each.label for each in bottom_row] == ["Keep playing"]


async def test_the_goal_is_no_slip_while_trying_again(alice):
    board = await alice.click(await alice.slash("ladder", chain="cord word wore ware"), "Try again")
    assert "4 slips" in board


async def test_a_strict_board_says_when_trying_again_is_no_use(new_server, first_puzzles):
    await new_server.configure(scoring="strict")
    await new_server.set_up()
    board = await new_server.member("Alice").slash("ladder", chain="cord word wore ware")
    assert "another try can't beat this" in board
