import discord
import pytest


async def test_a_chat_answer_is_scored_deleted_and_never_quoted(server, alice):
    line = await alice.chat("ladder ||cord card ward||")
    assert "solved at par" in line
    assert not any("cord" in seen.text.lower() for seen in server.public())
    assert server.export()["results"][0]["points"] == 100
    assert "someone else's" in await server.member("Hatter").click(line, "Open")
    board = await alice.click(line, "Open")
    assert board.private and "CARD" in board


async def test_the_reason_for_a_bad_chat_answer_is_private(alice):
    line = await alice.chat("ladder cord cxrd")
    assert "CXRD" not in line and "CORD" not in line
    assert "CXRD is not a word" in await alice.click(line, "Open")


async def test_public_commands_answer_in_the_channel(alice):
    await alice.chat("shift dog")
    assert "Shift leaderboard · All time" in await alice.chat("Leaderboard all shift")
    assert "Nobody" in await alice.chat("leaderboard ladder")
    assert "How to play" in await alice.chat("")
    assert "try it like this" in await alice.chat("leaderboard yesterday")
    assert "Try help" in await alice.chat("dance")
    assert "slash command" in await alice.chat("puzzles pause")


@pytest.mark.parametrize("prefix", [None, "!"])
async def test_a_prefix_is_the_operators_choice(server, alice, prefix):
    assert server.bot.intents.message_content == bool(prefix)
    assert ("How to play" in await alice.chat("!help", mention=False)) == bool(prefix)
    assert (await alice.chat("!other bot", mention=False)).text == "!other bot"


@pytest.mark.parametrize(
    "message", ["cord card ward", "/ladder chain:cord card ward", ", ladder cord card ward", "doh"]
)
async def test_an_answer_counts_with_no_command_or_a_pasted_one(server, alice, message):
    assert "solved at par" in await alice.chat(message)
    assert not any("cord" in seen.text.lower() for seen in server.public())


async def test_an_answer_that_cannot_be_deleted_is_pointed_out(server, alice):
    denied = {server.guild.default_role: discord.PermissionOverwrite(manage_messages=False)}
    server.channel = alice.channel = server.guild.create_text_channel("bare", overwrites=denied)
    await server.env.settle()
    assert "Without Manage Messages" in await server.set_up()
    assert "please do" in await alice.chat("ladder cord card ward")


@pytest.mark.parametrize(
    ("message", "private"),
    [
        ("hint ladder", "letter of COLD"),
        ("review shift", "makes your score final"),
        ("practice ladder easy 5", "Ladder practice"),
        ("solve cat dog", "3 moves"),
        ("define cord", "Accepted"),
        ("privacy hide", "You're hidden"),
        ("privacy delete", "Delete your data"),
    ],
)
async def test_private_commands_wait_behind_a_button(alice, message, private):
    line = await alice.chat(message)
    assert private not in line
    opened = await alice.click(line, "Open")
    assert opened.private and private in opened


@pytest.mark.parametrize("message", ["cord card wardd", "help held hold cold"])
async def test_a_faulty_chain_is_deleted_too(server, alice, message):
    assert "didn't quite work" in await alice.chat(message)
    assert not any(message in seen for seen in server.public())


async def test_chatter_is_left_alone_and_a_hidden_members_result_is_not_told(server, alice):
    for chatter in ("wow", "is it on", "what do I do to play", "that hat was good food"):
        assert "Try help" in await alice.chat(chatter)
    await alice.slash("privacy hide")
    assert "par" not in await alice.chat("ladder cord card ward")
    assert len(server.export()["results"]) == 1


async def test_commands_and_options_are_read_as_people_type_them(alice):
    for message in (
        "Leaderboard.",
        "ｌｅａｄｅｒｂｏａｒｄ　ｗｅｅｋ！",
        "«leaderboard» \u200eweek?",
    ):
        line = await alice.chat(message)
        assert "leaderboard" in line.title.lower() or line.labels == ["Open"]
    assert "3 moves" in await alice.click(await alice.chat("solve ‘cat’ ➜ dog."), "Open")
    assert "Accepted" in await alice.click(await alice.chat("Define: Cord?"), "Open")
    assert "3 moves" in await alice.slash("solve", start="„cat“", end="dog.")
    assert "solved at par" in await alice.chat("ｓｈｉｆｔ ｄｏｈ？")


async def test_what_may_be_an_answer_never_stays(server, alice):
    for message in (
        "seat",
        "wow",
        "is it cord?",
        "laddr bold bolt boat",
        "hint hunt",
        "cord",
        "doh?",
    ):
        assert "don't know" not in await alice.chat(message)
        assert not any(message in seen for seen in server.public())
    await alice.chat(f"card ward <@{server.bot.user.id}>", mention=False)
    assert [result["points"] for result in server.export()["results"]] == [100, 100]
    await alice.chat("what do I do to play")
    assert any("what do I do" in seen for seen in server.public())


async def test_a_right_answer_that_stays_gets_the_same_reply_as_a_wrong_one(server, alice):
    denied = {server.guild.default_role: discord.PermissionOverwrite(manage_messages=False)}
    server.channel = alice.channel = server.guild.create_text_channel("bare", overwrites=denied)
    await server.env.settle()
    replies = [await alice.chat(message) for message in ("wow", "dpg", "shift wow", "doh")]
    assert len({(seen.text, seen.buttons[0].custom_id) for seen in replies}) == 1
    assert len(server.export()["results"]) == 1


async def test_a_ping_of_the_bots_role_is_told_how_to_play(server, alice):
    other = await server.plain_role("Fans")
    [own] = (role for role in server.bot.get_guild(server.guild.id).roles if role.managed)
    posts = len(server.public())
    await alice.chat(f"<@&{other.id}> cord", mention=False)
    assert len(server.public()) == posts + 1
    line = await alice.chat(f"<@&{own.id}> cord card ward", mention=False)
    assert "/ladder" in line and "please delete it" in line


async def test_the_reason_for_a_wrong_answer_waits_in_no_language(server, alice):
    line = await alice.chat("ladder cord cards")
    [(note,)] = server.query("SELECT note FROM boards")
    assert "CARDS" in note and "letters" not in note
    await server.restart()
    why = "⚠️ Step 2: CARDS has 5 letters, and this ladder needs 4."
    assert why in await alice.click(line, "Open")
