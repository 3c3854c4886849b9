"""Databases that look long lived in, written in bulk: playing them out would take days.

This is the only part of the benchmarks that knows how the bot stores things.
"""

import os
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cache
from itertools import islice
from random import Random
from string import ascii_lowercase

from bot.core.days import days, puzzles, revisions
from bot.core.days.days import Day
from bot.core.days.revisions import Revision
from bot.core.generation import unsaved
from bot.core.lists import word_lists
from bot.core.lists.word_lists import LexiconKey
from bot.core.servers import guilds, members
from bot.core.servers.guilds import Guild
from bot.core.servers.members import Member
from bot.db.sqlite.connection import SqliteConnection
from bot.db.sqlite.migrate import migrate
from bot.features.live.settings import LIVE
from bot.puzzles.game import Order
from bot.puzzles.games import GAMES
from bot.puzzles.ladder import search
from bot.puzzles.modes import DAILY
from bot.words.packing import pack_lengths
from bot.words.sorted_words import SortedWords
from tests.process.stage import MONDAY_NOON
from tests.support.words import english, english_lexicon

NOW = MONDAY_NOON + timedelta(days=8)
"""A Tuesday noon in mid-month, when the puzzles are of normal difficulty."""
FIRST_PLAYER = 1 << 57
_DAY = 24 * 3600
_PUZZLES_OF_A_GAME = 200
_ROUTES_OF_A_PUZZLE = 4

_RESULTS = """INSERT INTO results
    SELECT id, user_id, series_id, par + luck % 3, 0, 100 * par / (par + luck % 3), luck % 3 = 0,
        route, luck % 3, luck % 3 = 0, route, NULL, NULL, 0, 0
    FROM (SELECT id, user_id, series_id, par, start, goal,
            (user_id % 10007 + number) * (number + length(game)) / 7 AS luck
        FROM puzzles CROSS JOIN habits ON habits.guild_id = series_id
        CROSS JOIN members ON members.guild_id = series_id
        WHERE (user_id = :keenest OR (user_id + number) % one_day_in = 0)) AS played
    CROSS JOIN routes ON routes.start = played.start AND routes.goal IS played.goal
        AND choice = luck % :routes"""
_TURNOUTS = """INSERT INTO turnouts SELECT id, count(*), sum(moves = par)
    FROM results CROSS JOIN puzzles ON id = puzzle_id GROUP BY id"""
_TOTALS = """INSERT INTO totals
    SELECT results.series_id, {}, user_id, game, sum(points), count(*), sum(first_at_par),
        sum(ace)
    FROM results CROSS JOIN puzzles ON id = puzzle_id GROUP BY 1, 2, 3, 4"""


@dataclass
class Past:
    """A server whose latest day is open at NOW."""

    id: int
    channel_id: int = 1
    days: int = 1
    players: int = 0
    one_day_in: int = 1
    """How often each plays. The first player never misses a day."""
    post_hour: int = 9
    message_id: int = 1
    """Of its posts. By default there is no such message."""
    live: bool = True
    words: int | None = None
    """The size of its own list, which no other server has. None is the bundled list."""


@cache
def stock(game):
    """Real puzzles, each with a few answers at par."""
    rng, lexicon = Random(0), english_lexicon(4)
    made = {}
    while len(made) < _PUZZLES_OF_A_GAME:
        puzzle = GAMES[game].generate(lexicon, Order("normal"), rng)
        if puzzle.goal:
            routes = search.shortest_routes(lexicon.graph, puzzle.start, puzzle.goal)
            made[puzzle] = list(islice(routes, 4))
        else:
            made[puzzle] = [(puzzle.start, w) for w in GAMES[game].solve(puzzle, lexicon, set())]
    return list(made.items())


@cache
def _spent(puzzle):
    return tuple(GAMES[puzzle.game].spends(puzzle, english_lexicon(4)))


def _stocked(server, game, number):
    return stock(game)[((server.id >> 22) + number) % _PUZZLES_OF_A_GAME]


def todays_start(server, game):
    return _stocked(server, game, server.days)[0].start


def todays_answer(server, game):
    _, [route, *_] = _stocked(server, game, server.days)
    return " ".join(route[1:])


@contextmanager
def new_database(path):
    migrate(path)
    with closing(sqlite3.connect(path, factory=SqliteConnection)) as db:
        db.executescript(
            """PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
            PRAGMA cache_size = -1000000; PRAGMA temp_store = MEMORY"""
        )
        yield db
        db.commit()
        db.execute("PRAGMA journal_mode = WAL")
    with path.open("rb") as file:
        os.fsync(file.fileno())  # Or the first commit to be measured would pay for all this.


