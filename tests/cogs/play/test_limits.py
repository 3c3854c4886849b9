"""The longest names, chains and boards. SimCord refuses what Discord would."""

import re

import discord
import pytest

from cogs.framework.screens.text import plain
from tests.support.server import DAY, ladder_route

LONGEST_NAMES = [f"{number:02}" + "*_~`|" * 6 for number in range(14)]


def check_limits(seen):
    assert len(seen.message.content) <= 2000
    for embed in seen.message.embeds:
        assert len(embed) <= 6000 and len(embed.title) <= 256 and len(embed.description) <= 4096
    if seen.message.flags.components_v2:
        assert len(seen.components) <= 40 and len(seen.raw) < 4000
    else:
        assert len(seen.message.components) <= 5
    assert all(len(row.children) <= 5 for row in seen.message.components)
    assert all(len(each.custom_id) <= 100 and len(each.label) <= 80 for each in seen.buttons)
    return seen


async def test_public_messages_fit_with_the_longest_names(server):
    members = [server.member(name) for name in LONGEST_NAMES]
    await members[0].slash("challenge", start="cat", end="dog")
    await members[0].slash("race", game="ladder")
    for member in members:
        await member.solve("ladder")
        solved = await member.solve("shift")
        await member.click(server.latest("race"), "Join")
        await member.type(await member.click(server.latest("Challenge"), "Play"), "cot dot")
    await member.click(solved, "Share")
    assert "and 4 more" in server.latest("race") and "and 4 more" in server.latest("Challenge")
    await member.slash("leaderboard")
    await member.slash("stats")
    await server.next_day()
    assert all(server.latest("Recap").text.count(name) == 2 for name in LONGEST_NAMES)
    await server.restart(down_for=30 * DAY)
    assert "and 11 more" in await member.slash("champions")
    for seen in map(check_limits, server.public()):
        assert "*_~" not in seen.raw


async def test_the_longest_ladder_fits_its_board_review_and_recap(server, alice):
    chain = ladder_route("cold", "warm", 95)
    board = await alice.slash("ladder", chain=" ".join(chain[:-3]))
    for _ in range(2):
        board = check_limits(await alice.click(board, "Hint (−15)"))
    assert "💡" in board and chain[-4].upper() in check_limits(await alice.tap_letter(board, 0))
    assert "Solved in 99 moves" in check_limits(await alice.slash("ladder", chain=" ".join(chain)))
    review = await alice.review("ladder")
    assert chain[50].upper() in check_limits(review)
    await server.next_day()
    check_limits(server.latest("Recap"))


async def test_the_widest_lock_keeps_its_buttons(server, alice):
    await server.configure(shift_length=6)
    await server.next_day()
    board = check_limits(await alice.slash("shift", word="qqqqqq"))
    assert board.labels[:-12] == ["Type", "More…", "This is a word"]
    check_limits(await alice.slash("shift", word="*" * 500 + "@" * 500))


@pytest.mark.parametrize(
    "text",
    [
        "@everyone",
        "<@&1234567890123456789>",
        "[a](https://b.example)",
        "# big",
        "||x||",
        "a\nb",
        "discord.gg/x",
    ],
)
def test_text_cannot_ping_format_or_link(text):
    shown = plain(text)
    assert discord.utils.escape_mentions(shown) == shown
    assert not re.search(r"(?<!\\)[\[<|]|^#|\n|://|discord\.gg", shown)
