"""Practice gives no daily away."""

import networkx

from bot.puzzles.game import Puzzle
from tests.cogs.play.test_keeping_answers import ALONG, deal
from tests.cogs.play.test_spoilers import give_up
from tests.support.uploading import switch_to
from tests.support.words import english_graph


async def test_a_small_dictionary_deals_what_the_daily_leaves(new_server):
    words = list(networkx.bfs_tree(english_graph(4, "common"), "cold", sort_neighbors=sorted))[:40]
    await switch_to(new_server, "\n".join(words).encode())
    await new_server.set_up()
    alice, graph = new_server.member("Alice"), english_graph(4).subgraph(words)
    for _ in range(3):
        daily = new_server.today("ladder")
        rungs = set().union(*networkx.all_shortest_paths(graph, daily["start"], daily["end"]))
        for options in ({}, {"difficulty": "normal"}) * 2:
            board = await alice.slash("practice", game="ladder", **options)
            assert "Ladder practice" in board
            await give_up(alice, board)
            ends = new_server.query("SELECT start, goal FROM puzzles ORDER BY id DESC")[0]
            routes = networkx.all_shortest_paths(graph, *ends)
            assert min(len(rungs.intersection(route)) for route in routes) <= 1
        await new_server.next_day()


async def test_a_practice_dealt_earlier_keeps_a_later_daily_secret(new_server, monkeypatch):
    alice = new_server.member("Alice")
    deal(monkeypatch, ALONG, Puzzle("ladder", "cold", "warm", 4))
    board = await alice.slash("practice", game="ladder")
    await new_server.set_up()
    assert "crosses" in await alice.click(board, "Hint (a loss)")
    final = await give_up(alice, board)
    assert "crosses" in final and "Solution" not in final
    await give_up(alice, await alice.slash("ladder"))
    assert "Review" in (await alice.click(final, "Review")).title
