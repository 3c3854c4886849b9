"""Dailies that moderators chose: previewed, then waiting, then opened or missed."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bot.core.servers import personal
from bot.db.connection import Connection
from bot.db.table import WORDS, Codec, Table
from bot.puzzles.game import Difficulty, Puzzle
from bot.puzzles.month import Daily

Cause = Literal["skipped", "game_off", "following", "blocked", "unlisted", "unsolvable"]


class Theme(NamedTuple):
    """What it takes to draw a theme's preview again, and to reroll a day of it."""

    first: str
    last: str
    words: tuple[str, ...]
    unfit: tuple[tuple[str, str], ...] = ()
    """Each word that makes no puzzle, with the name of the reason."""

    @staticmethod
    def load(text: str) -> "Theme":
        first, last, words, unfit = json.loads(text)
        return Theme(first, last, tuple(words), tuple(map(tuple, unfit)))


@dataclass(frozen=True)
class Queued:
    id: int
    guild_id: int
    date: str
    game: str
    start: str
    goal: str | None
    word: str | None
    """What a lock opens on."""
    par: int
    difficulty: Difficulty
    title: str | None
    setter_id: int | None
    made_at: float
    preview_id: int = 0
    """Shared by the puzzles that one button queues."""
    state: Literal["preview", "waiting", "opened", "missed"] = "preview"
    missed_on: str | None = None
    """The date of the day whose opening passed it over."""
    cause: Cause | None = None
    added: tuple[str, ...] = ()
    """The ends that its preview accepted, though the list lacked them."""
    list_name: str = ""
    """Of the list that it was previewed on."""
    theme: Theme | None = None
    """Only on one row of a preview, and only until it is queued."""

    @property
    def place(self) -> tuple[str, str]:
        return self.date, self.game

    @property
    def chosen(self) -> tuple[str, ...]:
        """A ladder's ends, or a lock's word."""
        return (self.word,) if self.word else (self.start, self.goal or self.start)

    @property
    def daily(self) -> Daily:
        puzzle = Puzzle(self.game, self.start, self.goal, self.par)
        return Daily(self.date, puzzle, (self.word,) if self.word else (), planned=True)


_table = Table("queued", Queued, "id", added=WORDS, theme=Codec(json.dumps, Theme.load))
_IN_ORDER = "ORDER BY date, game, id"


def add_preview(db: Connection, entries: Sequence[Queued]) -> int:
    """Returns the preview's id, which is never used again."""
    first = _table.add(db, entries[0])
    _table.update(db, first.id, preview_id=first.id)
    for entry in entries[1:]:
        _table.add(db, replace(entry, preview_id=first.id))
    return first.id


def revise_preview(db: Connection, old: Sequence[Queued], new: Sequence[Queued]) -> None:
    """Each new puzzle takes the place of the old one of its date and game, if there is one."""
    places = {each.place: each for each in old}
    for entry in new:
        theme = None
        if before := places.get(entry.place):
            theme = before.theme
            remove(db, before)
        _table.add(db, replace(entry, preview_id=old[0].preview_id, theme=theme))


def of_preview(db: Connection, guild_id: int, preview_id: int) -> list[Queued]:
    return _table.where(db, f"guild_id = ? AND preview_id = ? {_IN_ORDER}", guild_id, preview_id)


def waiting(db: Connection, guild_id: int) -> list[Queued]:
    return _table.where(db, f"guild_id = ? AND state = 'waiting' {_IN_ORDER}", guild_id)


def may_open(db: Connection, guild_id: int) -> list[Queued]:
    return _table.where(db, "guild_id = ? AND state IN ('preview', 'waiting')", guild_id)


def due(db: Connection, guild_id: int, date: str) -> list[Queued]:
    """Those waiting for this date or an earlier one."""
    return [each for each in waiting(db, guild_id) if each.date <= date]


def missed(db: Connection, guild_id: int) -> list[Queued]:
    return _table.where(db, f"guild_id = ? AND state = 'missed' {_IN_ORDER}", guild_id)


def reserved(db: Connection, guild_id: int) -> set[str]:
    """The words that no other puzzle should start or end on."""
    return {word for each in waiting(db, guild_id) for word in (each.start, *each.chosen)}


def planned(db: Connection, guild_id: int) -> list[Daily]:
    """Previews too, as one may be queued after the next day is made."""
    return [each.daily for each in may_open(db, guild_id)]


def mark_waiting(db: Connection, entry: Queued) -> None:
    _table.update(db, entry.id, state="waiting", missed_on=None, cause=None, theme=None)


def mark_opened(db: Connection, entry: Queued) -> None:
    _table.update(db, entry.id, state="opened")


def mark_missed(db: Connection, entry: Queued, on: str, cause: Cause) -> None:
    _table.update(db, entry.id, state="missed", missed_on=on, cause=cause)


def put_back(db: Connection, guild_id: int) -> None:
    """The latest day was never posted, so its puzzles wait again."""
    query = "UPDATE queued SET state = 'waiting' WHERE guild_id = ? AND state = 'opened'"
    db.execute(query, (guild_id,))


def remove(db: Connection, entry: Queued) -> None:
    _table.delete(db, entry)


def drop_opened(db: Connection, guild_id: int) -> None:
    db.execute("DELETE FROM queued WHERE guild_id = ? AND state = 'opened'", (guild_id,))


def drop_missed(db: Connection, guild_id: int, missed_before: str) -> None:
    query = "DELETE FROM queued WHERE guild_id = ? AND missed_on < ?"
    db.execute(query, (guild_id, missed_before))


def drop_previews(db: Connection, made_before: float) -> None:
    db.execute("DELETE FROM queued WHERE state = 'preview' AND made_at < ?", (made_before,))


_SET_BY_THEM = "guild_id = :guild AND setter_id = :user"

personal.declare(
    personal.Fact(
        key="puzzles_queued",
        order=130,
        # No words or title: whoever queued a puzzle may have stopped being a moderator since.
        query=f"""SELECT date, game, state, made_at FROM queued
            WHERE {_SET_BY_THEM} ORDER BY date, game, id""",
        erase=(
            f"DELETE FROM queued WHERE {_SET_BY_THEM} AND state = 'preview'",
            f"UPDATE queued SET setter_id = NULL WHERE {_SET_BY_THEM}",
        ),
        servers="SELECT guild_id FROM queued WHERE setter_id = :user",
        people="SELECT setter_id FROM queued",
    )
)
