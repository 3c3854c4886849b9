"""Slips, aces and strict scoring."""

from tests.support.privacy import my_data
from tests.support.server import ladder_route, lock_word
from tests.support.words import bfs_nearest, english

PAR = "cord card ward"
ONE_OVER = "cord word wore ware"


def counted(server, member):
    query = """SELECT moves, points, slips, ace FROM results WHERE user_id = ?
        ORDER BY puzzle_id DESC"""
    return server.query(query, member.id)[0]


def words_costing(moves, start="dph", slack=5):
    near = bfs_nearest(start, english().accepted, slack=slack)
    return sorted(word for word, cost in near.items() if cost == moves)


async def test_a_ladders_slips_are_the_words_left_out_of_the_counted_finish(server, alice):
    await alice.slash("ladder", chain="colx")
    await alice.slash("ladder", chain="cord warm")
    await alice.click(await alice.slash("ladder"), "Undo")
    await alice.slash("ladder", chain=PAR)
    assert counted(server, alice) == (4, 100, 0, True)

    bob = server.member("Bob")
    for _ in range(2):
        await bob.click(await bob.slash("ladder", chain="bold"), "Undo")
    await bob.click(await bob.slash("ladder", chain="gold golf"), "Restart")
    await bob.slash("ladder", chain="hold")
    await bob.slash("ladder", chain=f"cold {PAR}")
    assert counted(server, bob) == (4, 100, 4, False)

    cy = server.member("Cy")
    await cy.click(await cy.slash("ladder", chain=ONE_OVER), "Try again")
    await cy.slash("ladder", chain="bold")
    await cy.slash("ladder", chain=f"cold {ONE_OVER}")
    assert counted(server, cy) == (5, 80, 0, False)
    await cy.slash("ladder", chain=PAR)
    assert counted(server, cy) == (4, 100, 4, False)
    [mine] = (await my_data(cy))["guilds"]
    assert mine["results"][0]["slips"] == 4 and "bold" in mine["boards"][0]["played"]

    dee = server.member("Dee")
    await dee.slash("hint", game="ladder")
    await dee.slash("ladder", chain=PAR)
    assert counted(server, dee) == (4, 85, 0, False)

    aces = "SELECT user_id, aces FROM totals WHERE aces != 0"
    assert server.query(aces) == [(alice.id, 1)] * 2
    await server.moderator.slash("puzzles void", member=alice.actor, game="ladder")
    assert not server.query(aces)


async def test_a_locks_slips_are_the_words_that_were_bettered(server, alice):
    await alice.slash("shift", word="zzq")
    await alice.solve("shift")
    assert counted(server, alice) == (1, 100, 0, True)
    bob = server.member("Bob")
    for word in (*words_costing(5)[:1] * 2, words_costing(6)[0]):
        await bob.slash("shift", word=word)
    assert counted(server, bob) == (5, 20, 0, False)
    await bob.solve("shift")
    assert counted(server, bob) == (1, 100, 2, False)


async def test_strict_scoring_starts_with_the_next_puzzle_and_spares_matches(server, alice):
    assert "Scoring: strict" in await server.configure(scoring="strict")
    assert "try for fewer" in await alice.slash("ladder", chain=ONE_OVER)
    await alice.slash("ladder", chain=PAR)
    assert counted(server, alice) == (4, 100, 3, False)
    await server.next_day()
    assert ["Strict scoring" in post for post in server.dailies()] == [False, True]
    await alice.slash("practice", game="shift")
    await alice.slash("race", game="shift")
    await alice.slash("challenge", start="cat", end="dog")
    rules = server.query("SELECT mode, strict FROM puzzles WHERE mode != 'daily' ORDER BY id")
    assert rules == [("rated", True), ("race", False), ("challenge", False)]
    await server.configure(scoring="best")

    ladder, bob = server.today("ladder"), server.member("Bob")
    par, best = ladder["par"], ladder_route(ladder["start"], ladder["end"])
    long = ladder_route(ladder["start"], ladder["end"], 2)
    assert "try for fewer" not in await alice.slash("ladder", chain=" ".join(long))
    assert "best still counts" in await alice.slash("ladder", chain=" ".join(best))
    assert counted(server, alice) == (par + 2, 100 * par // (par + 2), 0, False)
    detour = long[: next(at for at, word in enumerate(long) if word not in best) + 1]
    await bob.slash("ladder", chain=" ".join(detour))
    await bob.slash("ladder", chain=" ".join(best))
    assert counted(server, bob) == (par, 100 * par // (par + 1), 1, False)

    lock = server.today("shift")
    par = lock["par"]
    missed = await bob.slash("shift", word=words_costing(par + 2, lock["start"], slack=2)[0])
    solved = await bob.slash("shift", word=lock_word(lock["start"]))
    assert "in the right place" in missed and "in the right place" not in solved
    assert "try for fewer" in missed and f"{100 * par // (par + 1)} points" in solved
    assert counted(server, bob) == (par, 100 * par // (par + 1), 1, False)
