"""Servers and their settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from bot.core.dates.times import parse_time
from bot.core.dates.zones import matching_zones, parse_zone
from bot.core.servers import series
from bot.core.servers.setting import (
    COLUMNS,
    Changes,
    Channel,
    Choice,
    Column,
    GameSwitch,
    Moderator,
    Role,
    Row,
    Section,
    Switch,
    Typed,
    declared,
)
from bot.db.connection import Connection
from bot.db.table import MESSAGE, column
from bot.errors import Refusal
from bot.i18n import Message, Storable, Text, catalogues
from bot.puzzles.game import DIFFICULTY_NAMES, Options
from bot.puzzles.games import GAMES
from bot.words.bundled import LANGUAGES
from bot.words.language_names import LanguageName


def _length(game: str, label: Message, position: int) -> Choice[int | None]:
    lengths = GAMES[game].lengths
    # Translators: the words' length follows the day's difficulty.
    choices: dict[int | None, Text] = {None: Message("by difficulty")}
    return Choice(
        f"{game}_length",
        None,
        label=label,
        description=f"{lengths[0]} to {lengths[-1]} letters, or 0 to follow the difficulty",
        place=(Section.PUZZLES, position),
        choices=choices | {each: str(each) for each in lengths},
        advanced=True,
        shapes_puzzles=True,
    )


def _check_moderator_role(role_id: int | None, moderator: Moderator) -> None:
    if role_id == moderator.guild_id:  # The id of @everyone.
        raise Refusal("Everyone has that role. Choose one that only moderators have.")
    if not moderator.manages_server:
        raise Refusal("Only someone with Manage Server can change the moderator role.")


@dataclass(frozen=True)
class Style:
    """How a series' puzzles are made. A shared series has the defaults."""

    series_id: int
    lengths: Mapping[str, int | None] = field(default_factory=dict)
    """By game. Without one, the length follows the difficulty."""
    options: Options = ()
    strict: bool = False


class Guild(Row):
    """`guild.share` is a server's value, and `Guild.share` is the setting itself."""

    channel_id = Channel(
        "channel_id",
        label=Message("Channel"),
        description="Where the daily puzzles are posted",
        place=(Section.POSTING, 1),
    )
    post_time = Typed(
        "post_time",
        "09:00",
        option="time",
        label=Message("Time"),
        description="When, such as 09:00 or 6pm",
        place=(Section.POSTING, 2),
        parse=parse_time,
    )
    timezone = Typed(
        "timezone",
        "UTC",
        label=Message("Time zone"),
        description="A city, or an offset such as UTC+2",
        place=(Section.POSTING, 3),
        parse=parse_zone,
        suggest=matching_zones,
    )
    language = Choice[str | None](
        "language",
        None,
        label=Message("Language"),
        description="The language of my messages and of the bundled dictionary",
        place=(Section.POSTING, 4),
        choices={code: LanguageName(code) for code in (*LANGUAGES, *catalogues.codes())},
        unset=Message("not set (posts in English, private replies in each player's language)"),
    )
    source = Choice(
        "source",
        "own",
        label=Message("Source"),
        description="This server's own puzzles, or the daily that is shared with everyone",
        place=(Section.PUZZLES, 1),
        choices={
            "own": Message("own (made for this server)"),
            "shared": Message("shared (the same for everyone)"),
        },
    )
    games = Choice(
        "games",
        "both",
        label=Message("Games"),
        description="Which games are posted",
        place=(Section.PUZZLES, 2),
        # Translators: every game is posted.
        choices={"both": Message("both"), **{name: game.noun for name, game in GAMES.items()}},
        shapes_puzzles=True,
    )
    difficulty = Choice(
        "difficulty",
        "weekly",
        label=Message("Difficulty"),
        description="Weekly is easy on Monday and hard at the weekend",
        place=(Section.PUZZLES, 3),
        # Translators: the difficulty that follows the day of the week.
        choices={"weekly": Message("weekly"), **DIFFICULTY_NAMES},
        shapes_puzzles=True,
    )
    ladder_length = _length("ladder", Message("Ladder length"), 4)
    shift_length = _length("shift", Message("Shift length"), 5)
    wrap = GameSwitch(
        "wrap",
        True,
        label=Message("Wrap-around"),
        description="Whether Z and A are neighbours in shift",
        place=(Section.PUZZLES, 6),
        advanced=True,
    )
    scoring = Choice(
        "scoring",
        "best",
        label=Message("Scoring"),
        description="Best counts a player's best finish. Strict also counts each slip as a move",
        place=(Section.PUZZLES, 7),
        advanced=True,
        choices={
            "best": Message("best (the best finish counts)"),
            "strict": Message("strict (each slip counts as a move)"),
        },
    )
    share = Switch(
        "share",
        True,
        label=Message("Sharing"),
        description="Whether players can post their result cards",
        place=(Section.CHANNEL, 1),
    )
    threads = Switch(
        "threads",
        False,
        label=Message("Daily thread"),
        description="Whether each daily post gets a discussion thread",
        place=(Section.CHANNEL, 2),
        in_community=lambda _: True,
    )
    moderator_role_id = Role(
        "moderator_role_id",
        label=Message("Moderator role"),
        description="A role that may use these commands",
        place=(Section.ROLES, 1),
        # Translators: as in "the moderator role".
        noun=Message("moderator"),
        check=_check_moderator_role,
    )

    paused = Column("paused", False)
    resumed = Column("resumed", False)
    """The next day is the first after a pause."""
    next_day_at = Column[float | None]("next_day_at", None)
    removed_at = Column[float | None]("removed_at", None)
    fault = Column[Storable | None]("fault", None, codec=MESSAGE)
    fault_told = Column("fault_told", False)

    @property
    def strict(self) -> bool:
        return self.scoring == "strict"

    @property
    def follows(self) -> bool:
        return self.source == "shared"

    @property
    def style(self) -> Style:
        lengths = {"ladder": self.ladder_length, "shift": self.shift_length}
        options = tuple(f"no-{each.name}" for each in declared(GameSwitch) if not self[each])
        return Style(self.id, lengths, options, self.strict)


