"""A year of each kind of daily from `doublets generate`: how fast, and how hard they prove."""

import json
import os
import subprocess
import sys
import time
from collections import defaultdict
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median

import networkx

from bot.puzzles.game import DIFFICULTIES, Puzzle
from tests.support.solvers import effort, share_harder
from tests.support.words import english, english_graph

from . import peers
from .figures import Figure, duration, slow_down, time_limit, timed
from .searches import mainland_of

DAILIES = 365
_SEARCHES = 30
_GENERATE = Path(sys.executable).with_name("doublets"), "generate", "--json", "--seed=0"


def _a_year_of(game, difficulty):
    """Each puzzle, with the seconds since the one before. The first is lost in the start-up."""
    command = *_GENERATE, game, f"--difficulty={difficulty}", f"--count={DAILIES + 1}"
    env = os.environ | {"PYTHONUNBUFFERED": "1"}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as process:
        lines = [(time.perf_counter(), line) for line in process.stdout]
    assert len(lines) == DAILIES + 1
    for (before, _), (after, line) in pairwise(lines):
        made = json.loads(line)
        yield Puzzle(game, made["start"], made.get("end"), made["par"]), after - before


@cache
def _par_by_tree(length):
    return peers.par_by_tree(sorted(word for word in english().accepted if len(word) == length))


def _check_par(puzzle):
    length = len(puzzle.start)
    if puzzle.goal:
        for graph in (english_graph(length), english_graph(length, "common")):
            assert networkx.shortest_path_length(graph, puzzle.start, puzzle.goal) == puzzle.par
    else:
        assert _par_by_tree(length)(peers.point(puzzle.start)) == puzzle.par


def _one_bfs(length):
    starts = Random(0).sample(mainland_of(length), _SEARCHES)
    search = networkx.single_source_shortest_path_length
    return median(timed(search, english_graph(length), start)[0] for start in starts)


def measure():
    slowest, shares = 0, []
    for game in ("ladder", "shift"):
        kinds, efforts = [], []
        for difficulty in DIFFICULTIES:
            year, times = list(_a_year_of(game, difficulty)), defaultdict(list)
            assert len({puzzle.key for puzzle, _ in year}) == DAILIES
            for puzzle, seconds in year:
                _check_par(puzzle)
                times[len(puzzle.start)].append(seconds)
                slowest = max(slowest, seconds)
            for length, taken in sorted(times.items()):
                kinds.append((f"{difficulty}, {length} letters", median(taken), _one_bfs(length)))
            efforts.append([effort(puzzle) for puzzle, _ in year])
        for kind, ours, peer in kinds:
            yield f"{game}, {kind}: {duration(ours)}, and a BFS {duration(peer)}"
        kind, *times = max(kinds, key=lambda each: each[1] / each[2])
        yield slow_down(f"Making a {game}, worst kind: {kind}", *times, "one networkx BFS", "≤ 1")
        shares += [share_harder(level, below) for below, level in pairwise(efforts)]
    yield time_limit("The slowest of all", slowest, 2000)
    work = "Harder than the level below: normal and hard ladders, then locks"
    yield Figure(work, ", ".join(f"{each:.1f}%" for each in shares), "", min(shares), "≥ 90", "%")
