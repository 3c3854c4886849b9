"""`formats` holds a database of each format and what it exports. Never edit a released one."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.core.days import puzzles
from bot.core.days.subjects import EditDaily, OpenThread, PostDaily, PostRecap, RetractDaily
from bot.core.outbox import deliveries
from bot.core.outbox.outbox import TellModerators
from bot.core.play import access, playing
from bot.core.play.cards import PostCard
from bot.core.results import streaks
from bot.core.results.export import guild_documents
from bot.core.runtime import Runtime
from bot.core.servers.members import Member
from bot.core.setup.membership import Welcome
from bot.db.sqlite import backups, migrate
from bot.errors import OperatorError
from bot.features.dictionary import editing
from bot.features.matches.subjects import PostMatch, RedrawMatch
from bot.features.seasons import seasons
from bot.features.seasons.subjects import AnnounceSeason, MoveChampionRole

FORMATS = Path(__file__).with_name("formats")
CURRENT = len(migrate.scripts())
RENAMED = {"facts": "metadata", "gatherings": "matches", "shelves": "packed_words"}
DROPPED = ("room_guests", "old_titles")


def query(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


def row_counts(path):
    tables = query(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: query(path, f"SELECT count(*) FROM {name}")[0][0] for (name,) in tables}


def copy_of(version, folder):
    return Path(shutil.copy(FORMATS / f"{version}.sqlite", folder / "doublets.db"))


@pytest.mark.parametrize("version", range(1, CURRENT + 1))
async def test_every_format_opens_whole_and_plays_on(tmp_path, version):
    database = copy_of(version, tmp_path)
    before = {RENAMED.get(table, table): rows for table, rows in row_counts(database).items()}
    assert all(before.values()), "the fixture must have a row in every table"
    before = {table: rows for table, rows in before.items() if table not in DROPPED}
    if version == 2:
        [(invitations,)] = query(database, "SELECT count(*) FROM deliveries WHERE kind = 'room'")
        before["deliveries"] -= invitations
    [(opened_at,)] = query(database, "SELECT max(opens_at) FROM days")
    exported = json.loads((FORMATS / f"{version}.json").read_text())
    exported["results"] = [{"slips": 0} | each for each in exported["results"]]
    guild_id = int(exported["id"])
    migrate.migrate(database)
    assert {table: row_counts(database)[table] for table in before} == before
    runtime = Runtime(database, lambda: opened_at + 60)
    await runtime.open()
    try:
        assert all(row_counts(database)[table] >= rows for table, rows in before.items())
        assert list(guild_documents(database, None)) == [exported]
        assert (await editing.check(runtime, guild_id, "wold")).accepted
        assert (await seasons.past_champions(runtime, guild_id))[0].names == ["Ann"]
        context = await access.daily_context(runtime, Member(guild_id, 1, "New"), "ladder")
        route = context.game.solve(context.puzzle.puzzle, context.lexicon, set())
        assert (await playing.answer(runtime, context, " ".join(route))).result.points == 100
    finally:
        await runtime.close()
    backups.verify(database)


BIG_ID = 2**63 - 2  # A float can't hold it.
FIRST_SUBJECTS = {
    ("daily", "12:2027-01-04"): PostDaily(12, "2027-01-04"),
    ("edit", "12"): EditDaily(12),
    ("retract", f"{BIG_ID}:{BIG_ID - 1}"): RetractDaily(BIG_ID, BIG_ID - 1),
    ("thread", "12"): OpenThread(12),
    ("recap", "11"): PostRecap(11),
    ("share", f"3:{BIG_ID}"): PostCard(3, BIG_ID),
    ("season", "2026-12"): AnnounceSeason("2026-12"),
    ("roles", ""): MoveChampionRole(),
    ("gathering", "6"): PostMatch(6),
    **{("redraw", f"6:{when}"): RedrawMatch(6, when) for when in ("start", "play", "end")},
    ("welcome", ""): Welcome(),
    ("notice", "1769948704"): TellModerators(1769948704),
}


def test_an_upgraded_delivery_is_the_twin_of_a_new_one(tmp_path):
    database = copy_of(1, tmp_path)
    [(guild_id,)] = query(database, "SELECT guild_id FROM deliveries")
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("DELETE FROM deliveries")
        db.executemany(
            f"""INSERT INTO deliveries (guild_id, kind, subject, due_at, expires_at, failures)
            VALUES ({guild_id}, ?, ?, 0, 1, 0)""",
            FIRST_SUBJECTS,
        )
    migrate.migrate(database)
    expected = list(FIRST_SUBJECTS.values())
    stored = query(database, "SELECT kind, subject FROM deliveries ORDER BY id")
    assert stored == [(subject.kind, subject.dump()) for subject in expected]
    with migrate.snapshot(database) as db:
        assert [each.subject for each in deliveries.waiting(db, guild_id)] == expected


def test_an_upgraded_replaced_daily_stays_closed_and_out_of_its_day(tmp_path):
    database = copy_of(1, tmp_path)
    [(old_id,)] = query(database, "SELECT id FROM puzzles WHERE kind = 'replaced'")
    migrate.migrate(database)
    assert query(database, "SELECT id, mode FROM puzzles WHERE replaced") == [(old_id, "daily")]
    with migrate.snapshot(database) as db:
        old = puzzles.find(db, old_id)
        assert not old.is_open(0)
        day = puzzles.dailies(db, old.series_id, old.number)
    assert [each.game for each in day] == ["ladder", "shift"] and old not in day
    with pytest.raises(sqlite3.IntegrityError):
        query(database, "UPDATE puzzles SET replaced = 0")


@pytest.mark.parametrize(
    ("game", "best", "standing", "missed_par", "played"),
    [
        ("ladder", None, "cold", 0, ""),
        ("ladder", None, "cold cord card", 0, "cord card"),
        ("ladder", "cold cord word warm", "cold cord card", 1, "cord word warm card"),
        ("shift", "cold bold", "cold bole", 0, ""),
        ("shift", "cold bold bole", "cold cole", 1, "bole"),
    ],
)
def test_an_upgraded_board_has_played_the_words_that_are_known(
    tmp_path, game, best, standing, missed_par, played
):
    database = copy_of(1, tmp_path)
    [(puzzle_id,)] = query(database, f"SELECT max(id) FROM puzzles WHERE game = '{game}'")
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("UPDATE puzzles SET start = 'cold'")
        board = (puzzle_id, standing, missed_par)
        db.execute("INSERT INTO boards VALUES (?, 1, ?, '', 0, 0, ?, NULL, NULL)", board)
        if best:
            db.execute("INSERT INTO results VALUES (?, 1, 1, 3, 0, 50, 0, ?)", (puzzle_id, best))
    migrate.migrate(database)
    assert query(database, "SELECT played FROM boards WHERE user_id = 1") == [(played,)]


def test_old_results_keep_their_points_and_first_finishes_at_par_become_aces(tmp_path):
    database = copy_of("1-busy", tmp_path)
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("UPDATE results SET hints = 1 WHERE puzzle_id = 3")
    totals = "SELECT {}, period, user_id, game, points, played, first_at_par FROM totals"
    before = query(database, totals.format("guild_id"))
    unaided = query(
        database,
        """SELECT user_id, game, count(*) FROM results JOIN puzzles ON id = puzzle_id
        WHERE kind = 'daily' AND first_at_par AND NOT hints GROUP BY 1, 2""",
    )
    migrate.migrate(database)
    assert unaided and query(database, totals.format("series_id")) == before
    for period in ("= 'all'", "!= 'all'"):
        aces = f"SELECT user_id, game, sum(aces) FROM totals WHERE aces AND period {period}"
        assert query(database, f"{aces} GROUP BY 1, 2") == unaided


def test_an_upgraded_daily_has_spent_a_route_at_par(tmp_path):
    database = copy_of("1-busy", tmp_path)
    [(route,)] = query(database, "SELECT trail FROM results WHERE puzzle_id = 3")
    migrate.migrate(database)
    spent = dict(query(database, "SELECT id, spent FROM puzzles"))
    assert spent[3] == route and spent[4] == "" and None not in spent.values()


def test_what_was_switched_off_stays_off_after_an_upgrade(tmp_path):
    database = copy_of(2, tmp_path)
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("UPDATE guilds SET races = 0, coop = 1, challenges = 0")
        db.execute("UPDATE puzzles SET wrap = game != 'shift'")
    migrate.migrate(database)
    assert query(database, "SELECT DISTINCT races, coop, challenges FROM guilds") == [(0, 1, 0)]
    options = query(database, "SELECT DISTINCT game, options FROM puzzles ORDER BY game")
    assert options == [("ladder", ""), ("shift", "no-wrap")]


@pytest.mark.parametrize(
    ("wrapped_up", "heartbeat", "expected"),
    [(108, 0, (0, 7)), (107, 108.5, (0, 7)), (107, 107.5, (7, 7))],
)
def test_a_freeze_covers_no_day_that_closed_before_the_upgrade(
    tmp_path, wrapped_up, heartbeat, expected
):
    """They played days 101 to 107, and miss 108. Each day closes at the instant of its number."""
    database = copy_of(2, tmp_path)
    [(guild_id,)] = query(database, "SELECT min(id) FROM guilds")
    with closing(sqlite3.connect(database)) as db, db:
        for number in range(101, 109):
            db.execute(
                """INSERT INTO days (series_id, number, date, opens_at, closes_at, posted, excused,
                    wrapped_up) VALUES (?1, ?2, ?2, ?2 - 1, ?2, 1, 0, ?3)""",
                (guild_id, number, number <= wrapped_up),
            )
        credits = [(guild_id, number) for number in range(101, 108)]
        db.executemany("INSERT INTO streak_credits VALUES (?, 1, ?, 'shift')", credits)
        db.execute("DELETE FROM metadata WHERE name LIKE 'heartbeat%'")
        db.execute("INSERT INTO metadata VALUES ('heartbeat', ?)", (str(heartbeat),))
    migrate.migrate(database)
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("UPDATE days SET wrapped_up = 1")
    with migrate.snapshot(database) as db:
        found = streaks.of(db, guild_id, 1, 200)
    assert (found.current, found.best, found.freezes) == (*expected, 0)


def test_an_upgraded_database_has_the_schema_of_a_new_one(tmp_path):
    old, new = copy_of(1, tmp_path), tmp_path / "new.db"
    migrate.migrate(old)
    migrate.migrate(new)
    schema = "SELECT name, sql FROM sqlite_master ORDER BY name"
    assert query(old, schema) == query(new, schema)


def test_a_migration_backs_up_first_and_happens_whole_or_not_at_all(tmp_path, monkeypatch):
    database, released = copy_of(CURRENT, tmp_path), migrate.scripts()
    before = row_counts(database)
    monkeypatch.setattr(migrate, "scripts", lambda: [*released, "DELETE FROM results", "NONSENSE"])
    with pytest.raises(sqlite3.Error):
        migrate.migrate(database)
    assert row_counts(database) == before
    assert query(database, "PRAGMA user_version") == [(CURRENT,)]

    monkeypatch.setattr(migrate, "scripts", lambda: [*released, "DELETE FROM results"])
    migrate.migrate(database)
    assert row_counts(database)["results"] == 0
    assert row_counts(tmp_path / f"doublets.db.format-{CURRENT}.bak") == before

    monkeypatch.undo()
    with pytest.raises(OperatorError, match="newer release"):
        migrate.migrate(database)
