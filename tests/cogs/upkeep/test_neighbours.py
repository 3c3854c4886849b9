"""Databases that share a folder, and copies that are tried beside the one in use."""

import shutil
from pathlib import Path

import pytest

from tests.bot.cli.test_operate import FIXTURE
from tests.cogs.upkeep.test_opt_outs import join_in, named
from tests.support import databases

BUSY = FIXTURE.with_stem("2-busy")


@pytest.fixture
def at(doublets, monkeypatch, tmp_path):
    """The command line of the bot in that folder. All of them back up to one other."""
    monkeypatch.setattr("bot.cli.live.run_live", lambda _: None)
    monkeypatch.setenv("DISCORD_TOKEN", "never.sent.anywhere")
    monkeypatch.setenv("DOUBLETS_BACKUP_DIR", "safe")

    def run(folder, *arguments):
        Path(folder).mkdir(exist_ok=True)
        monkeypatch.setenv("DOUBLETS_DATABASE", str(tmp_path / folder / "doublets.db"))
        return doublets(*arguments)

    Path("live").mkdir()
    shutil.copy(BUSY, "live/doublets.db")
    assert run("live", "erase", 5).status == 0
    assert run("live", "backup", "safe/doublets-2026-01-05.db").status == 0
    return run


def subscribers(folder):
    return [
        who
        for (who,) in databases.query(Path(folder, "doublets.db"), "SELECT user_id FROM daily_dms")
    ]


def test_a_trial_restore_is_no_restore_of_the_database_in_use(at):
    before = subscribers("live")
    assert at("trial", "restore", "safe/doublets-2026-01-05.db").status == 0
    assert at("live", "erase", 6).status == 0
    assert subscribers("live") == before != []

    shutil.rmtree("live")
    assert at("live", "run").status == 2, "nor does it stand in for it"


async def test_nor_is_one_on_postgres(home, operator, postgres, monkeypatch):
    [keen] = await join_in(home, "Keen")
    await operator.back_up()
    await home.stop()
    trial = postgres.new_database(with_tables=False)
    databases.restore(Path("copy.db"), trial, home.env.now().timestamp(), monkeypatch)
    monkeypatch.setenv("DOUBLETS_DATABASE_URL", trial.secret)
    assert operator.run("erase", 5).status == 0
    await home.restart()
    assert await named(keen, "world") == {"Keen"}


def test_a_second_bot_starts_unless_the_first_is_missing(at):
    assert at("second", "run").status == 0
    shutil.rmtree("live")
    assert "doublets restore" in at("second", "run").err


def test_a_second_bot_is_upgraded_and_leaves_the_first_its_ledger(at):
    [erased] = subscribers("live")
    assert at("live", "erase", erased).status == 0
    shutil.rmtree("live")
    Path("second").mkdir()
    shutil.copy(FIXTURE.with_stem("1"), "second/doublets.db")
    assert at("second", "erase", 5).status == 0
    assert "has done so here too" in at("new", "restore", "safe/doublets-2026-01-05.db").out
    assert not subscribers("new")


def test_a_ledger_that_cannot_be_written_is_logged_once(at, caplog):
    Path("live/doublets.ledger").unlink()
    Path("live/doublets.ledger").mkdir()
    assert at("live", "erase", 6).status == at("live", "erase", 7).status == 0
    assert caplog.text.count("Can't write") == 1
