"""The table of the longest tournament, with every team, in a big server a year old."""

import asyncio
import time
from collections import defaultdict
from datetime import timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.runtime.runtime import Runtime
from bot.services.daily.organising import MOST_DAYS
from bot.services.play import access, playing
from bot.services.rankings import standings
from bot.storage.table import NEW
from bot.storage.tables import tournament_scores, tournaments
from bot.storage.tables.members import Member
from bot.storage.tables.tournaments import Team, Tournament

from .figures import slow_down
from .history import FIRST_PLAYER, NOW, Past, new_database, write_history

SERVER, PLAYERS, TEAMS = 1 << 58, 5000, 8
KEENEST = Member(SERVER, FIRST_PLAYER, "Player 0")
_BUDGET, _HEAD_START, _ROUNDS = 0.05, 0.002, 21
_DAYS_AFRESH = """SELECT user_id, date, sum(points) FROM results JOIN puzzles ON id = puzzle_id
    WHERE date >= ? GROUP BY user_id, date"""


def _write(path):
    """Returns the teams' and the players' points, best first, summed afresh from the results."""
    first, last = ((NOW - timedelta(ago)).date().isoformat() for ago in (MOST_DAYS - 1, 0))
    with new_database(path) as db:
        write_history(db, [Past(SERVER, days=365, players=PLAYERS, one_day_in=10)])
        teams = [Team(role, f"Team {role}") for role in range(1, TEAMS + 1)]
        made = tournaments.add(db, Tournament(NEW, SERVER, "Cup", first, last), teams)
        tournament_scores.catch_up(db, made, NOW.timestamp())
        db.execute("UPDATE tournament_scores SET role_id = 1 + user_id % ?", (TEAMS,))
        days, of_teams, of_players = defaultdict(list), defaultdict(int), defaultdict(int)
        for player, date, points in db.execute(_DAYS_AFRESH, (first,)):
            days[player % TEAMS, date].append(points)
            of_players[player] += points
    for (team, _), points in days.items():
        of_teams[team] += sum(sorted(points)[-5:])
    return [sorted(each.values(), reverse=True) for each in (of_teams, of_players)]


async def _timed(work):
    began = time.perf_counter()
    await work
    return time.perf_counter() - began


async def measure():
    with TemporaryDirectory() as folder:
        runtime = Runtime(Path(folder) / "tournament.db", NOW.timestamp)
        teams, players = _write(runtime.db.location)
        await runtime.open()

        def table():
            return standings.leaderboard(runtime, KEENEST, None, "tournament")

        async def board():
            await playing.look(runtime, await access.daily_context(runtime, KEENEST, "ladder"))

        async def board_during_table():
            reading = asyncio.create_task(table())
            await asyncio.sleep(_HEAD_START)
            taken = await _timed(board())
            await reading
            return taken

        try:
            found = await table()
            assert [team.points for team in found.tournament.teams] == teams
            assert [row.points for row in found.rows] == players[:10]
            assert found.tournament.players.size == PLAYERS
            rounds = [
                (await _timed(table()), await board_during_table(), await _timed(board()))
                for _ in range(_ROUNDS)
            ]
        finally:
            await runtime.close()
    alone, held, usual = map(median, zip(*rounds, strict=True))
    return [
        slow_down(f"table of {MOST_DAYS} days and {TEAMS} teams", alone, _BUDGET, "budget", "< 1"),
        slow_down("a board while the table is read", held, usual, "alone", None),
    ]
