"""What players are called in public."""

import pytest

from tests.support.server import DAY

WITHHELD = "A player (name withheld)"


async def rename(server, member, nickname):
    known = await server.bot.get_guild(server.guild.id).fetch_member(member.id)
    await known.edit(nick=nickname)
    await server.env.settle()


async def test_a_hidden_winner_keeps_every_place_and_title_but_no_name(server, alice):
    hatter, role = server.member("Hatter"), await server.plain_role("Champion")
    await server.configure(champion_role=role)
    await alice.slash("privacy hide")
    await alice.click(await alice.solve("ladder"), "Share")
    await hatter.solve("ladder", over_par=1)
    assert server.public("A hidden player solved")
    assert " 1 A hidden player · 100 🥇 · 1 ace\n 2 Hatter" in await hatter.chat("leaderboard")
    assert "rank 2 of 2" in await hatter.slash("stats")
    await server.next_day()
    recap = server.latest("Recap")
    assert "2 players" in recap and "👑 Ace · A hidden player\n🟢 +1 · Hatter" in recap
    assert "Alice" not in recap.message.attachments[0].description
    await server.restart(down_for=30 * DAY)
    assert "Champion\nA hidden player · 100 points" in server.latest("season is over")
    assert "January 2026: A hidden player" in await hatter.slash("champions")
    assert not server.holders(role) and not any("Alice" in seen for seen in server.public())
    await alice.slash("privacy hide", hidden=False)
    assert server.holders(role) == {alice.id}


async def test_a_name_that_could_answer_waits_for_the_puzzle_to_close(server, alice):
    ladders = ["CORD CARD WARD", "cord→card", "CordCardWard", "ｃｏｒｄ", "bold bolt"]
    spoilers = [*ladders, "DOH", "d.o.h", "its D O H", "d\u200boh", "dog"]
    for name in spoilers:
        member = server.member(name)
        await member.solve("shift")
    assert (await alice.slash("leaderboard")).text.count(WITHHELD) == len(spoilers)
    assert WITHHELD in await member.slash("stats")
    await member.click(await member.solve("ladder"), "Share")
    assert server.public(f"{WITHHELD} solved")
    await server.next_day()
    assert WITHHELD not in await alice.slash("leaderboard")


@pytest.mark.parametrize("renamed", [False, True])
async def test_withholding_an_older_name_would_be_the_spoiler(server, alice, renamed):
    member = server.member("Hatter" if renamed else "Cot Dot")
    await member.solve("ladder")
    await server.next_day()
    await alice.slash("challenge", start="cat", end="dog")
    await rename(server, member, "Cot Dot")
    await member.slash("leaderboard")
    assert f" 1 {WITHHELD if renamed else 'Cot Dot'}" in await alice.slash("leaderboard")


async def test_a_rung_is_withheld_beside_other_words_of_a_new_name(server, alice):
    board = await alice.solve("ladder")
    await rename(server, alice, "Alice says WARD")
    await alice.click(board, "Share")
    assert server.public(f"{WITHHELD} solved") and WITHHELD in await alice.chat("leaderboard")


async def test_a_table_follows_a_rename_and_stores_no_onlooker(server, alice):
    await alice.solve("ladder")
    await rename(server, alice, "Alicia")
    assert (await alice.slash("leaderboard")).text.count(" 1 Alicia") == 2
    await server.member("Onlooker").slash("leaderboard")
    assert not server.mentions_of("Onlooker")
