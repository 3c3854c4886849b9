"""A finished daily leads on, and shows others' routes once that can gain the player nothing."""

from dataclasses import replace

import pytest

from bot.puzzles.game import Puzzle
from bot.puzzles.games import GAMES

PAR, UNUSUAL, ONE_OVER = "cord card ward", "wold word worm", "cord card cart wart"


async def give_up(member, game):
    asked = await member.click(await member.slash(game), "Give up")
    return await member.click(asked, "Yes, give up")


async def routes(member, game="ladder"):
    return await member.click(await member.slash(game), "Routes")


async def moderate(server, command, member, **options):
    await server.moderator.slash(f"puzzles {command}", member=member.actor, **options)


async def erase(member):
    await member.click(await member.slash("privacy delete"), "Yes, delete")


async def test_a_finish_leads_to_the_other_game_and_then_to_practice(server, alice):
    assert "Streak" not in await alice.slash("ladder", chain="cord")
    ladder = await alice.slash("ladder", chain="card ward")
    assert "🔥 Streak: 1 day\nYours is the first result here today." in ladder
    assert ladder.labels[0] == "Play shift" and "Routes" not in ladder.labels
    lock = await alice.click(ladder, "Play shift")
    assert "Shift #1" in lock and lock.private
    lock = await alice.solve("shift")
    assert lock.labels[0] == (await alice.slash("ladder")).labels[0] == "One more"
    practice = await alice.click(lock, "One more")
    assert "practice" in practice.title.lower() and "Streak" not in practice

    await server.next_day()
    lock = await alice.solve("shift")
    assert "Streak: 2 days" in lock and lock.labels[0] == "Play ladder"
    assert (await give_up(alice, "ladder")).labels[0] == "One more"


async def test_the_count_follows_retries_bans_voids_and_erasures(server, alice):
    bob, cy = server.member("Bob"), server.member("Cy")
    await alice.slash("ladder", chain=PAR)
    assert "1 of 2 here made par" in await bob.slash("ladder", chain=ONE_OVER)
    assert "2 of 2 here made par" in await bob.slash("ladder", chain=f"cold {PAR}")
    assert "2 of 3 here made par" in await give_up(cy, "ladder")
    await moderate(server, "ban", bob)
    assert "1 of 2 here" in await alice.slash("ladder")
    assert "1 of 2 here" in await bob.slash("ladder")
    await moderate(server, "unban", bob)
    await moderate(server, "void", cy, game="ladder")
    assert "2 of 2 here" in await alice.slash("ladder")
    await erase(bob)
    assert server.query("SELECT players, at_par FROM turnouts") == [(1, 1)]


async def test_the_shared_daily_counts_the_server_in_it_and_everyone_outside(home):
    alice, bob, zoe = home.member("Alice"), home.member("Bob"), home.stranger("Zoe")
    assert "Yours is the first result today" in await zoe.solve("ladder", 1)
    await bob.in_dm().slash("ladder", chain=PAR)
    assert "first result here today" in await alice.slash("ladder", chain=PAR)
    assert "2 of 2 here made par" in await bob.slash("ladder")
    await alice.in_dm().solve("shift")
    board = await alice.in_dm().slash("ladder")
    assert "2 of 3 worldwide made par" in board and board.labels[0] == "One more"
    assert (await alice.slash("ladder")).labels[0] == "One more"
    outside, inside = await routes(alice.in_dm()), await routes(alice)
    assert "4 moves · 2 players · your route" in outside and "5 moves · 1 player" in outside
    assert "Bob" not in outside and "Bob" in inside and "5 moves" not in inside


async def test_routes_keep_to_the_rules_on_names_and_words(server, alice):
    bob, cy, dodo = map(server.member, ("Bob", "Cy", "Dodo"))
    await alice.slash("ladder", chain=PAR)
    await bob.slash("ladder", chain=UNUSUAL)
    await cy.slash("privacy hide")
    await cy.slash("ladder", chain=PAR)
    await dodo.slash("ladder", chain=ONE_OVER)
    shown = await routes(alice)
    assert shown.text.splitlines()[1:6] == [
        "COLD → CORD → CARD → WARD → WARM",
        "4 moves · Alice and A hidden player · your route",
        "",
        "COLD → •••• → WORD → WORM → WARM",
        "4 moves · Bob",
    ]
    assert "CART" in shown and "5 moves · Dodo" in shown and "Dots stand" in shown
    assert "100 points" in await alice.click(shown, "Back")

    await moderate(server, "ban", dodo)
    await server.moderator.slash("dictionary block", words="worm")
    shown = await routes(alice)
    assert "Dodo" not in shown and "CART" not in shown and "WORD → •••• → WARM" in shown


async def test_routes_wait_until_the_score_cannot_improve(server, alice):
    bob = server.member("Bob")
    await server.member("Cy").slash("ladder", chain=PAR)
    bobs = await bob.slash("ladder", chain=PAR)
    board = await alice.slash("ladder", chain=ONE_OVER)
    assert "Routes" not in board.labels and "WARD" not in board
    # Her own message, with the button that his board has.
    stored = server.env.backend.get_message(server.channel.id, board.message.id)
    stored.components = server.env.backend.get_message(
        server.channel.id, bobs.message.id
    ).components
    board.buttons = bobs.buttons
    refused = await alice.click(board, "Routes")
    assert "once your score can't improve" in refused and "WARD" not in refused
    await alice.click(await alice.slash("review", game="ladder"), index=0)
    assert "WARD" in await routes(alice)


@pytest.mark.parametrize("erased", [False, True])
@pytest.mark.parametrize("place", ["server", "home"])
async def test_a_removed_result_shows_no_routes(new_server, first_puzzles, place, erased):
    await (new_server.follow() if place == "home" else new_server.set_up())
    alice = new_server.member("Alice")
    await new_server.member("Bob").slash("ladder", chain=UNUSUAL)
    drawn = await alice.slash("ladder", chain=PAR)
    await (erase(alice) if erased else moderate(new_server, "void", alice, game="ladder"))
    assert "Routes" not in (await alice.slash("ladder")).labels
    refused = await alice.click(drawn, "Routes")
    assert "until this puzzle closes" in refused and "WORM" not in refused


async def test_a_route_along_another_open_puzzle_is_left_out(server, alice):
    bob = server.member("Bob")
    await bob.slash("ladder", chain="hold held head heal teal tell tall wall walk wark")
    await alice.slash("ladder", chain=PAR)
    assert "HEAL → TEAL" in await routes(alice)
    await bob.slash("challenge", start="head", end="tail")
    shown = await routes(alice)
    assert "CARD" in shown and "TEAL" not in shown and "1 route isn't shown" in shown


async def test_routes_wait_for_the_same_puzzle_elsewhere(server, alice, monkeypatch):
    await server.member("Bob").solve("shift")
    await alice.solve("shift")
    assert f"{server.answer('shift').upper()}\n1 move · " in await routes(alice, "shift")

    def same_lock(lexicon, order, rng):
        return replace(Puzzle("shift", "dph", None, 1), options=order.options)

    monkeypatch.setattr(GAMES["shift"], "generate", same_lock)
    other = await server.another()
    await other.set_up()
    await other.admit(alice).solve("ladder")
    assert other.today("shift")["start"] == "dph"
    assert "could give away another open puzzle" in await routes(alice, "shift")
