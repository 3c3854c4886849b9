"""The demo's tournament."""

import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest


@pytest.mark.long
def test_the_demo_opens_in_the_middle_of_a_tournament_of_two_teams(tmp_path):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    environment = {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as demo:
        try:
            assert re.search(r"http://127\.0\.0\.1", demo.stdout.readline())
            [database] = tmp_path.glob("*/demo.db")
            with closing(sqlite3.connect(database)) as db:
                [(last, today)] = db.execute(
                    """SELECT last, (SELECT max(date) FROM days WHERE series_id = guild_id)
                    FROM tournaments"""
                )
                teams = db.execute("SELECT DISTINCT role_id FROM tournament_scores").fetchall()
            assert last > today and len(teams) == 2
        finally:
            demo.send_signal(signal.SIGTERM)
