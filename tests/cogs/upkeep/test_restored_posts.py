"""What went out after the backup goes out no second time."""

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.cogs.upkeep.test_opt_outs import WAYS
from tests.support.server import DAY, HOUR


def titles(server):
    return [seen.title for seen in server.public()]


async def deny(server, **permissions):
    overwrite = Overwrite(server.bot.user.id, 1, 0, discord.Permissions(**permissions).value)
    server.env.backend.set_overwrite(server.channel.id, overwrite)
    await server.env.settle()


@pytest.mark.parametrize("way", WAYS)
async def test_a_daily_that_waited_on_a_permission(server, alice, operator, way):
    await alice.solve("ladder")
    await deny(server, send_messages=True)
    await server.next_day()
    await operator.back_up(way)
    await deny(server)
    await server.wait(HOUR)
    assert len(before := titles(server)) == 3
    await operator.go_back(way)
    await server.wait(HOUR)
    assert titles(server) == before
    board = await alice.click(server.dailies()[-1], "Play ladder")
    assert "100 points" in await alice.type(board, server.answer("ladder"))


@pytest.mark.parametrize("source", ["own", "shared"])
@pytest.mark.parametrize(("way", "stopped_days"), [("backup", 0), ("backup", 2), ("snapshot", 0)])
async def test_several_dailies_since(new_server, operator, source, way, stopped_days):
    server, alice = new_server, new_server.member("Alice")
    await server.configure(source=source)
    await server.set_up()
    await alice.solve("ladder")
    await operator.back_up(way)
    for _ in range(3):
        await server.next_day()
        await alice.solve("ladder")
    before = titles(server)
    await operator.go_back(way, down_for=stopped_days * DAY + 60)
    await server.wait(60)
    assert titles(server) == before + ["Doublets #5 · Saturday 10 January"] * bool(stopped_days)
    board = await alice.click(server.dailies()[-1], "Play ladder")
    assert "100 points" in await alice.type(board, server.answer("ladder"))
    assert "Streak 2 days" in await alice.slash("stats")
    await server.next_day()
    posted = [seen.title.split()[1] for seen in server.dailies()]
    assert posted == [f"#{number}" for number in range(1, 6 + bool(stopped_days))]


async def test_a_server_that_was_set_up_after_the_backup(new_server, operator):
    await operator.back_up()
    await new_server.set_up()
    await new_server.next_day()
    before = titles(new_server)
    await operator.go_back()
    await new_server.set_up()
    assert titles(new_server) == before
