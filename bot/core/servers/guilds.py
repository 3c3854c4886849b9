"""Servers and their settings."""

from dataclasses import dataclass

from bot.core.servers import series
from bot.db.connection import Connection
from bot.db.shards import ALL, Shards
from bot.db.table import MESSAGE, Table, column
from bot.i18n import Storable


@dataclass(frozen=True)
class Guild:
    id: int
    channel_id: int | None = None
    post_time: str = "09:00"
    timezone: str = "UTC"
    games: str = "both"
    """One game's name, or `both` for every game."""
    difficulty: str = "weekly"
    ladder_length: int | None = None
    shift_length: int | None = None
    wrap: bool = True
    moderator_role_id: int | None = None
    champion_role_id: int | None = None
    reminder_role_id: int | None = None
    share: bool = True
    threads: bool = False
    races: bool = True
    coop: bool = True
    challenges: bool = True
    paused: bool = False
    next_day_at: float | None = None
    removed_at: float | None = None
    fault: Storable | None = None
    fault_told: bool = False
    closed_season: str | None = None
    resumed: bool = False
    """The next day is the first after a pause."""
    scoring: str = "best"
    solvers_room: bool = False
    source: str = "own"
    """`shared` follows the shared daily, from the next puzzle."""
    language: str | None = None
    """With none, posts are in English and private replies in each player's own language."""
    made_champion_role_id: int | None = None
    made_reminder_role_id: int | None = None
    """The last that the bot made for each purpose, whether or not it is in use."""

    @property
    def strict(self) -> bool:
        return self.scoring == "strict"

    @property
    def follows(self) -> bool:
        return self.source == "shared"

    def chosen_length(self, game: str) -> int | None:
        """None follows the difficulty, as a game with no length setting always does."""
        return {"ladder": self.ladder_length, "shift": self.shift_length}.get(game)


@dataclass(frozen=True, kw_only=True)
class Changes:
    """What moderators may set. None leaves a setting as it is, and 0 unsets a length or a role."""

    channel_id: int | None = None
    post_time: str | None = None
    timezone: str | None = None
    games: str | None = None
    difficulty: str | None = None
    ladder_length: int | None = None
    shift_length: int | None = None
    wrap: bool | None = None
    scoring: str | None = None
    source: str | None = None
    language: str | None = None
    """An empty one unsets it."""
    moderator_role_id: int | None = None
    champion_role_id: int | None = None
    reminder_role_id: int | None = None
    made_champion_role_id: int | None = None
    made_reminder_role_id: int | None = None
    share: bool | None = None
    threads: bool | None = None
    solvers_room: bool | None = None
    races: bool | None = None
    coop: bool | None = None
    challenges: bool | None = None
    paused: bool | None = None

    def __bool__(self) -> bool:
        return self != Changes()

    @property
    def shape_the_puzzles(self) -> bool:
        shaping = (self.games, self.difficulty, self.ladder_length, self.shift_length, self.wrap)
        return any(value is not None for value in shaping)


_table = Table("guilds", Guild, "id", fault=MESSAGE)


def find(db: Connection, guild_id: int) -> Guild | None:
    return _table.get(db, guild_id)


def get(db: Connection, guild_id: int) -> Guild:
    return _table.get(db, guild_id) or Guild(guild_id)


def ensure(db: Connection, guild_id: int) -> Guild:
    """The server's row, stored so that other rows can refer to it."""
    if found := _table.get(db, guild_id):
        return found
    guild = _table.put(db, Guild(guild_id))
    series.add_own(db, guild_id)
    return guild


def all_ids(db: Connection) -> list[int]:
    return column(db, "SELECT id FROM guilds ORDER BY id")


def removed_ids(db: Connection, before: float) -> list[int]:
    return column(db, "SELECT id FROM guilds WHERE removed_at <= ?", before)


def opening(db: Connection, after: float, until: float) -> list[tuple[int, float]]:
    """The servers with puzzles of their own whose next day opens then, and when."""
    query = """SELECT id, next_day_at FROM guilds WHERE removed_at IS NULL AND source = 'own'
        AND next_day_at > ? AND next_day_at <= ? ORDER BY next_day_at"""
    return list(db.execute(query, (after, until)))


def with_faults(db: Connection) -> list[Guild]:
    return _table.where(db, "fault IS NOT NULL AND removed_at IS NULL AND paused = 0 ORDER BY id")


def overdue(db: Connection, since: float, shards: Shards = ALL) -> int:
    """How many servers still lack a post that was due before then."""
    query = f"""SELECT count(*) FROM guilds WHERE removed_at IS NULL AND paused = 0
        AND {shards.holding("id")}
        AND (next_day_at < ?1 OR fault IS NOT NULL OR id IN (
            SELECT guild_id FROM deliveries JOIN days ON series_id = guild_id
            WHERE kind = 'daily' AND posted = 0 AND opens_at < ?1))"""
    return int(db.execute(query, (since,)).fetchone()[0])


def change_settings(db: Connection, guild_id: int, changes: Changes) -> Guild:
    ensure(db, guild_id)
    columns = {
        name: value if isinstance(value, bool) else value or None
        for name, value in vars(changes).items()
        if value is not None
    }
    if columns:
        _table.update(db, guild_id, **columns)
    return get(db, guild_id)


def note_resumed(db: Connection, guild_id: int, *, between_days: bool) -> None:
    _table.update(db, guild_id, resumed=between_days)


def schedule_next_day(db: Connection, guild_id: int, instant: float | None) -> None:
    _table.update(db, guild_id, next_day_at=instant)


def note_day_opened(db: Connection, guild_id: int, closes_at: float) -> None:
    _table.update(db, guild_id, next_day_at=closes_at, resumed=False)


def note_closed_season(db: Connection, guild_id: int, month: str | None) -> None:
    _table.update(db, guild_id, closed_season=month)


def record_fault(db: Connection, guild_id: int, cause: Storable, *, told: bool) -> None:
    _table.update(db, guild_id, fault=cause, fault_told=told)


def clear_fault(db: Connection, guild_id: int) -> None:
    _table.update(db, guild_id, fault=None, fault_told=False)


def mark_removed(db: Connection, guild_id: int, now: float) -> None:
    db.execute(
        "UPDATE guilds SET removed_at = ? WHERE id = ? AND removed_at IS NULL", (now, guild_id)
    )


def mark_returned(db: Connection, guild_id: int, next_day_at: float | None) -> None:
    _table.update(db, guild_id, removed_at=None, next_day_at=next_day_at)
