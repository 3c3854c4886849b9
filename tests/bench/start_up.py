"""The command line, as a whole process."""

import os
import subprocess
import sys
from pathlib import Path

import networkx

from tests.support.words import english_graph

from .figures import race, speed_up

SOLVE = (Path(sys.executable).with_name("doublets"), "solve", "crate", "primp")
IMPORT_DISCORD = (sys.executable, "-c", "import discord")


def _run(command, **env):
    # Whoever installs with pip has compiled modules, so let the first run write them.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | env
    return subprocess.run(command, env=env, capture_output=True, text=True, check=True)


def measure():
    solved = _run(SOLVE, PYTHONPROFILEIMPORTTIME="1")
    route = solved.stdout.split()
    assert route in networkx.all_shortest_paths(english_graph(5), "crate", "primp")
    imported = {line.rpartition("|")[2].strip() for line in solved.stderr.splitlines()}
    assert "typer" in imported and "discord" not in imported
    times = race({"ours": (_run, [(SOLVE,)]), "peer": (_run, [(IMPORT_DISCORD,)])}, rounds=15)
    yield speed_up("doublets solve crate primp", *times.values(), "import discord", "> 1")
