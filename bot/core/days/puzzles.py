"""Puzzles of every mode, each pinned to the dictionary version that it was made with."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from bot.core.lists.word_lists import LexiconKey
from bot.core.servers import personal, series
from bot.db.connection import Connection
from bot.db.table import WORDS, Codec, Table
from bot.hooks import Hook
from bot.i18n import Message
from bot.puzzles import month
from bot.puzzles.game import Options, Puzzle, key_of
from bot.puzzles.modes import MODES, Mode, names_where
from bot.puzzles.month import Daily
from bot.puzzles.recent import WINDOW, Use


@dataclass(frozen=True)
class StoredPuzzle:
    id: int
    series_id: int
    mode: Mode
    game: str
    start: str
    goal: str | None
    par: int
    options: Options
    difficulty: str | None
    list_id: int
    edits_id: int | None
    number: int | None = None
    date: str | None = None
    owner_id: int | None = None
    closes_at: float | None = None
    replaced: bool = False
    strict: bool = False
    """Each slip counts as a move."""
    spent: Sequence[str] = ()
    """The words of a daily that count towards the limits on repeats."""
    title: str | None = None
    """What the moderator who chose a daily called it. They are its owner."""
    original_id: int | None = None
    """The shared daily that a following server's daily stands for."""
    unusual_par: bool = False
    """Common words don't reach par."""

    @property
    def board_id(self) -> int:
        """The puzzle that holds the boards, so that a player has one wherever they press."""
        return self.original_id or self.id

    @property
    def is_shared_daily(self) -> bool:
        """The original, or a following server's daily that stands for it."""
        return bool(self.original_id) or (series.is_shared(self.series_id) and self.mode.scheduled)

    @property
    def puzzle(self) -> Puzzle:
        return Puzzle(self.game, self.start, self.goal, self.par, self.options)

    @property
    def lexicon_key(self) -> LexiconKey:
        return LexiconKey(self.list_id, self.edits_id)

    @property
    def ends(self) -> set[str]:
        return {self.start, self.goal or self.start}

    def is_open(self, now: float) -> bool:
        return not self.replaced and (self.closes_at is None or now < self.closes_at)


changed = Hook[[Connection, StoredPuzzle, float], None]()
"""What others can see of a puzzle has changed: its play, its players or its words."""
why_not_started = Hook[[Connection, StoredPuzzle, float], Message | None]()
"""The refusal for an open puzzle whose words nobody may see yet."""

replaced = Hook[[Connection, StoredPuzzle], None]()
"""A moderator replaced this daily, and its results have been removed."""

_table = Table(
    "puzzles",
    StoredPuzzle,
    "id",
    mode=Codec(attrgetter("name"), MODES.__getitem__),
    spent=WORDS,
    options=WORDS,
)


SOLO = f"mode IN {names_where(lambda mode: mode.solo)}"
PUBLIC = f"mode IN {names_where(lambda mode: not mode.solo)}"
_HOSTED = f"mode IN {names_where(lambda mode: mode.hosted)}"
_HOSTED_WITH_BOARDS = f"mode IN {names_where(lambda mode: mode.hosted and not mode.one_board)}"
_DAILY = "mode = 'daily' AND replaced = 0"
_OPEN_TO_ALL = f"{PUBLIC} AND replaced = 0"
_LATEST_OPEN = f"""series_id = ?1 AND {_DAILY} AND closes_at > ?2
    AND number = (SELECT max(number) FROM days WHERE series_id = ?1)"""
# Replaced dailies were seen, so their words count. They don't push older ones out of the window.
_ALIKE = "series_id = ?1 AND game = ?2 AND difficulty = ?3 AND mode = 'daily'"
_RECENT = f"""{_ALIKE} AND number >= coalesce((SELECT DISTINCT number FROM puzzles
    WHERE {_ALIKE} ORDER BY number DESC LIMIT 1 OFFSET {WINDOW - 1}), 0)"""


