import pytest

from bot.core.upkeep import expiry
from tests.support import databases
from tests.support.server import DAY, HOUR


async def test_data_goes_thirty_days_after_removal_and_never_for_an_outage(
    server, alice, monkeypatch
):
    monkeypatch.setattr(expiry, "ROWS_AT_ONCE", 1)
    other = await server.another()
    await other.set_up()
    await other.member("Hatter").solve("shift")
    await alice.solve("ladder")
    await alice.solve("shift")
    words = ("list.txt", b"cold cord card ward warm word worm")
    await server.moderator.click(
        await server.moderator.slash("dictionary upload", file=words, name="Ours"), "Use"
    )

    await server.restart(down_for=40 * DAY)
    assert len(server.export()["results"]) == 2
    await server.bot.get_guild(server.guild.id).leave()
    await other.wait(1)
    await other.restart(down_for=28 * DAY)
    await other.wait(2 * DAY - 2 * HOUR)
    assert len(server.export()["results"]) == 2
    await other.wait(3 * HOUR)
    assert not server.mentions_of(server.guild.id) and not server.mentions_of(alice.id)
    assert len(server.query("SELECT id FROM word_lists")) == 1
    assert len(other.export()["results"]) == 1


@pytest.mark.sqlite_only
async def test_a_backup_is_made_each_day_and_the_last_seven_are_kept(server):
    folder = server.database.parent / "backups"
    (folder / "mine.db").write_text("not the bot's to delete")
    for _ in range(9):
        await server.restart(down_for=DAY)
    names = [f"doublets-2026-01-{day:02}.db" for day in range(8, 15)]
    assert sorted(path.name for path in folder.iterdir()) == [*names, "mine.db"]


async def test_a_restore_posts_nothing_twice_and_costs_no_streak(
    server, alice, tmp_path, monkeypatch
):
    await server.member("Hatter").solve("ladder")
    await alice.solve("ladder")
    await server.next_day()
    await server.member("Dodo").solve("ladder")
    databases.back_up(server.database, tmp_path / "copy.db")
    await alice.solve("ladder")
    await server.next_day()
    titles = [seen.title for seen in server.public()]

    await server.stop()
    databases.restore(
        tmp_path / "copy.db", server.database, server.env.now().timestamp(), monkeypatch
    )
    await server.restart(down_for=HOUR)
    assert [seen.title for seen in server.public()] == titles
    board = await alice.click(server.dailies()[-1], "Play ladder")
    assert "100 points" in await alice.type(board, server.answer("ladder"))
    assert "Streak 2 days" in await alice.slash("stats")
