"""Nothing goes for good on the word of a clock that has jumped."""

from pathlib import Path

import pytest

from tests.support.server import DAY, HOUR


@pytest.fixture
def set_clock(server, monkeypatch):
    """Only the host's, by so many seconds from Discord's. It lasts through a restart."""
    wrong_by = [0]

    def now():
        return server.env.now().timestamp() + wrong_by[0]

    def make_bot(make=server.make_bot):
        bot = make()
        bot.runtime.now = now
        return bot

    monkeypatch.setattr(server.simulation, "make_bot", make_bot)
    server.bot.runtime.now = now
    return lambda seconds: wrong_by.__setitem__(0, seconds)


@pytest.fixture
async def departed(server):
    other = await server.another()
    await other.set_up()
    await other.member("Hatter").solve("shift")
    return other


async def leave(server):
    await server.bot.get_guild(server.guild.id).leave()
    await server.wait(1)


def backups(server):
    found = server.database.parent.glob("backups/*") if isinstance(server.database, Path) else ()
    return {path.name for path in found}


@pytest.mark.parametrize(("restart", "lasts"), [(False, 3 * HOUR), (True, 3 * DAY)])
async def test_a_month_ahead(server, departed, set_clock, restart, lasts):
    await leave(departed)
    await server.restart(down_for=DAY)
    before = backups(server)
    set_clock(31 * DAY)
    if restart:
        await server.restart()
    await server.wait(lasts)
    assert len(departed.export()["results"]) == 1 and before <= backups(server)
    set_clock(0)
    await server.wait(2 * HOUR)
    assert len(departed.export()["results"]) == 1 and before <= backups(server)


async def test_a_server_that_left_while_it_was_behind_gets_its_thirty_days(
    server, departed, set_clock
):
    set_clock(-40 * DAY)
    await server.wait(2 * HOUR)
    await leave(departed)
    set_clock(0)
    await server.wait(DAY + 3 * HOUR)
    assert len(departed.export()["results"]) == 1


async def test_a_server_that_left_while_it_was_ahead_is_kept_no_longer(server, departed, set_clock):
    set_clock(365 * DAY)
    await server.wait(2 * HOUR)
    await leave(departed)
    set_clock(0)
    await server.wait(2 * HOUR)
    await server.restart(down_for=30 * DAY)
    await server.wait(DAY + HOUR)
    assert not server.mentions_of(departed.guild.id)
