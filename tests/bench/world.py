"""The world table, a percentile, a recap and an answer, with a crowd on one shared daily."""

import time
from contextlib import closing
from dataclasses import replace
from functools import partial
from statistics import median, median_low

from bot.puzzles.games import GAMES
from bot.runtime.runtime import Runtime
from bot.services.daily import recap, shared
from bot.services.rankings import world
from bot.storage.database import snapshot
from bot.storage.tables import days, puzzles, results, series
from bot.storage.tables.players import Player
from bot.storage.tables.results import Result
from bot.storage.tables.world import periods_of
from tests.loopback import BotProcess, Discord

from . import crowd
from .answers import pace_of
from .figures import duration, note, slow_down
from .history import FIRST_PLAYER, NOW, new_database, todays_answer, write_history

PLAYERS = 200_000
SERVERS = 100
LONGEST = 0.05
_ANSWERS, _ROUNDS, _IN_FLIGHT = 1000, 7, 32

_CROWD = """CREATE TEMP TABLE crowd AS
    WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < :players)
    SELECT :first + i AS user_id, i * 7919 % 1000003 AS luck FROM n"""
# Everyone asks to be named, which is the most that the table could have to go through.
_PLAYERS = """INSERT INTO players (user_id, name, in_world)
    SELECT user_id, 'Player ' || user_id, 1 FROM crowd"""
_RESULTS = """INSERT INTO results (puzzle_id, user_id, series_id, moves, hints, points,
        first_at_par, route, slips, ace)
    SELECT id, user_id, series_id, par + luck % 3, 0, 100 * par / (par + luck % 3), luck % 3 = 0,
        start, luck % 7, luck % 21 = 0 FROM puzzles CROSS JOIN crowd WHERE id = :puzzle"""
_BOARDS = """INSERT INTO boards (puzzle_id, user_id, route, hints, final, shared, missed_par)
    SELECT puzzle_id, user_id, route, '', 1, 0, 0 FROM results WHERE puzzle_id = :puzzle"""
# Earlier days are only summed. Over all time, hardly two players share a score.
_SCORES = """INSERT INTO world_scores
    SELECT series_id, user_id, :period, :game, points + luck % (100 * :earlier + 1),
        CASE WHEN :earlier = 0 THEN -slips ELSE ace + luck % (:earlier + 1) END,
        1 + :earlier, first_at_par, 1
    FROM results JOIN crowd USING (user_id) WHERE puzzle_id = :puzzle"""
_COUNTS = """INSERT INTO world_counts
    SELECT series_id, period, game, points, tiebreak, count(*), sum(at_par) FROM world_scores
    GROUP BY 1, 2, 3, 4, 5"""
_FOLLOW = """UPDATE puzzles SET (original_id, start, goal, par) =
    (SELECT id, start, goal, par FROM puzzles WHERE id = ?) WHERE id = ?"""
_EARLIER_DAYS = {"today": 0, "week": 1, "month": 12, "all": 1094}


def share(db, followers):
    """Makes the first server's day the shared one, and returns its ladder."""
    series_id = series.ensure_shared(db, shared.DEFAULT_LANGUAGE)
    day = days.latest(db, followers[0].id)
    days.add(db, replace(day, series_id=series_id, channel_id=None, message_id=None))
    originals = {
        each.game: puzzles.add(db, replace(each, series_id=series_id))
        for each in puzzles.dailies(db, day.series_id, day.number)
    }
    for server in followers:
        db.execute("UPDATE guilds SET source = 'shared' WHERE id = ?", (server.id,))
        for each in puzzles.dailies(db, server.id, day.number):
            db.execute(_FOLLOW, (originals[each.game].id, each.id))
    return originals["ladder"]


def fill(db, ladder):
    periods = periods_of(ladder.date)._asdict()
    values = {"players": PLAYERS, "first": FIRST_PLAYER, "puzzle": ladder.id}
    for statement in (_CROWD, _PLAYERS, _RESULTS, _BOARDS):
        db.execute(statement, values)
    for period, earlier in _EARLIER_DAYS.items():
        for game in ("ladder", "both"):
            contest = {"period": periods[period], "game": game, "earlier": earlier}
            db.execute(_SCORES, values | contest)
    db.execute(_COUNTS)


