import json

import pytest

from bot.puzzles.game import Puzzle
from bot.puzzles.games import GAMES
from tests.support.rooms import ROOM, guests

OTHERS = ("ELF", "GIG", "DIE", "DIG")


@pytest.fixture
def first_puzzles(monkeypatch):
    """FIG is at par, ELF and GIG are one over, and DIE and DIG two. FIE and GIF are rare."""
    waiting, real = [Puzzle("shift", "fjf", None, 2)], GAMES["shift"].generate
    monkeypatch.setattr(
        GAMES["shift"], "generate", lambda *order: waiting.pop() if waiting else real(*order)
    )


async def play(member, words):
    for word in words.split():
        board = await member.slash("shift", word=word)
    return board


async def exported(member, key):
    seen = await member.slash("privacy export")
    return json.loads(await seen.attachment())["guilds"][0][key]


async def recap(server):
    await server.next_day()
    return server.latest("Recap")


async def test_a_sweep_by_every_means_changes_only_its_mark(server, alice):
    finish = await play(alice, "die fig")
    assert "at par" in finish and "2 of 5 found" in finish and "3 more familiar words" in finish
    assert finish.labels[:2] == ["Play ladder", "Find the rest"]
    again = await play(alice, "fig")
    assert "100 points" in again and "at par already" in again
    await alice.click(finish, "Share")
    [before] = await exported(alice, "results")

    board = await alice.click(await alice.slash("shift"), "Find the rest")
    assert board.labels[:4] == ["Type", "More…", "Play ladder", "Back"] and "FIG and DIE" in board
    for dial in ("1 ▲", "2 ▼"):
        board = await alice.click(board, dial)
    assert "an extra" in board and "2 of 5 found · ✨ 1 extra" in board and "clue" not in board
    board = await alice.click(board, "3 ▲")
    assert "one of them" in board and "3 of 5 found" in board
    for text, answer in {
        "die": "already",
        "gif": "already",
        "egg": "5 moves away, and the sweep stops at 4",
        "fjg": "FJG is not a word",
        "die egg": "New finds among those words: 0",
    }.items():
        board = await alice.type(board, text)
        assert answer in board and "3 of 5 found" in board
    assert "100 points" in await alice.click(board, "Back")

    right, wrong = await alice.chat("shift elf"), await alice.chat("shift egg")
    assert right.text == wrong.text and "open your board" in right
    assert "sweep" not in server.latest("Alice solved").text.lower()
    board = await play(alice, "dig")
    assert "Full sweep · 5 of 5 found" in board and "Find the rest" not in board.labels
    assert "final" not in board and await exported(alice, "results") == [before | {"swept": 1}]
    assert (await exported(alice, "boards"))[0]["found"] == "gif gig elf dig"
    await server.wait(5)
    assert "Full sweep" in server.latest("Alice solved")
    assert not [word for word in OTHERS for each in server.public() if word in each]
    assert "Near misses" in await alice.click(board, "Review")

    bob, cy, dee = map(server.member, ("Bob", "Cy", "Dee"))
    for member in (bob, cy, dee):
        assert "Full sweep" in await play(member, "elf gig die dig fig")
    await bob.slash("privacy hide", hidden=True)
    await server.moderator.slash("puzzles void", member=cy.actor, game="shift")
    await server.moderator.slash("puzzles ban", member=dee.actor)
    shown = await recap(server)
    assert "5 familiar words to find: FIG, ELF, GIG, DIE and DIG" in shown
    assert "Full sweep · Alice and A hidden player\n" in f"{shown.text}\n"


async def test_several_words_at_once_are_each_a_try(server, alice):
    await server.moderator.slash("dictionary block", words="dig")
    board = await alice.click(await play(alice, "fig"), "Find the rest")
    assert "several at once" in board
    board = await alice.type(board, "Elf, fig, elf, egg, fjg, dig, gigs, gif, ёлф, gig")
    assert "New finds among those words: 3" in board and "3 of 4 found · ✨ 1 extra" in board
    assert "DIG" not in board
    assert "Full sweep · 4 of 4 found" in await alice.slash("shift", word="die elf")

    bob = server.member("Bob")
    await play(bob, "fig")
    right, wrong = await bob.chat("shift elf gig"), await bob.chat("shift egg cat")
    assert right.text == wrong.text and "3 of 4 found" in await bob.slash("shift")