def _where(db: Connection, condition: str, *values: object) -> list[Guild]:
    query = f"SELECT id, {', '.join(COLUMNS)} FROM guilds WHERE {condition}"
    return [_loaded(*row) for row in db.execute(query, values).fetchall()]


def _loaded(guild_id: int, *stored: Any) -> Guild:
    values = {
        name: each.codec.load(value) if each.codec and value is not None else value
        for (name, each), value in zip(COLUMNS.items(), stored, strict=True)
    }
    return Guild(guild_id, values)


def find(db: Connection, guild_id: int) -> Guild | None:
    return next(iter(_where(db, "id = ?", guild_id)), None)


def get(db: Connection, guild_id: int) -> Guild:
    """A server that isn't stored yet has the defaults."""
    return find(db, guild_id) or _new(guild_id)


def style_of(db: Connection, series_id: int) -> Style:
    return Style(series_id) if series.is_shared(series_id) else get(db, series_id).style


def _new(guild_id: int) -> Guild:
    return Guild(guild_id, {name: each.default for name, each in COLUMNS.items()})


def ensure(db: Connection, guild_id: int) -> Guild:
    """The server's row, stored so that other rows can refer to it."""
    if found := find(db, guild_id):
        return found
    guild = _new(guild_id)
    query = f"INSERT INTO guilds (id, {', '.join(guild.values)}) VALUES (?{', ?' * len(COLUMNS)})"
    db.execute(query, (guild_id, *guild.values.values()))
    series.add_own(db, guild_id)
    return guild


def update(db: Connection, guild_id: int, changes: Changes) -> None:
    """Write these columns and no others, if the server is stored."""
    assignments = ", ".join(f"{each.name} = ?" for each in changes)
    values = [
        each.codec.dump(value) if each.codec and value is not None else value
        for each, value in changes.items()
    ]
    db.execute(f"UPDATE guilds SET {assignments} WHERE id = ?", (*values, guild_id))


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
    return _where(db, "fault IS NOT NULL AND removed_at IS NULL AND paused = 0 ORDER BY id")


def change_settings(db: Connection, guild_id: int, changes: Changes) -> Guild:
    ensure(db, guild_id)
    if changes:
        update(db, guild_id, changes)
    return get(db, guild_id)


def note_resumed(db: Connection, guild_id: int, *, between_days: bool) -> None:
    update(db, guild_id, Guild.resumed.to(between_days))


def schedule_next_day(db: Connection, guild_id: int, instant: float | None) -> None:
    update(db, guild_id, Guild.next_day_at.to(instant))


def note_day_opened(db: Connection, guild_id: int, closes_at: float) -> None:
    update(db, guild_id, Guild.next_day_at.to(closes_at) | Guild.resumed.to(False))


def record_fault(db: Connection, guild_id: int, cause: Storable, *, told: bool) -> None:
    update(db, guild_id, Guild.fault.to(cause) | Guild.fault_told.to(told))


def clear_fault(db: Connection, guild_id: int) -> None:
    update(db, guild_id, Guild.fault.to(None) | Guild.fault_told.to(False))


def mark_removed(db: Connection, guild_id: int, now: float) -> None:
    db.execute(
        "UPDATE guilds SET removed_at = ? WHERE id = ? AND removed_at IS NULL", (now, guild_id)
    )


def mark_returned(db: Connection, guild_id: int, next_day_at: float | None) -> None:
    update(db, guild_id, Guild.removed_at.to(None) | Guild.next_day_at.to(next_day_at))