def _give_one_result(db, server):
    """A recap needs somebody to have played."""
    ladder = puzzles.daily(db, server.id, "ladder", server.days)
    route = (ladder.start, *todays_answer(server, "ladder").split())
    result = Result(ladder.id, FIRST_PLAYER, server.id, ladder.par, 0, 100, True, route)
    results.save(db, ladder, result, None)


async def _timed(call, rounds=15):
    times = []
    for _ in range(rounds):
        began = time.perf_counter()
        found = await call()
        times.append(time.perf_counter() - began)
    return median(times), found


def _sorted_afresh(path, period_key):
    query = """SELECT user_id, points, tiebreak FROM world_scores
        WHERE period = ? AND game = 'both'"""
    with snapshot(path) as db, closing(db.execute(query, (period_key,))) as rows:
        merits = {user_id: (points, tiebreak) for user_id, points, tiebreak in rows}
    return merits, sorted(merits.values(), reverse=True)


async def _tables(runtime):
    day, lines = await shared.today(runtime), []
    viewer = Player(day.series_id, FIRST_PLAYER + 1, f"Player {FIRST_PLAYER + 1}")
    for period, key in periods_of(day.date)._asdict().items():
        ask = partial(world.table, runtime, viewer, viewer.name, day, period=period)
        asked = [await _timed(partial(ask, game=game, page=9)) for game in (None, *GAMES)]
        table, (merits, order) = asked[0][1], _sorted_afresh(runtime.db.location, key)
        assert table.size == len(order) == PLAYERS
        assert table.own.rank == order.index(merits[viewer.user_id]) + 1
        assert [row.rank for row in table.rows] == [order.index(m) + 1 for m in order[90:100]]
        slowest = max(seconds for seconds, _ in asked)
        work = f"world table and percentile: {period}"
        lines.append(slow_down(work, slowest, LONGEST, "the limit", "< 1"))
    return [*lines, note(f"{len(set(order)):,} different scores over all time")]


async def _recaps(runtime, follower, own):
    (ours, found), (theirs, _) = [
        await _timed(partial(recap.of_day, runtime, each.id, each.days)) for each in (follower, own)
    ]
    assert found.outcomes[0].everywhere.players == PLAYERS
    return slow_down("a following server's recap", ours, theirs, "its own puzzle", None)


async def _answers(discord, bot, followers, own):
    def first_answers_of_followers():
        chain = todays_answer(followers[0], "ladder")
        while True:
            for server in followers:
                yield partial(
                    discord.player(discord.guilds[server.id]).slash, "ladder", chain=chain
                )

    await crowd.settled(bot)
    sides = first_answers_of_followers(), crowd.first_answers(discord, own)
    paces = [
        [await pace_of(discord, bot, side, crowd.is_scored, _IN_FLIGHT, _ANSWERS) for side in sides]
        for _ in range(1 + _ROUNDS)
    ]
    bot.kill()
    counted = "SELECT sum(players) FROM world_counts WHERE period = 'all' AND game = 'both'"
    assert crowd.count(bot, counted) == PLAYERS + _ANSWERS * (1 + _ROUNDS)
    costs = (median_low(each.cpu for each in side) for side in zip(*paces[1:], strict=True))
    ours, theirs = costs
    return [
        slow_down("processor time an answer", ours, theirs, "its own puzzle", "<= 1.2"),
        note(f"the shared daily adds {duration(ours - theirs)} to an answer"),
    ]


async def measure():
    async with Discord(now=NOW) as discord:
        followers, own = (crowd.add_servers(discord, SERVERS, post_hour=8) for _ in range(2))
        bot = BotProcess(discord)
        with new_database(bot.database) as db:
            write_history(db, followers + own)
            fill(db, share(db, followers))
            for server in (followers[0], own[0]):
                _give_one_result(db, server)
        runtime = Runtime(bot.database, NOW.timestamp)
        await runtime.open()
        try:
            lines = [*await _tables(runtime), await _recaps(runtime, followers[0], own[0])]
        finally:
            await runtime.close()
        async with bot:
            return [*lines, *await _answers(discord, bot, followers, own)]
