"""A queued ladder whose par needs unusual words says so, and promises no route that it lacks."""

import networkx

from tests.cogs.play.test_spoilers import give_up
from tests.support.words import english_graph

WARNING = "Par needs unusual words"


async def post_ladder(server, start, end):
    preview = await server.moderator.slash("queue ladder", date="tomorrow", start=start, end=end)
    await server.moderator.click(preview, "Queue")
    await server.next_day()
    return server.dailies()[-1]


async def test_with_no_familiar_route_no_screen_promises_one(server, alice):
    assert WARNING not in server.dailies()[-1]
    assert WARNING in await post_ladder(server, "santa", "claus")
    question = await alice.click(await alice.slash("ladder"), "Give up")
    assert "see the solution" not in question and "familiar words" in question
    assert "shows the solution" not in await alice.slash("review", game="ladder")
    review = await alice.click(await alice.click(question, "Yes, give up"), "Review")
    assert "one way through" not in review and "familiar words" in review


async def test_a_familiar_route_that_is_over_par_is_called_so(server, alice):
    any_word, familiar = (
        networkx.single_source_shortest_path_length(english_graph(4, tier), "pink")
        for tier in ("accepted", "common")
    )
    end = min(word for word, moves in familiar.items() if moves > any_word[word] > 2)
    assert WARNING in await post_ladder(server, "pink", end)
    board = await give_up(alice, await alice.slash("ladder"))
    for seen in (board, await alice.click(board, "Review")):
        assert "my route is longer" in seen and end.upper() in seen
