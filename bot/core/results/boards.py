"""Where each player stands on a puzzle."""

from dataclasses import dataclass, replace
from zlib import crc32

from bot.core.days import puzzles
from bot.core.days.puzzles import StoredPuzzle
from bot.core.results import participants, results
from bot.core.results.participants import Participant
from bot.core.servers import personal
from bot.db.connection import Connection
from bot.db.table import MESSAGE, WORDS, Table, column
from bot.i18n import Storable
from bot.puzzles.game import Route


@dataclass(frozen=True)
class Board:
    puzzle_id: int
    user_id: int
    route: Route
    hints: str = ""
    """Keys of the hints paid for."""
    final: bool = False
    """The score can no longer change."""
    missed_par: bool = False
    """Has typed a finish over par. A word that the dials pass through is only looking around."""
    note: Storable | None = None
    """The last problem. Stored because a chat answer's reply is opened later."""
    unknown_word: str | None = None
    played: tuple[str, ...] = ()
    """Each word played, once, in the order first played. Undoing doesn't remove it."""
    turns: int = 0
    """How often the route has changed. A button that carries it works only where it was drawn."""
    card_channel_id: int | None = None
    card_message_id: int | None = None
    """The share card, once posted."""
    began_at: float | None = None
    """When they first acted on it. Looking isn't noted, nor is joining a lobby."""
    revealed: bool = False
    """They made it final themselves, which alone shows the solution."""
    voided: bool = False
    erased: bool = False
    """A void or a deletion has made it final. Only a void can be lifted."""
    found: tuple[str, ...] = ()
    """Words for the sweep, besides those `played`."""
    sweep_route: Route = ()
    """Where they stand in the sweep, while the board shows it. `route` stays at par."""

    @property
    def hints_taken(self) -> int:
        return len(self.hints.split())

    @property
    def mark(self) -> str:
        """Tells one position from another, but is too short to give its words away."""
        return f"{crc32(' '.join(self.route).encode()) % 4096:x}"


_HIGHEST_ID = 2**63 - 1
_WORDS = dict.fromkeys(("route", "played", "found", "sweep_route"), WORDS)
_table = Table("boards", Board, "puzzle_id", "user_id", note=MESSAGE, **_WORDS)


def with_participants(query: str) -> str:
    """The query on both tables that say who began a puzzle, as `{table}` and `{under_way}`."""
    tables = {"boards": "final = 0", "participants": "voided = 0 AND erased = 0"}
    each = (query.format(table=table, under_way=test) for table, test in tables.items())
    return " UNION ALL ".join(each)


def get(db: Connection, puzzle: StoredPuzzle, user_id: int) -> Board:
    return find(db, puzzle.board_id, user_id) or Board(puzzle.board_id, user_id, (puzzle.start,))


def other_servers(db: Connection, guild_id: int, user_id: int) -> list[int]:
    """Where else the person has played, and the bot still is."""
    query = """SELECT guild_id FROM members JOIN guilds ON id = guild_id
        WHERE user_id = ? AND guild_id != ? AND removed_at IS NULL"""
    return column(db, query, user_id, guild_id)


def played_since(db: Connection, guild_id: int, user_id: int, instant: float) -> bool:
    query = with_participants("""SELECT 1 FROM puzzles CROSS JOIN {table}
        WHERE puzzle_id = id AND series_id = ?1 AND closes_at > ?2 AND user_id = ?3""")
    return bool(column(db, f"{query} LIMIT 1", guild_id, instant, user_id))


def has_begun(db: Connection, series_id: int, user_id: int) -> bool:
    """A daily that they may still play. Boards are kept until a little after it closes."""
    query = with_participants("""SELECT 1 FROM puzzles CROSS JOIN {table}
        WHERE puzzle_id = id AND series_id = ?1 AND user_id = ?2 AND mode = 'daily'
            AND replaced = 0 AND {under_way}""")
    return bool(column(db, f"{query} LIMIT 1", series_id, user_id))


def is_played_by(db: Connection, original: StoredPuzzle, user_id: int, since: float) -> bool:
    """They have begun this shared daily, or have a result on a recent one."""
    query = """SELECT 1 FROM results CROSS JOIN puzzles WHERE id = puzzle_id
        AND results.series_id = ? AND user_id = ? AND closes_at > ? LIMIT 1"""
    begun = find(db, original.id, user_id)
    return bool(begun or column(db, query, original.series_id, user_id, since))


def clear(
    db: Connection, puzzle_id: int, last_user_id: int = _HIGHEST_ID, *, keep_cards: bool = False
) -> None:
    """Delete boards and participants. Of a daily's with no result, who began and when is kept."""
    theirs = "puzzle_id = ?1 AND user_id = begun.user_id"
    begun = with_participants("""SELECT puzzle_id, user_id, began_at FROM {table}
        WHERE puzzle_id = ?1 AND user_id <= ?2 AND {under_way}""")
    db.execute(
        f"""INSERT INTO unfinished (puzzle_id, user_id, series_id, began_at)
        SELECT puzzle_id, user_id, series_id, began_at FROM puzzles CROSS JOIN ({begun}) AS begun
        WHERE id = ?1 AND mode = 'daily' AND replaced = 0
            AND NOT EXISTS (SELECT 1 FROM results WHERE {theirs})
            AND NOT EXISTS (SELECT 1 FROM voided_results WHERE {theirs})
        ON CONFLICT DO NOTHING""",
        (puzzle_id, last_user_id),
    )
    # Not shown: SQL.
    unless_kept = "AND card_message_id IS NULL" if keep_cards else ""
    for table in ("boards", "participants"):
        query = f"DELETE FROM {table} WHERE puzzle_id = ? AND user_id <= ? {unless_kept}"
        db.execute(query, (puzzle_id, last_user_id))