def dailies(db: Connection, series_id: int, number: int) -> list[StoredPuzzle]:
    found = _table.where(db, f"series_id = ? AND {_DAILY} AND number = ?", series_id, number)
    return sorted(found, key=attrgetter("game"))


def daily(db: Connection, series_id: int, game: str, number: int) -> StoredPuzzle | None:
    return next((each for each in dailies(db, series_id, number) if each.game == game), None)


def is_copied(db: Connection, original: StoredPuzzle, guild_id: int) -> bool:
    return bool(_table.first(db, "original_id = ? AND series_id = ?", original.id, guild_id))


def open_to_all(db: Connection, series_id: int, now: float) -> list[StoredPuzzle]:
    """The open puzzles that anyone in the server may play."""
    if series.is_shared(series_id):
        # It has only dailies.
        return _table.where(db, _LATEST_OPEN, series_id, now)
    return _table.where(db, "series_id = ? AND closes_at > ? AND " + _OPEN_TO_ALL, series_id, now)


def all_changed(db: Connection, guild_id: int, now: float) -> None:
    for puzzle in open_to_all(db, guild_id, now):
        changed(db, puzzle, now)


def next_number(db: Connection, series_id: int, mode: Mode) -> int:
    last = _table.first(
        db, "series_id = ? AND mode = ? AND number > 0 ORDER BY number DESC", series_id, mode.name
    )
    return (last.number or 0) + 1 if last else 1


def latest_posted_daily(db: Connection, series_id: int, game: str) -> StoredPuzzle | None:
    return _table.first(
        db,
        f"""series_id = ?1 AND {_DAILY} AND game = ?2 AND number = (SELECT number FROM days
            WHERE series_id = ?1 AND posted = 1 ORDER BY number DESC LIMIT 1)""",
        series_id,
        game,
    )


def is_running_daily(db: Connection, puzzle_id: int, now: float) -> bool:
    query = f"""SELECT 1 FROM puzzles JOIN days USING (series_id, number)
        WHERE id = ? AND {_DAILY} AND puzzles.closes_at > ? AND posted = 1 AND wrapped_up = 0"""
    return db.execute(query, (puzzle_id, now)).fetchone() is not None


def posted_dailies(db: Connection, series_id: int) -> list[StoredPuzzle]:
    return _table.where(
        db,
        f"""series_id = ?1 AND {_DAILY}
        AND number IN (SELECT number FROM days WHERE series_id = ?1 AND posted = 1)
        ORDER BY number, game""",
        series_id,
    )


def history(db: Connection, series_id: int, game: str, owner_id: int | None = None) -> list[str]:
    """Keys of the puzzles that the server, or one member in it, has had. Oldest first."""
    rows = db.execute(
        f"""SELECT id, start, goal FROM puzzles WHERE series_id = ?1 AND game = ?2
            AND {PUBLIC}
        UNION SELECT id, start, goal FROM puzzles
            WHERE series_id = ?1 AND game = ?2 AND owner_id = ?3
        ORDER BY id""",
        (series_id, game, owner_id),
    )
    return [key_of(start, goal) for _, start, goal in rows]


def was_hosted(db: Connection, like: StoredPuzzle) -> bool:
    """Whether a member has called a public puzzle with the same ends in its server."""
    alike = f"series_id = ? AND game = ? AND {_HOSTED} AND start IN (?, ?)"
    found = _table.where(db, alike, like.series_id, like.game, like.start, like.goal or like.start)
    return any(each.ends == like.ends for each in found)


def recent_uses(db: Connection, series_id: int, game: str, difficulty: str) -> list[Use]:
    """What the latest dailies of a difficulty used."""
    query = f"SELECT start, goal, spent FROM puzzles WHERE {_RECENT}"
    rows = db.execute(query, (series_id, game, difficulty)).fetchall()
    return [Use(start, goal, spent.split()) for start, goal, spent in rows]


