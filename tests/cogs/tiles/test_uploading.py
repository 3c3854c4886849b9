import pytest

from cogs.tiles.names import TILES
from cogs.tiles.uploader import LONGEST_WAIT, SHORTEST_WAIT, UPLOAD_AFTER
from tests.support.tiles import WITH_TILES, spelled, upload

pytestmark = WITH_TILES
ROUTE = "/applications/*/emojis"


async def names(server):
    return sorted(each.name for each in await server.bot.fetch_application_emojis())


def uploads(server):
    sent = server.env.backend.http_requests
    return sum(each.method == "POST" and each.path.endswith("/emojis") for each in sent)


async def has_tiles(member):
    board = await member.slash("ladder")
    assert "[C][O][L][D]" in spelled(board.raw) or ("COLD" in board and "<:" not in board.raw)
    return "<:" in board.raw


async def test_play_is_in_text_until_the_tiles_are_up_and_a_restart_uploads_none(server, alice):
    assert not await has_tiles(alice)
    await upload(server)
    assert await has_tiles(alice)
    await server.restart()
    assert await has_tiles(alice)
    await server.wait(2 * LONGEST_WAIT)
    assert await names(server) == sorted(TILES) and uploads(server) == len(TILES)


@pytest.mark.parametrize("in_use", [True, False])
async def test_a_deleted_tile_is_dropped_and_uploaded_again(server, alice, in_use):
    await upload(server)
    await server.wait(3 * SHORTEST_WAIT)
    [deleted] = [e for e in await server.bot.fetch_application_emojis() if e.name == "C_plain"]
    await deleted.delete()
    if in_use:
        await alice.slash("shift")
        assert not await has_tiles(alice)
    await server.wait(UPLOAD_AFTER if in_use else LONGEST_WAIT + 2 * SHORTEST_WAIT)
    board = await alice.slash("ladder")
    assert "<:C_plain:" in board.raw and str(deleted) not in board.raw
    assert await names(server) == sorted(TILES)


async def test_refused_uploads_are_tried_ever_less_often(server, alice):
    server.env.inject_error("POST", ROUTE, status=403, code=50001, times=7)
    await server.wait(LONGEST_WAIT)
    assert uploads(server) == 6 and not await has_tiles(alice)
    await server.wait(2 * LONGEST_WAIT)
    assert await has_tiles(alice) and await names(server) == sorted(TILES)
