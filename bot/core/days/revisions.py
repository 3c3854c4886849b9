"""A server's dictionary history. Its newest revision is the dictionary in use."""

import math
from dataclasses import dataclass, field, replace

from bot.core.days.puzzles import StoredPuzzle
from bot.core.lists import word_lists
from bot.core.servers import guilds, personal, series
from bot.db.connection import Connection
from bot.db.table import MESSAGE, Table, column
from bot.i18n import Storable, Template
from bot.words.bundled import DEFAULT_LANGUAGE, bundled_for

# Not shown: in translation. Rows and moderators refer to the bundled lists by these names.
BUNDLED_NAMES = {
    "en": "English",
    # Servers already have uploads called Deutsch, and those keep their name.
    "de": "Deutsch (Doublets)",
    "es": "Español (Doublets)",
    "fr": "Français (Doublets)",
    "pt": "Português (Doublets)",
}
_LANGUAGE_BY_NAME = {name: code for code, name in BUNDLED_NAMES.items()}
_ENGLISH = Template("dictionary.bundled", "The bundled English dictionary")
_BUNDLED = Template("dictionary.pack", "The bundled dictionary")


@dataclass(frozen=True)
class Revision:
    guild_id: int
    number: int = 1
    name: str = BUNDLED_NAMES[DEFAULT_LANGUAGE]
    list_id: int | None = None
    """None for a bundled list, whichever release of it is installed."""
    edits_id: int | None = None
    summary: Storable = field(default_factory=_ENGLISH)
    user_id: int | None = None
    made_at: float = 0
    deleted: bool = False
    restores: int | None = None
    """For an undo, the version that it went back to, from which the next undo carries on."""
    options: str | None = None
    """How the list's file was read, as JSON."""
    after_puzzle: int = 0
    """Puzzles with higher ids were made after this revision."""
    former_list_id: int | None = None
    """A deleted revision's list, while the server has puzzles from it."""

    @property
    def contents(self) -> tuple[str, int | None, int | None]:
        return self.name, self.list_id, self.edits_id

    @property
    def bundled_language(self) -> str | None:
        """None for an upload."""
        return None if self.list_id or self.deleted else _LANGUAGE_BY_NAME.get(self.name)


_table = Table("revisions", Revision, "guild_id", "number", summary=MESSAGE)
# A puzzle's list may since have given way to a screened copy.
_MADE_WITH = """guild_id = ?1 AND coalesce(list_id, former_list_id)
    IN (?2, (SELECT screened_id FROM word_lists WHERE id = ?2))"""


def _untouched(db: Connection, guild_id: int) -> Revision:
    """The bundled list of the server's language. It is version 1 until something is changed."""
    code = bundled_for(series.language_of(db, guild_id))
    summary = _ENGLISH() if code == DEFAULT_LANGUAGE else _BUNDLED()
    return Revision(guild_id, name=BUNDLED_NAMES[code], summary=summary)


def _bundled_name(db: Connection, list_id: int) -> str:
    return BUNDLED_NAMES[bundled_for(word_lists.spelling(db, list_id).language)]


def current(db: Connection, guild_id: int) -> Revision:
    newest = _table.first(db, "guild_id = ? ORDER BY number DESC", guild_id)
    return newest or _untouched(db, guild_id)


def own_bundled(db: Connection, guild_id: int) -> Revision:
    """The latest state of the bundled list of the server's language. Number 0 if never used."""
    untouched = _untouched(db, guild_id)
    if last := last_of_list(db, guild_id, untouched.name):
        return last
    return replace(untouched, number=0) if _table.get(db, guild_id, 1) else untouched


def blocked_now(db: Connection, guild_id: int, list_id: int) -> frozenset[str]:
    """What a puzzle made from that list must not show, even if another list is now in use."""
    query = f"SELECT DISTINCT name, deleted FROM revisions WHERE {_MADE_WITH}"
    uploads = db.execute(query, (guild_id, list_id)).fetchall()
    owners = uploads or [(_bundled_name(db, list_id), False)]
    last = "guild_id = ? AND name = ? AND deleted = ? ORDER BY number DESC"
    states = [current(db, guild_id)]
    for name, deleted in owners:
        states += filter(None, [last_of_list(db, guild_id, name)])
        if deleted:  # The name may have passed to a new list.
            states += filter(None, [_table.first(db, last, guild_id, name, True)])
    edits_ids = {state.edits_id for state in states}
    return frozenset().union(*(word_lists.edits(db, each).blocked for each in edits_ids))


