import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from urllib.request import ProxyHandler, build_opener

import pytest

from bot.core.results.export import guild_documents


@pytest.mark.long
def test_the_demo_serves_its_page_on_a_server_with_history(tmp_path):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    environment = {"TMPDIR": str(tmp_path), "DOUBLETS_DATABASE_URL": "not the demo's to use"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as demo:
        try:
            url = re.search(r"http://127\.0\.0\.1\S+", demo.stdout.readline())[0]
            assert build_opener(ProxyHandler({})).open(url).status == 200
            [database] = tmp_path.glob("*/demo.db")
            server, follower, newcomer = guild_documents(database, None)
            assert not newcomer["puzzles"]
            assert {puzzle["number"] for puzzle in follower["puzzles"]} == {1, 2}
            assert {result["number"] for result in server["results"]} == {1, 2, 3, 4, 5, 6, 7}
            assert server["puzzles"][-1]["number"] == 7
            at_par = [result["slips"] for result in server["results"] if result["points"] == 100]
            assert 0 in at_par and any(at_par), "some are aces, and some have slips"
            with closing(sqlite3.connect(database)) as db:
                titles = db.execute("SELECT title FROM puzzles WHERE number = 7").fetchall()
                [(last, today)] = db.execute(
                    """SELECT last, (SELECT max(date) FROM days WHERE series_id = guild_id)
                    FROM tournaments"""
                )
                teams = db.execute("SELECT DISTINCT role_id FROM tournament_scores").fetchall()
            assert titles == [("A Mad Tea Party",)] * 2
            assert last > today and len(teams) == 2, "two teams are in the middle of a tournament"
        finally:
            demo.send_signal(signal.SIGTERM)
        assert demo.wait() == 0
    assert not list(tmp_path.glob("*/demo.db"))
