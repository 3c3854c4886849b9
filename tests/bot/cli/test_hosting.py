"""The files that hosts run the bot from, and those that they write for it."""

import re
import tomllib
from pathlib import Path

import pytest

from bot import env_file
from bot.config import keep_data_here, load_settings
from data.catalogue import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def test_requirements_are_the_projects_dependencies():
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    assert [line for line in lines if not line.startswith("#")] == PROJECT["dependencies"]


def test_the_version_is_the_release_that_the_changelog_begins_with(doublets):
    release = re.search(r"(?m)^## (.+)", (ROOT / "CHANGELOG.md").read_text("utf-8"))[1]
    outcome = doublets("--version")
    assert (outcome.status, outcome.out) == (0, f"doublets {release}\n")
    assert PROJECT["version"] == release


def test_with_no_terminal_a_misnamed_file_is_noticed(doublets):
    Path(".env.txt").write_text("DISCORD_TOKEN=a.b.c")
    outcome = doublets("run")
    assert outcome.status == 2 and ".env.txt" in outcome.err and "a.b.c" not in outcome.err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_the_file_reads_the_same_however_notepad_saved_it(doublets, encoding):
    text = "DISCORD_TOKEN = a.b.c \r\n\r\n# Für José\r\nDOUBLETS_PREFIX=!"
    Path(".env").write_bytes(text.encode(encoding))
    assert (load_settings().required_token(), load_settings().prefix) == ("a.b.c", "!")
    env_file.save("DISCORD_TOKEN", "d.e.f")
    assert (load_settings().required_token(), load_settings().prefix) == ("d.e.f", "!")
    assert "# Für José" in Path(".env").read_text(encoding)


@pytest.mark.parametrize(
    ("line", "advice"),
    [(b"DOUBLETS_BACKUP_DIR=Jos\xe9", "UTF-8"), (rb'DOUBLETS_BACKUP_DIR="C:\new"', "quotes")],
)
def test_a_path_that_would_be_misread_is_refused(doublets, line, advice):
    Path(".env").write_bytes(line)
    outcome = doublets("run")
    assert outcome.status == 2 and advice in outcome.err


def test_data_goes_beside_main_unless_it_has_a_place(doublets, monkeypatch, tmp_path):
    keep_data_here()
    assert not list(tmp_path.iterdir())

    monkeypatch.delenv("DOUBLETS_DATABASE")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    (earlier := tmp_path / "doublets").mkdir()
    (earlier / "doublets.db").touch()
    keep_data_here()
    assert load_settings().database.parent == earlier

    (earlier / "doublets.db").unlink()
    keep_data_here()
    here = tmp_path / "doublets-data"
    assert load_settings().database.parent == here

    for folder in (earlier, here):  # The folder here wins only once it has data.
        (folder / "doublets.db").touch()
        assert load_settings().database.parent == folder