async def test_nothing_gives_the_rest_away_without_asking_and_ending_the_sweep(server, alice):
    await server.configure(solvers_room=True)
    bob, cy, dee = map(server.member, ("Bob", "Cy", "Dee"))
    await play(dee, "elf")
    routes = await alice.click(await play(alice, "fig"), "Routes")
    assert "ELF" not in routes and "left in your sweep" in routes
    asked = await alice.slash("review", game="shift")
    assert "ends your sweep" in asked and "ELF" not in asked
    board = await alice.click(await alice.click(asked, "Keep playing"), "Find the rest")
    asked = await alice.click(await alice.type(board, "gig"), "Show the rest")
    board = await alice.click(asked, "Show the rest")
    assert "The rest: ELF, DIE and DIG" in board and "100 points" in board
    assert "ELF" in await alice.click(board, "Routes")

    await play(bob, "fig")
    assert "ELF" in await bob.review("shift")
    await play(cy, "fig")
    asked = await cy.click(await cy.solve("ladder"), ROOM)
    assert "ends your sweep" in asked and await guests(server) == []
    await cy.click(asked, "Join anyway")
    assert await guests(server) == [{cy.id}]
    for member in (alice, bob, cy):
        assert "Full sweep" not in await play(member, "elf gig die dig")
    assert "Full sweep" not in await recap(server)


async def test_a_word_blocked_since_the_post_leaves_the_sweep(server, alice):
    bob = server.member("Bob")
    await alice.click(await play(alice, "fig"), "Share")
    assert "4 of 5 found" in await play(alice, "elf gig die")
    await server.moderator.slash("dictionary block", words="die dig")
    await server.wait(5)
    assert "Full sweep" in server.latest("Alice solved")
    board = await alice.slash("shift")
    assert "Full sweep · 3 of 3 found" in board and "DIE" not in board
    board = await play(bob, "fig dig")
    assert "isn't part of the sweep" in board and "1 of 3 found\n" in board and "DIG" not in board
    assert "3 familiar words to find: FIG, ELF and GIG\n" in await recap(server)
    board = await bob.slash("archive", game="shift", number=1)
    assert "1 of 3 found" in await bob.type(board, "fig")


async def test_a_lone_word_is_no_sweep(server, alice):
    await server.moderator.slash("dictionary block", words=" ".join(OTHERS))
    board = await play(alice, "fig")
    assert "at par" in board and "found" not in board and "Find the rest" not in board.labels
    board = await play(alice, "egg")
    assert "at par already" in board and "sweep" not in board
    assert "Spot on" in await alice.slash("review", game="shift")
    assert "🧹" not in await recap(server)


async def test_a_shared_sweep_carries_on_in_a_dm_and_drops_a_servers_blocked_words(home):
    alice, bob = home.member("Alice"), home.member("Bob")
    await home.moderator.slash("dictionary block", words="die")
    board = await play(alice, "fig die")
    assert "isn't part of the sweep" in board and "1 of 4 found" in board and "DIE" not in board
    await alice.click(await alice.click(board, "Back"), "Share")
    for count, word in enumerate(("elf", "gig"), 2):
        assert f"{count} of 5 found" in await alice.in_dm().chat(word)
    await home.moderator.slash("dictionary block", words="dig")
    await home.wait(5)
    assert "Full sweep" in home.latest("Alice solved")
    assert "Full sweep · 3 of 3" in await alice.slash("shift")
    await home.moderator.slash("dictionary block", words="fig")
    await play(bob, "gig")
    for seen in (await bob.review("shift"), await bob.slash("shift")):
        assert not [word for word in ("FIG", "DIE", "DIG") if word in seen]
    shown = await recap(home)
    assert "Full sweep · Alice" in shown and "2 familiar words to find: ELF and GIG" in shown


async def test_a_shared_sweep_that_a_block_made_full_is_full_in_that_server_alone(home, away):
    await home.moderator.slash("dictionary block", words="die")
    alice, bob, cy = map(home.member, ("Alice", "Bob", "Cy"))
    abroad = [away.admit(each) for each in (alice, bob, cy)]
    for member in abroad:
        await play(member, "fig elf gig")
    await alice.click(await alice.click(await alice.slash("shift"), "Back"), "Share")
    assert "Full sweep · 4 of 4" in await play(alice, "dig")
    await home.wait(5)
    assert "Full sweep" in home.latest("Alice solved")
    await play(abroad[2], "die")
    assert "Full sweep" in await play(cy, "dig")
    await bob.slash("shift")
    await home.moderator.slash("dictionary block", words="dig")
    await home.moderator.slash("dictionary rollback", version=1)
    for change in ("void", "unvoid"):
        await home.moderator.slash(f"puzzles {change}", member=bob.actor, game="shift")

    assert "Full sweep" in await alice.slash("shift")
    assert "4 of 5 found" in await alice.in_dm().slash("shift")
    assert "3 of 5 found" in await abroad[1].slash("shift")
    assert "Full sweep · Alice, Bob and Cy" in await recap(home)
    assert "Full sweep · Cy\n" in away.latest("Recap")