@cache
def word_list(size):
    """English, filled up with words of 5 to 8 letters that are each a step from another."""
    rng, words = Random(size), set(english().accepted)
    longer = sorted(word for word in words if 5 <= len(word) <= 8)
    while len(words) < size:
        word = rng.choice(longer)
        place = rng.randrange(len(word))
        word = word[:place] + rng.choice(ascii_lowercase) + word[place + 1 :]
        if word not in words and word not in english().offensive:
            words.add(word)
            longer.append(word)
    return replace(english(), accepted=frozenset(words))


@cache
def _lengths(size):
    """Each length's words, and the rare ones among them that no stock answer uses."""
    words = word_list(size)
    used = {word for game in GAMES for _, routes in stock(game) for r in routes for word in r}
    rare = words.accepted - words.common - used
    return [
        (words.of_length(length), sorted(word for word in rare if len(word) == length))
        for length in sorted({*map(len, words.accepted | words.offensive)})
    ]


def _store_own_list(db, server, index):
    """It lacks a different word at each length, so the bot can share nothing between servers."""
    lengths = []
    for words, rare in _lengths(server.words):
        if rare:
            text = f" {words.accepted.text} ".replace(f" {rare[index % len(rare)]} ", " ").strip()
            words = replace(words, accepted=SortedWords(text, words.accepted.length))
        lengths.append(words)
    list_id = word_lists.store_list(db, pack_lengths(lengths, english().spelling))
    revisions._table.put(db, Revision(server.id, name="Ours", list_id=list_id))
    return LexiconKey(list_id)


def write_history(db, servers):
    english_words = (words for words, _ in _lengths(0))
    bundled = LexiconKey(word_lists.store_list(db, pack_lengths(english_words, english().spelling)))
    keys = {}
    for server in servers:
        closes_at = _opening(server, 0).timestamp() + _DAY
        time = f"{server.post_hour:02}:00"
        guilds.ensure(db, server.id)
        place = Guild.channel_id.to(server.channel_id) | Guild.post_time.to(time)
        guilds.update(db, server.id, place | Guild.next_day_at.to(closes_at) | LIVE.to(server.live))
        keys[server.id] = _store_own_list(db, server, len(keys)) if server.words else bundled
        for index in range(server.players):
            members.note_name(db, Member(server.id, FIRST_PLAYER + index, f"Player {index}"))
    # Day by day, so that a server's rows lie scattered through the file as they would in life.
    for days_ago in reversed(range(max(server.days for server in servers))):
        for server in servers:
            if days_ago < server.days:
                _write_day(db, server, days_ago, keys[server.id])
    _write_results(db, servers)


def _opening(server, days_ago):
    return NOW.replace(hour=server.post_hour) - timedelta(days_ago + (server.post_hour > NOW.hour))


def _write_day(db, server, days_ago, lexicon_key):
    opening, number = _opening(server, days_ago), server.days - days_ago
    date, opens_at = opening.date().isoformat(), opening.timestamp()
    day = Day(server.id, number, date, opens_at, opens_at + _DAY, True, False, days_ago > 0)
    days.add(db, replace(day, channel_id=server.channel_id, message_id=server.message_id))
    for game in GAMES:
        made, _ = _stocked(server, game, number)
        puzzle = replace(unsaved(server.id, DAILY, made, lexicon_key, "normal"), spent=_spent(made))
        puzzles.add(db, replace(puzzle, number=number, date=date, closes_at=day.closes_at))


def _write_results(db, servers):
    db.execute("CREATE TEMP TABLE habits (guild_id INTEGER PRIMARY KEY, one_day_in)")
    db.executemany("INSERT INTO habits VALUES (?, ?)", [(s.id, s.one_day_in) for s in servers])
    db.execute("CREATE TEMP TABLE routes (start TEXT, goal TEXT, choice INTEGER, route TEXT)")
    db.execute("CREATE UNIQUE INDEX temp.routes_of ON routes (start, goal, choice)")
    routes = [
        (puzzle.start, puzzle.goal, choice, " ".join(answers[choice % len(answers)]))
        for game in GAMES
        for puzzle, answers in stock(game)
        for choice in range(_ROUTES_OF_A_PUZZLE)
    ]
    db.executemany("INSERT INTO routes VALUES (?, ?, ?, ?)", routes)
    db.execute(_RESULTS, {"keenest": FIRST_PLAYER, "routes": _ROUTES_OF_A_PUZZLE})
    db.execute(_TURNOUTS)
    for period in ("'all'", "substr(date, 1, 7)"):
        db.execute(_TOTALS.format(period))
