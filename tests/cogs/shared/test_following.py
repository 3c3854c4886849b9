"""Servers that follow the shared daily."""

from tests.support.server import HOUR


def words(server):
    return [(each["start"], each["end"]) for each in server.export()["puzzles"][-2:]]


async def test_two_servers_post_the_same_puzzles_under_their_own_numbers(server):
    other = await server.another()
    await server.configure(source="shared")
    await server.wait(20 * HOUR + 60)
    await other.configure(source="shared")
    await other.set_up()
    assert words(server) == words(other)
    assert [each.dailies()[-1].title[:11] for each in (server, other)] == [
        "Doublets #2",
        "Doublets #1",
    ]
