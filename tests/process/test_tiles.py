"""Tiles are uploaded once, whatever Discord does, and nothing waits for them."""

from cogs.tiles.names import TILES
from tests.loopback import until
from tests.loopback.faults import DROP, HANG
from tests.process.several import several
from tests.process.stage import WATCH_THE_CLOCK, staged

UPLOAD = "POST /applications/*/emojis"
SOON = WATCH_THE_CLOCK | {
    "cogs.tiles.uploader.UPLOAD_AFTER": 0,
    "cogs.tiles.uploader.SHORTEST_WAIT": 0.05,
    "cogs.tiles.uploader.LONGEST_WAIT": 0.2,
}
QUICK = {"DOUBLETS_TILES": True, "DOUBLETS_REQUESTS_PER_SECOND": 1000}


async def board_until(player, *, in_tiles):
    for _ in range(1000):
        if ("<:" in (board := await player.slash("ladder")).text) == in_tiles:
            return board
    raise AssertionError(board.text)


async def test_nothing_waits_for_an_upload_and_none_is_made_twice():
    async with staged(constants=SOON) as stage:
        discord, bot, [server] = stage.discord, stage.bot, stage.servers
        assert not discord.rest.requests["get_emojis"], "tiles are off"
        await bot.stop()
        bot.env |= QUICK
        discord.faults.once(UPLOAD, 429)
        discord.faults.once(UPLOAD, DROP, after=True)
        hanging = discord.faults.once(UPLOAD, HANG, after=True)
        await bot.start()
        await until(lambda: hanging.hits)
        discord.clock.advance(days=1)
        await stage.posted(2)
        assert "<:" not in (await server.player("ann").slash("ladder")).text
        assert await bot.stop() == 0

        await bot.start()
        await until(lambda: len(discord.emojis) == len(TILES))
        await board_until(server.player("bob"), in_tiles=True)
        assert discord.rest.requests["create_emoji"] == len(TILES) + 1
        assert not discord.rest.refusals
        assert "Sending nothing" not in bot.log and "Traceback" not in bot.log


async def test_processes_share_the_tiles_and_each_persons_choice(postgres):
    async with several(postgres.new_database(with_tables=False), 2, SOON, tiles=True) as stage:
        discord, (first, second) = stage.discord, stage.servers
        for server in stage.servers:
            await server.set_up()
        await until(lambda: len(discord.emojis) == len(TILES))
        here = first.player("ann")
        there = second.player(user=here.user)
        await board_until(there, in_tiles=True)
        assert discord.rest.requests["create_emoji"] == len(TILES)

        more = await here.click(await here.slash("ladder"), "More…")
        await here.click(more, "Plain text")
        await board_until(there, in_tiles=False)
