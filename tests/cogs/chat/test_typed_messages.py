"""Plain messages, in DMs and in chat, do what they say."""

import discord
import pytest

from bot.i18n import catalogues
from bot.puzzles.game import Puzzle
from bot.puzzles.games import GAMES


@pytest.fixture
async def zoe(new_server, first_puzzles):
    """The shared daily is COLD to WARM and the lock DPH."""
    return new_server.stranger("Zoe")


def mention(server, text):
    return f"<@{server.bot.user.id}> {text}"


async def test_words_after_a_command_are_used_or_answered(zoe):
    assert "like this: hint" in await zoe.chat("hint at noon")
    assert "How to play" in await zoe.chat("help with my homework")
    assert "didn't understand" in zoe.messages()[-2]
    for polite in ("help me", "please help", "can you help me please?", "help bitte"):
        before = len(zoe.messages())
        assert "How to play" in await zoe.chat(polite) and len(zoe.messages()) == before + 1
    assert "PLEASE" in await zoe.chat("define please")
    assert "CORD" in await zoe.chat("define cord, thank you")


async def test_everywhere_is_a_word_that_privacy_takes(server, alice):
    await alice.solve("ladder")
    zoe = alice.in_dm()
    assert b"cord" in await (await zoe.chat("privacy export everywhere")).attachment()
    in_chat = await alice.click(await alice.chat("privacy delete everywhere please"), "Open")
    warning = await zoe.chat("privacy delete everywhere")
    [erase] = (each for each in warning.buttons if each.style is discord.ButtonStyle.danger)
    assert erase.custom_id in {each.custom_id for each in in_chat.buttons}
    await zoe.click(warning, erase.label)
    assert not server.export()["results"]


async def test_a_buttons_name_presses_it_in_a_dm(zoe):
    assert "nothing to undo" in await zoe.chat("undo")
    await zoe.chat("cord card")
    undone = await zoe.chat("undo")
    assert "CORD" in undone and "CARD" not in undone
    assert "CORD" not in await zoe.chat("Rückgängig, bitte")
    await zoe.chat("cord card")
    assert "CORD" not in await zoe.chat("start over")
    await zoe.chat("cord")
    assert "Yes, give up" in (await zoe.chat("I give up")).labels
    await zoe.turn(await zoe.slash("shift"), 0)
    which = await zoe.chat("restart")
    assert "CORD" in await zoe.slash("ladder")
    assert "0 moves" in await zoe.click(which, "Restart: Shift #1")
    assert "Shift" in await zoe.chat("give up shift")
    assert "CORD" not in await zoe.chat("ladder undo")


@pytest.mark.parametrize("code", ["de", "es", "fr", "pt"])
async def test_buttons_are_typed_in_every_language(zoe, code):
    translate = catalogues.language(code).singular
    await zoe.chat("cord card")
    undone = await zoe.chat(translate("Undo"))
    assert "CORD" in undone and "CARD" not in undone
    assert "CORD" not in await zoe.chat(translate("Restart"))
    assert "Yes, give up" in (await zoe.chat(f"{translate('Give up')} ladder")).labels


async def test_a_buttons_name_presses_it_in_chat_and_shows_nothing(server, alice):
    await alice.slash("ladder", chain="cord card")
    line = await alice.chat("undo please")
    for _ in range(2):
        board = await alice.click(line, "Open")
        assert board.private and "CORD" in board and "CARD" not in board
    question = await alice.click(await alice.chat("give up"), "Open")
    assert question.private and "Yes, give up" in question.labels
    assert not any("CORD" in seen for seen in server.public())
    assert "How to play" in await alice.chat("help me")
    assert "solved at par" in await alice.chat("shift doh, please")


async def test_a_word_that_is_also_the_next_rung_can_still_be_played(new_server, monkeypatch):
    monkeypatch.setattr(GAMES["ladder"], "generate", lambda *_: Puzzle("ladder", "unto", "warm", 9))
    zoe = new_server.stranger("Zoe")
    board = await zoe.click(await zoe.chat("undo"), "Play UNDO on Ladder #1")
    assert "1 UNDO" in board


async def test_an_edited_dm_is_heard_once_for_each_change_of_words(zoe, new_server):
    message = await zoe.actor.send_dm("cxrd")
    await zoe.actor.edit(message, "cord")
    assert "1 CORD" in zoe.messages()[-1]
    await zoe.actor.edit(message, "hint ladder")
    heard, board = len(zoe.messages()), await zoe.slash("ladder")
    await zoe.actor.edit(message, "Hint  ladder!")
    assert "💡" in board and len(zoe.messages()) == heard

    await new_server.restart()
    await zoe.actor.edit(message, "hint ladder.")
    assert "as a new message" in zoe.messages()[-1]
    assert (await zoe.slash("ladder")).text == board.text
    await zoe.actor.edit(message, "card")
    assert "2 CARD" in zoe.messages()[-1]


@pytest.mark.parametrize("before", ["{bot} help", "good morning"])
async def test_a_message_edited_into_an_answer_is_scored_and_deleted(server, alice, before):
    message = await alice.actor.send(server.channel, before.format(bot=mention(server, "")))
    await alice.actor.edit(message, mention(server, "cord card ward"))
    assert "solved at par" in server.public()[-1]
    assert not any("cord" in seen for seen in server.public())


async def test_a_pin_is_no_edit(server, alice):
    managing = discord.Permissions(manage_messages=True, pin_messages=True)
    role = await server.plain_role("Pinners", permissions=managing)
    pinner = server.add_player("Pinner", role)
    messages = [await alice.actor.send(server.channel, mention(server, "dance")) for _ in range(2)]
    await alice.actor.edit(messages[0], mention(server, "help"))
    await server.restart(down_for=60)
    replies = sum(seen.message.author.bot for seen in server.public())
    for message in messages:
        await pinner.set_pinned(message, True)
    assert sum(seen.message.author.bot for seen in server.public()) == replies


async def test_a_flood_of_dms_gets_one_notice(zoe, new_server):
    await zoe.chat("help")
    await new_server.wait(60)
    before = len(zoe.messages())
    for _ in range(40):
        await zoe.actor.send_dm("🙂")
    assert len(zoe.messages()) == before + 31 and "a lot at once" in zoe.messages()[-1]
    assert "CORD" in await new_server.stranger("Sam").chat("cord")
    await new_server.wait(60)
    assert "CORD" in await zoe.chat("cord")


async def test_an_answer_in_a_flood_of_chat_is_still_deleted(server, alice):
    for _ in range(33):
        await alice.actor.send(server.channel, mention(server, "dance"))
    for answer in ("ladder cord card ward", "cord card ward", "hint hunt"):
        await alice.chat(answer)
    await alice.chat(mention(server, "").join(("cord card ", "")), mention=False)
    assert sum("a lot at once" in seen for seen in server.public()) == 1
    assert sum(seen.text.startswith("Alice") for seen in server.public()) == 31
    assert not any("cord" in seen or "hunt" in seen for seen in server.public())
