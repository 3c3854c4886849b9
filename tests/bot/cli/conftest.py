import json
import sys
from types import SimpleNamespace

import pytest

from bot.cli import main


@pytest.fixture
def doublets(monkeypatch, capsys, tmp_path):
    """Runs the command line in an empty folder, with its own database."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("DOUBLETS_DATABASE", str(tmp_path / "doublets.db"))

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["doublets", *map(str, arguments)])
        try:
            status = main()
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        assert status != 2 or err.count("\n") == 1, "bad input gets exactly one line"
        rows = [json.loads(line) for line in out.splitlines() if line.startswith("{")]
        return SimpleNamespace(status=status, out=out, err=err, json=rows)

    return run