def voided_players(db: Connection, puzzle_id: int) -> list[int]:
    query = with_participants("SELECT user_id FROM {table} WHERE puzzle_id = ?1 AND voided = 1")
    return column(db, f"{query} ORDER BY 1", puzzle_id)


def find(db: Connection, puzzle_id: int, user_id: int) -> Board | None:
    """None until the player has done something on it."""
    return _table.get(db, puzzle_id, user_id)


def find_local(db: Connection, puzzle: StoredPuzzle, user_id: int) -> Board | Participant | None:
    """What the puzzle's own series keeps about the player."""
    return (participants.find if puzzle.original_id else find)(db, puzzle.id, user_id)


def save(db: Connection, board: Board) -> None:
    _table.put(db, board)


def enter(db: Connection, puzzle: StoredPuzzle, user_id: int) -> None:
    if not find(db, puzzle.id, user_id):
        save(db, Board(puzzle.id, user_id, (puzzle.start,)))


def void(db: Connection, puzzle: StoredPuzzle, user_id: int) -> None:
    """In a following server this leaves the shared board alone."""
    if puzzle.original_id:
        found = participants.find(db, puzzle.id, user_id) or Participant(puzzle.id, user_id)
        participants.save(db, replace(found, voided=True))
    else:
        save(db, replace(get(db, puzzle, user_id), final=True, voided=True, note=None))


def unvoid(db: Connection, local: Board | Participant) -> bool:
    """Lift a void. False if they still can't play, for another reason."""
    if isinstance(local, Participant):
        participants.save(db, replace(local, voided=False))
        return not local.erased
    final = bool(local.revealed or local.erased)
    _table.update(db, local.puzzle_id, local.user_id, final=final, voided=False)
    return not final


def note_card(
    db: Connection, puzzle_id: int, user_id: int, channel_id: int, message_id: int
) -> None:
    _table.update(db, puzzle_id, user_id, card_channel_id=channel_id, card_message_id=message_id)


def _erase(db: Connection, series_id: int, user_id: int, now: float) -> None:
    """Each open puzzle that they had begun keeps a mark, so that they can't play it again."""
    begun = [
        (puzzle, bool(local and local.voided))
        for puzzle in puzzles.open_to_all(db, series_id, now)
        if (local := find_local(db, puzzle, user_id))
        or (puzzle.mode.set_by_member and puzzle.owner_id == user_id)
        or results.get(db, puzzle.id, user_id)
    ]
    for table in ("boards", "participants"):
        query = f"DELETE FROM {table} WHERE {puzzles.THEIRS_BY_PUZZLE}"
        db.execute(query, {"guild": series_id, "user": user_id})
    for puzzle, voided in begun:
        if puzzle.original_id:
            participants.save(db, Participant(puzzle.id, user_id, voided=voided, erased=True))
        else:
            empty = Board(puzzle.id, user_id, (puzzle.start,))
            save(db, replace(empty, final=True, voided=voided, erased=True))


# The export lists a participant as a board with no moves.
_BOTH = "puzzle_id, user_id, began_at, voided, erased, card_channel_id, card_message_id"
_THEIRS = f"""WITH theirs AS (
    SELECT {_BOTH}, route, hints, final, missed_par, note, unknown_word, played, turns, revealed,
        found, sweep_route FROM boards WHERE {puzzles.THEIRS_BY_PUZZLE}
    UNION ALL SELECT {_BOTH}, start, '', voided | erased, 0, NULL, NULL, '', 0, 0, '', ''
        FROM puzzles CROSS JOIN participants
        WHERE series_id = :guild AND mode = 'daily' AND puzzle_id = id AND user_id = :user) """
_EXPORTED = """route AS trail, hints, final AS locked,
    CASE WHEN card_message_id IS NULL THEN 0 ELSE 1 END AS shared,
    missed_par, note, unknown_word, played, turns, began_at, revealed, voided, erased,
    found, sweep_route,
    CAST(card_channel_id AS TEXT) AS card_channel_id,
    CAST(card_message_id AS TEXT) AS card_message_id"""

personal.declare(
    personal.Fact(
        key="unfinished",
        order=60,
        scope=personal.Scope.SERIES,
        query=puzzles.export_query("unfinished", "began_at"),
        erase=(f"DELETE FROM unfinished WHERE {personal.THEIRS_IN_SERIES}",),
        people="SELECT user_id FROM unfinished",
    ),
    personal.Fact(
        key="boards",
        order=80,
        scope=personal.Scope.SERIES,
        query=_THEIRS + puzzles.export_query("theirs", _EXPORTED, "TRUE"),
        message="note",
        erase=(_erase,),
        erase_first=True,
        servers=with_participants("""SELECT series_id FROM {table} CROSS JOIN puzzles
            WHERE id = puzzle_id AND user_id = :user"""),
        people=with_participants("SELECT user_id FROM {table}"),
    ),
)