def last_month(db: Connection, series_id: int, game: str) -> list[Daily]:
    """Of any difficulty, replaced ones too. After a pause, some are older than a month."""
    rows = db.execute(
        """SELECT date, start, goal, par, options, spent FROM puzzles
        WHERE series_id = ?1 AND mode = 'daily' AND game = ?2 AND date IS NOT NULL
        AND number >= (SELECT max(number) FROM puzzles WHERE series_id = ?1 AND mode = 'daily') - ?3
        """,
        (series_id, game, month.DAYS),
    )
    return [
        Daily(date, Puzzle(game, start, goal, par, tuple(options.split())), spent.split())
        for date, start, goal, par, options, spent in rows
    ]


def beside(db: Connection, daily: StoredPuzzle, user_id: int, now: float) -> list[StoredPuzzle]:
    """The newest open puzzles of the daily's game on which the player may also have a board."""
    if series.is_shared(daily.series_id):
        # By owner, as everybody's solo puzzles are open here.
        mine = "series_id = ? AND owner_id = ? AND closes_at > ? AND game = ?"
        newest = f"{mine} ORDER BY id DESC LIMIT 50"
        return _table.where(db, newest, daily.series_id, user_id, now, daily.game)
    return _table.where(
        db,
        f"""series_id = ? AND closes_at > ? AND game = ? AND ({_HOSTED_WITH_BOARDS}
        OR {SOLO} AND owner_id = ?) ORDER BY id DESC LIMIT 50""",
        *(daily.series_id, now, daily.game, user_id),
    )


def find(db: Connection, puzzle_id: int) -> StoredPuzzle | None:
    return _table.get(db, puzzle_id)


def add(db: Connection, puzzle: StoredPuzzle) -> StoredPuzzle:
    return _table.add(db, puzzle)


def close_at(db: Connection, puzzle: StoredPuzzle, instant: float) -> StoredPuzzle:
    _table.update(db, puzzle.id, closes_at=instant)
    return replace(puzzle, closes_at=instant)


def redate(db: Connection, puzzle: StoredPuzzle, date: str) -> StoredPuzzle:
    _table.update(db, puzzle.id, date=date)
    return replace(puzzle, date=date)


def mark_replaced(db: Connection, puzzle: StoredPuzzle) -> None:
    _table.update(db, puzzle.id, replaced=True)


OWNED = "series_id = :guild AND owner_id = :user"
# Other members' solo puzzles are left out, as they can be nearly all of a server's.
THEIRS_BY_PUZZLE = f"""user_id = :user AND puzzle_id IN (SELECT id FROM puzzles WHERE {OWNED}
    UNION ALL SELECT id FROM puzzles WHERE series_id = :guild AND {PUBLIC})"""
_EXPORTED = """puzzles.id AS puzzle_id,
    CASE WHEN replaced = 1 THEN 'replaced' ELSE mode END AS kind, game, number, date, start"""


def export_query(table: str, columns: str, condition: str | None = None) -> str:
    """For a personal fact whose rows each belong to a puzzle."""
    condition = condition or f"{table}.series_id = :guild AND user_id = :user"
    return f"""SELECT {_EXPORTED}, {columns} FROM {table}
        JOIN puzzles ON puzzles.id = puzzle_id WHERE {condition} ORDER BY {table}.puzzle_id"""


personal.declare(
    personal.Fact(
        key="puzzles_started",
        order=100,
        scope=personal.Scope.SERIES,
        query=f"""SELECT {_EXPORTED}, goal, difficulty, NULL AS channel_id, NULL AS starts_at,
            closes_at FROM puzzles WHERE {OWNED} ORDER BY id""",
        erase=(
            f"DELETE FROM puzzles WHERE {OWNED} AND {SOLO}",
            f"UPDATE puzzles SET owner_id = NULL WHERE {OWNED}",
        ),
        servers="""SELECT series_id FROM guilds CROSS JOIN puzzles
            WHERE series_id = guilds.id AND owner_id = :user""",
        people="SELECT owner_id FROM puzzles",
    )
)
