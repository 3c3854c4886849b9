"""What people asked the bot to forget or stop, after each way of going back."""

from contextlib import nullcontext
from pathlib import Path

import pytest

from bot.db.sqlite.sole_use import sole_use
from tests.support.dms import UNTIL_TOMORROW, numbers
from tests.support.privacy import delete, my_data
from tests.support.server import DAY
from tests.support.tiles import WITH_TILES, upload

WAYS = ["backup", pytest.param("by hand", marks=pytest.mark.sqlite_only), "snapshot"]


async def join_in(server, *names):
    people = [server.member(name) for name in names]
    for person in people:
        await person.solve("ladder")
        await person.slash("privacy world")
        await person.in_dm().slash("remind")
    return people


async def named(viewer, scope):
    table = await viewer.slash("leaderboard", scope=scope)
    return {name for name in ("Gone", "Left", "Shy", "Quiet", "Keen") if name in table}


@pytest.mark.parametrize("way", WAYS)
async def test_they_outlive_going_back(home, operator, way):
    gone, left, shy, quiet, keen = await join_in(home, "Gone", "Left", "Shy", "Quiet", "Keen")
    await operator.back_up(way)
    await delete(gone, everywhere=True)
    await delete(left)
    await shy.slash("privacy hide")
    await quiet.slash("privacy world", shown=False)
    await quiet.in_dm().slash("remind")
    await operator.go_back(way)

    only_noticed = way != "backup" or not isinstance(home.database, Path)
    assert await named(keen, "server") == {"Quiet", "Keen"}
    assert await named(keen, "world") == (set() if only_noticed else {"Left", "Shy", "Keen"})
    await home.wait(UNTIL_TOMORROW + 3600)
    sent = [numbers(each.in_dm()) for each in (gone, quiet, keen)]
    assert sent == [[], [], [] if only_noticed else [2]]
    assert not home.mentions_of(gone.id) and not home.mentions_of("Gone")

    await keen.slash("privacy world")
    await home.restart()
    assert "Keen" in await named(keen, "world"), "it is noticed only once"


async def test_play_after_an_erasure_is_not_erased_by_a_restore(server, alice, operator):
    await alice.solve("ladder")
    await delete(alice)
    await alice.solve("shift")
    await operator.back_up()
    await operator.go_back()
    assert len(server.export()["results"]) == 1
    kept = (await my_data(alice))["opt_outs_kept_after_deleting"]
    assert kept == [{"kind": "delete", "guild_id": str(server.guild.id)}]


async def test_someone_whom_the_backup_never_knew_stays_hidden(server, operator):
    await operator.back_up()
    await (shy := server.member("Shy")).slash("privacy hide")
    await operator.go_back()
    await shy.solve("ladder")
    assert "A hidden player" in await server.moderator.slash("leaderboard")


@pytest.mark.sqlite_only
@pytest.mark.parametrize("lost", ["doublets.db", "doublets.ledger"])
async def test_either_the_database_or_its_ledger_is_enough(home, operator, lost):
    gone, keen = await join_in(home, "Gone", "Keen")
    await operator.back_up()
    await delete(gone, everywhere=True)
    await home.stop()
    Path(lost).write_text("ruined")
    assert "has done so here too" in operator.run("restore", "copy.db").out
    await home.restart()
    assert await named(keen, "server") == await named(keen, "world") == {"Keen"}


@pytest.mark.sqlite_only
async def test_with_neither_nobody_is_named_or_sent_a_dm(home, operator):
    gone, keen = await join_in(home, "Gone", "Keen")
    await operator.back_up()
    await delete(gone, everywhere=True)
    await home.stop()
    for name in ("doublets.db", "doublets.ledger"):
        Path(name).unlink()
    assert "until they ask again" in operator.run("restore", "copy.db").out
    await home.restart(down_for=DAY)
    await home.wait(120)
    assert not await named(keen, "world") and not numbers(gone.in_dm())


async def test_the_operator_erases_someone_while_the_bot_runs(home, operator):
    gone, rude, keen = await join_in(home, "Gone", "Shy", "Keen")
    await operator.back_up()
    with sole_use(home.database) if isinstance(home.database, Path) else nullcontext():
        assert "in 1 server and outside servers" in operator.run("erase", gone.id).out
        assert "no longer named" in operator.run("erase", rude.id, "--world-name").out
        assert "Nothing was stored" in operator.run("erase", 12345).out
    assert await named(keen, "server") == {"Shy", "Keen"}
    assert await named(keen, "world") == {"Keen"}

    await operator.go_back()
    assert await named(keen, "server") == {"Shy", "Keen"}
    assert await named(keen, "world") <= {"Keen"}
    await home.wait(DAY)
    assert not home.mentions_of(gone.id) and not numbers(gone.in_dm())


@WITH_TILES
async def test_a_running_bot_forgets_that_someone_erased_chose_plain_text(server, alice, operator):
    await upload(server)
    await alice.click(await alice.click(await alice.slash("ladder"), "More…"), "Plain text")
    await server.wait(90)
    assert "<:" not in (await alice.slash("ladder")).raw
    with sole_use(server.database) if isinstance(server.database, Path) else nullcontext():
        assert "Erased" in operator.run("erase", alice.id).out
    await server.wait(61)
    assert "<:C_plain:" in (await alice.slash("ladder")).raw


@pytest.mark.parametrize("user_id", ["alice", 0, 2**63])
def test_erase_refuses_what_is_no_id(doublets, user_id):
    assert doublets("erase", user_id).status == 2


def test_erase_makes_no_database_at_a_mistyped_path(doublets, tmp_path):
    assert "no database at" in doublets("erase", 5).err and not list(tmp_path.iterdir())
