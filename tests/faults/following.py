"""Which servers follow the shared daily on which days, and what that owes them."""

import asyncio
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import UTC, datetime, time

# Shortly before the run's noon, so that a shared day can count.
SHARED_TIME = time(11, 40)
# Each is a server's source day after day, and then repeats: its [o]wn, or the [s]hared one.
SOURCES = ("s", "s", "oosss", "ssoos", "o", "so", "o")

_DAILIES = """SELECT series_id, date, game, id, original_id, start, goal, par FROM puzzles
    WHERE mode = 'daily'"""
_RESULTS = """SELECT results.series_id, date, user_id, game, points, route, finished_at
    FROM results JOIN puzzles ON id = puzzle_id"""


def rollover_on(date):
    return datetime.combine(date, SHARED_TIME, UTC)


async def choose_source(stage, server, number, follows):
    """The command may go down with the bot, so the moderator tries until it has worked."""
    source = "shared" if follows else "own"
    query = "SELECT 1 FROM guilds WHERE id = ? AND source = ?"
    while not await stage.store.ask(stage.rows, query, server.id, source):
        await stage.store.until(
            lambda: stage.fleet.serves(server) and stage.has_opened(number, server)
        )
        with suppress(TimeoutError):
            sent = server.moderator.slash("puzzles settings", source=source)
            await asyncio.wait_for(sent.answer(), 1)
        await asyncio.sleep(0.1)


def followed_days(record):
    """Each server, number and date that should have had the shared puzzles."""
    return [
        (server, number, str(day.date))
        for server in record.sources
        for number, day in record.kept_days()
        if record.follows(server, number)
    ]


def switches(record):
    numbers = range(1, len(record.days))
    return sum(record.switches_after(server, n) for server in record.sources for n in numbers)


def presses(record):
    """How many shared puzzles were answered in one server and in two, by someone who is in two."""
    homes = Counter(
        (player.id, number)
        for server, number, _ in followed_days(record)
        for player in record.players[server]
    )
    answered = Counter(
        (each.user_id, each.number, each.game)
        for each in record.answers
        if homes[each.user_id, each.number] == 2
    )
    return Counter(answered.values())


def presses_apart(stage, record):
    shards = defaultdict(set)
    for each in record.answers:
        if record.follows(each.server, each.number):
            shard = stage.discord.gateway.shard_of(each.server.guild)
            shards[each.user_id, each.number, each.game].add(shard)
    return sum(len(each) > 1 for each in shards.values())


def wrong_puzzles(stage, record):
    rows, dates = stage.rows(_DAILIES), [str(day.date) for _, day in record.kept_days()]
    originals = [row for row in rows if row[0] < 0]
    owed = [(date, game) for date in dates for game in ("ladder", "shift")]
    if (made := sorted(row[1:3] for row in originals)) != owed:
        yield f"the shared puzzles were {made}"
    copies = set()
    for server, _, date in followed_days(record):
        for _, _, game, original_id, _, *puzzle in (row for row in originals if row[1] == date):
            copies.add((server.id, date, game, original_id, *puzzle))
    yield from copies ^ {(*row[:3], *row[4:]) for row in rows if row[4]}


def wrong_copies(stage, record):
    """A shared result counts once in each of its player's servers that followed that day."""
    rows, days = stage.rows(_RESULTS), followed_days(record)
    originals = [row[1:] for row in rows if row[0] < 0]
    followed = {(server.id, date) for server, _, date in days}
    owed = Counter(
        (server.id, *result)
        for server, _, date in days
        for player in record.players[server]
        for result in originals
        if result[:2] == (date, player.id)
    )
    found = Counter(row for row in rows if row[:2] in followed)
    yield from (f"missing: {row}" for row in owed - found)
    yield from (f"not owed: {row}" for row in found - owed)
