"""A reply to a co-op's message as a move."""

from itertools import cycle
from unittest.mock import patch

import pytest

from bot.core.generation import unsaved
from bot.features.matches import coop
from bot.puzzles.game import Puzzle
from tests.support.server import Seen, ladder_route


@pytest.fixture
async def post(server, alice, monkeypatch):
    """CORD → MILK. Today's ladder starts on COLD, so some words are a move on both."""
    make = coop.make_on_request

    async def chosen(*details):
        made = await make(*details)
        ladder = Puzzle("ladder", "cord", "milk", 5)
        return unsaved(made.series_id, made.mode, ladder, made.lexicon_key, "normal")

    monkeypatch.setattr(coop, "make_on_request", chosen)
    assert server.today("ladder")["start"] == "cold"
    await alice.slash("coop")
    return server.latest("Co-op")


async def reply(member, post, text):
    """The reply, and whatever the channel shows from it on."""
    sent = await member.actor.send(member.channel, text, reply_to=post.message)
    return sent, [Seen(each).text for each in member.channel.history() if each.id >= sent.id]


def ladder(server):
    return server.query("SELECT route FROM coop_moves ORDER BY turn")[-1][0]


async def test_a_reply_is_a_move_and_an_edit_corrects_it(server, alice, post):
    hatter, shy = server.member("Hatter"), server.member("Shy")
    await shy.slash("privacy hide")
    assert "reply to this message" in post
    await server.restart()
    assert (await reply(alice, post, "Word!"))[1] == ["Word!", "Alice: your move is in."]
    assert "someone else" in (await reply(alice, post, "wood"))[1][-1]
    assert "exactly one word" in (await reply(hatter, post, "wood mood"))[1][-1]
    assert "doesn't fit" in (await reply(hatter, post, "card"))[1][-1]  # Alice moved first.

    typo, seen = await reply(shy, post, "wxrd")
    assert seen[-1] == "A hidden player: that word doesn't fit. Try the button."
    await shy.actor.edit(typo, "wood")
    assert ladder(server) == "cord word wood" and "Shy" not in server.latest("Co-op")
    await hatter.click(server.latest("Co-op"), "Undo")
    await shy.actor.edit(typo, "Wood.")
    assert ladder(server) == "cord word"


async def test_chatter_is_left_alone_and_costs_no_query(server, alice, post):
    for text in ("nice", "bold", "lol"):
        assert (await reply(alice, post, text))[1] == [text]
    db = type(server.bot.runtime.db)
    with patch.object(db, "read") as read, patch.object(db, "write") as write:
        for to, text in ((post, "word of warning: bold"), (server.dailies()[-1], "word")):
            assert (await reply(alice, to, text))[1] == [text]
        await alice.chat("word", mention=False)
    assert not read.called and not write.called
    assert not server.query("SELECT 1 FROM coop_moves")


async def test_a_reply_that_names_the_bot_is_never_played_on_the_daily(server, alice, post):
    bot, hatter = f"<@{server.bot.user.id}>", server.member("Hatter")
    _, seen = await reply(alice, post, f"{bot} cold")
    assert len(seen) == 2 and ladder(server) == "cord cold"
    _, seen = await reply(hatter, post, f"{bot} bold")
    assert len(seen) == 2 and ladder(server) == "cord cold bold"
    _, seen = await reply(alice, post, f"{bot} jump")
    assert len(seen) == 2 and "doesn't fit" in seen[1]
    assert "How to play" in (await reply(alice, post, f"{bot} help"))[1][-1]

    [notice] = (await reply(alice, post, f"{bot} {server.answer('shift')}"))[1]
    assert "I removed that" in notice
    assert not server.query("SELECT 1 FROM boards")


async def test_the_last_reply_is_told_that_it_finished_the_ladder(server, alice, post):
    players = cycle((alice, server.member("Hatter")))
    for word in ladder_route("cord", "milk")[1:-1]:  # The last step takes itself.
        _, shown = await reply(next(players), post, word)
    assert "That finishes it!" in shown[-1] and "Again" in server.latest("Co-op").labels
