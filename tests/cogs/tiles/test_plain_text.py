from tests.support.privacy import delete, my_data
from tests.support.tiles import WITH_TILES, upload

pytestmark = WITH_TILES


async def choose(member, label):
    return await member.click(await member.click(await member.slash("ladder"), "More…"), label)


async def test_plain_text_is_one_persons_choice_wherever_they_play(server, alice):
    await upload(server)
    board = await choose(alice, "Plain text")
    assert "COLD" in board and "<:" not in board.raw
    await server.restart()
    for reader in (alice, alice.in_dm()):
        assert "<:" not in (await reader.slash("shift")).raw
    assert "<:C_plain:" in (await server.member("Bob").slash("ladder")).raw
    assert "<:C_plain:" in (await choose(alice, "Tiles")).raw
    assert (await my_data(alice))["plain_text"] == []


async def test_the_choice_is_exported_and_deleted(server, alice):
    await upload(server)
    await choose(alice, "Plain text")
    assert (await my_data(alice))["plain_text"] == [{"chosen": 1}]
    await delete(alice, everywhere=True)
    assert "plain_text" not in server.mentions_of(alice.id)
    assert "<:" in (await alice.in_dm().slash("ladder")).raw