def history(db: Connection, guild_id: int, most: int, skip: int = 0) -> list[Revision]:
    newest_first = "guild_id = ? ORDER BY number DESC LIMIT ? OFFSET ?"
    return _table.where(db, newest_first, guild_id, most, skip) or [_untouched(db, guild_id)]


def numbered(db: Connection, guild_id: int, number: int) -> Revision | None:
    return _table.get(db, guild_id, number) or (_untouched(db, guild_id) if number == 1 else None)


def lists(db: Connection, guild_id: int) -> list[Revision]:
    """The latest state of each of the server's lists, the bundled one first."""
    uploaded = _table.where(
        db,
        """guild_id = ?1 AND list_id IS NOT NULL AND number IN
            (SELECT max(number) FROM revisions WHERE guild_id = ?1 AND deleted = 0 GROUP BY name)
        ORDER BY name""",
        guild_id,
    )
    return [own_bundled(db, guild_id), *uploaded]


def last_of_list(
    db: Connection, guild_id: int, name: str, before: float = math.inf
) -> Revision | None:
    earlier = "guild_id = ? AND name = ? AND number < ? ORDER BY number DESC"
    return _table.first(db, earlier, guild_id, name, before)


def name_of_list(db: Connection, puzzle: StoredPuzzle) -> str | None:
    """Of the list that a puzzle was made from. None if that has been deleted."""
    condition = f"{_MADE_WITH} AND after_puzzle < ?3 ORDER BY number DESC"
    found = _table.first(db, condition, puzzle.series_id, puzzle.list_id, puzzle.id)
    if not found:
        return _bundled_name(db, puzzle.list_id)
    return None if found.deleted else found.name


def append(db: Connection, revision: Revision, now: float, restores: int | None = None) -> Revision:
    guilds.ensure(db, revision.guild_id)
    before = _table.put(db, current(db, revision.guild_id))
    (newest,) = column(db, "SELECT coalesce(max(id), 0) FROM puzzles")
    return _table.put(
        db,
        replace(
            revision, number=before.number + 1, made_at=now, restores=restores, after_puzzle=newest
        ),
    )


def forget_uploads(db: Connection, guild_id: int, name: str, keep: int) -> None:
    """Drop the contents of all but the latest uploads under a name. The history's lines stay."""
    db.execute(
        """UPDATE revisions SET deleted = 1, former_list_id = list_id, list_id = NULL
        WHERE guild_id = ?1 AND name = ?2 AND deleted = 0 AND list_id NOT IN (
            SELECT list_id FROM revisions WHERE guild_id = ?1 AND name = ?2 AND deleted = 0
            GROUP BY list_id ORDER BY max(number) DESC LIMIT ?3)""",
        (guild_id, name, keep),
    )


def release_deleted(db: Connection) -> None:
    """A deleted list's words stay blocked in its puzzles, so its edits go when those do."""
    db.execute(
        """UPDATE revisions SET former_list_id = NULL WHERE former_list_id IS NOT NULL
        AND NOT EXISTS (SELECT 1 FROM puzzles
            WHERE series_id = revisions.guild_id AND list_id = former_list_id)
        AND NOT EXISTS (SELECT 1 FROM word_lists JOIN puzzles ON puzzles.list_id = word_lists.id
            WHERE series_id = revisions.guild_id AND screened_id = former_list_id)"""
    )
    db.execute(
        """UPDATE revisions SET edits_id = NULL WHERE deleted = 1 AND edits_id IS NOT NULL
        AND (guild_id, name) NOT IN
            (SELECT guild_id, name FROM revisions WHERE former_list_id IS NOT NULL)"""
    )


personal.declare(
    personal.Fact(
        key="dictionary_changes",
        order=190,
        query=f"""SELECT number, name AS dictionary, summary, made_at
            FROM revisions WHERE {personal.THEIRS} ORDER BY number""",
        message="summary",
        erase=(f"UPDATE revisions SET user_id = NULL WHERE {personal.THEIRS}",),
        servers="SELECT guild_id FROM revisions WHERE user_id = :user",
        people="SELECT user_id FROM revisions",
    )
)
