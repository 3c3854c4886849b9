"""A restored PostgreSQL database, and processes that each have a ledger of their own."""

from tests.process.several import several
from tests.support import databases


async def test_a_restore_is_noticed_once_even_if_the_first_to_start_has_no_ledger(
    postgres, tmp_path, monkeypatch
):
    url, dump = postgres.new_database(), tmp_path / "dump"
    async with several(url, 1) as stage:
        [server], first = stage.servers, stage.bot
        player = server.player("Reader")
        reader = player.at(stage.discord.dm_channel(player.user))
        await server.set_up()
        databases.back_up(url, dump)
        for _ in range(5):  # The ledger gets well ahead of the dump.
            assert "is on" in (await reader.slash("remind")).text
            assert "is off" in (await reader.slash("remind")).text
        assert await first.stop() == 0
        databases.restore(dump, url, stage.discord.clock.time(), monkeypatch)

        second = await stage.another(0).wait_until_ready()
        assert "is on" in (await reader.slash("remind")).text
        assert await second.stop() == 0
        await first.spawn().wait_until_ready()
        assert stage.rows("SELECT user_id FROM daily_dms") == [(reader.id,)]
        assert "counts as restored" in second.log and "counts as restored" not in first.log
