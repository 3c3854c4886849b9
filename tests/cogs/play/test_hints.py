"""Nobody pays for a hint that they didn't ask for, or pays twice to see one."""

import re

import discord
import pytest

from tests.support.server import Seen

HINT = "Hint (−15)"


def bought(server):
    rows = server.query("SELECT mode, hints FROM boards JOIN puzzles ON id = puzzle_id")
    return [kind for kind, keys in rows for _ in keys.split()]


async def posted_earlier(server, custom_id):
    view = discord.ui.View().add_item(discord.ui.Button(label="Old", custom_id=custom_id))
    view.stop()
    return Seen(await server.bot.get_channel(server.channel.id).send(view=view))


async def test_open_buys_one_hint_on_the_day_it_was_asked(server, alice):
    line = await alice.chat("hint ladder")
    assert "someone else's" in await server.member("Hatter").click(line, "Open")
    for _ in range(2):
        assert "letter of COLD" in await alice.click(line, "Open")
    assert bought(server) == ["daily"]
    await server.next_day()
    assert "#1 has closed" in await alice.click(line, "Open")
    assert "💡" not in await alice.slash("ladder")


async def test_a_button_from_another_position_buys_nothing(server, alice):
    line, board = await alice.chat("hint ladder"), await alice.more(await alice.slash("ladder"))
    await alice.slash("ladder", chain="cord")
    assert "cost you nothing" in await alice.click(line, "Open")
    assert "cost you nothing" in await alice.click(board, HINT)
    assert not bought(server)


async def test_a_button_that_does_not_say_which_board_it_saw_buys_nothing(server, alice):
    [(ladder,)] = server.query("SELECT id FROM puzzles WHERE game = 'ladder'")
    for custom_id in (f"chat:{alice.id}:hint ladder", f"hint:{ladder}:0"):
        board = await alice.click(await posted_earlier(server, custom_id), "Old")
        assert "More…" in board.labels and not bought(server)


@pytest.mark.parametrize("custom_id", ["gone:1", "hint", "play:1:2", "decide:cwm:accept"])
async def test_any_other_button_that_is_not_understood_says_so(server, alice, custom_id):
    old = await posted_earlier(server, custom_id)
    reply = await alice.click(old, "Old")
    assert "no longer does anything" in reply and not reply.labels
    reply = await server.moderator.click(old, "Old")
    assert "no longer does anything" in reply
    assert (await server.moderator.click(reply, "Panel")).title == "Moderators' panel"


async def test_a_paid_hint_stays_while_it_applies(alice):
    await alice.slash("hint", game="ladder")
    wrong = await alice.slash("ladder", chain="cxld")
    assert "not a word" in wrong and "letter of COLD" in wrong
    onward = await alice.type(wrong, "bold")
    assert "💡" not in onward and "letter of COLD" in await alice.click(onward, "Undo")


async def test_a_paid_hint_outlasts_a_turn_of_any_dial(server, alice):
    lock = await alice.click(await alice.slash("practice", game="shift", length=3), HINT)
    [hint] = re.findall("💡.*", lock.text)
    for dial in range(3):
        lock = await alice.turn(lock, dial)
        assert hint in lock
    lock = await alice.click(await alice.click(lock, "Restart"), HINT)
    assert hint not in lock and lock.text.count("💡") == 1 and len(bought(server)) == 2


@pytest.mark.parametrize("kind", ["practice", "archive", "challenge"])
async def test_hint_asks_which_puzzle_while_another_is_under_way(server, alice, kind):
    await server.next_day()
    if kind == "challenge":
        await server.member("Hatter").slash("challenge", start="cat", end="dog")
    else:
        await alice.slash(kind, game="ladder", **{"number": 1} if kind == "archive" else {})
    question = await alice.slash("hint", game="ladder")
    assert question.labels[1:] == ["Hint for Ladder #2"] and not bought(server)
    assert "💡" in await alice.click(question, index=0)
    assert bought(server) == ["rated" if kind == "practice" else kind]


async def test_a_shared_dailys_hints_avoid_a_word_where_it_is_blocked(home):
    alice = home.member("Alice")
    for _ in ("vague", "plain"):
        board = await alice.slash("hint", game="ladder")
    assert "play CORD" in board
    await home.moderator.slash("dictionary block", words="cord")
    assert "CORD" not in await alice.slash("ladder")
    board = await alice.slash("hint", game="ladder")
    assert "💡" in board and "CORD" not in board
    assert "play CORD" in await alice.in_dm().slash("ladder")
