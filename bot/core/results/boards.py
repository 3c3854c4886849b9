"""Where each player stands on a puzzle."""

from dataclasses import dataclass
from zlib import crc32

from bot.core.days import puzzles
from bot.core.days.puzzles import StoredPuzzle
from bot.core.results import results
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
    """The score can no longer change. Players are told that it is locked."""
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

    @property
    def shared(self) -> bool:
        return self.card_message_id is not None

    @property
    def hints_taken(self) -> int:
        return len(self.hints.split())

    @property
    def mark(self) -> str:
        """Tells one position from another, but is too short to give its words away."""
        return f"{crc32(' '.join(self.route).encode()) % 4096:x}"


_HIGHEST_ID = 2**63 - 1
_table = Table("boards", Board, "puzzle_id", "user_id", route=WORDS, played=WORDS, note=MESSAGE)


def get(db: Connection, puzzle: StoredPuzzle, user_id: int) -> Board:
    return find(db, puzzle.board_id, user_id) or Board(puzzle.board_id, user_id, (puzzle.start,))


def other_servers(db: Connection, guild_id: int, user_id: int) -> list[int]:
    """Where else the person has played, and the bot still is."""
    query = """SELECT guild_id FROM members JOIN guilds ON id = guild_id
        WHERE user_id = ? AND guild_id != ? AND removed_at IS NULL"""
    return column(db, query, user_id, guild_id)


def played_since(db: Connection, guild_id: int, user_id: int, instant: float) -> bool:
    query = """SELECT 1 FROM puzzles CROSS JOIN boards
        WHERE puzzle_id = id AND series_id = ? AND closes_at > ? AND user_id = ? LIMIT 1"""
    return bool(column(db, query, guild_id, instant, user_id))


def is_played_by(db: Connection, original: StoredPuzzle, user_id: int, since: float) -> bool:
    """They have begun this shared daily, or have a result on a recent one."""
    query = """SELECT 1 FROM results CROSS JOIN puzzles WHERE id = puzzle_id
        AND results.series_id = ? AND user_id = ? AND closes_at > ? LIMIT 1"""
    begun = find(db, original.id, user_id)
    return bool(begun or column(db, query, original.series_id, user_id, since))


def clear(db: Connection, puzzle_id: int, last_user_id: int = _HIGHEST_ID) -> None:
    """Of a daily's boards that came to no result, only who began and when is kept."""
    theirs = "puzzle_id = ?1 AND user_id = boards.user_id"
    db.execute(
        f"""INSERT INTO unfinished (puzzle_id, user_id, series_id, began_at)
        SELECT puzzle_id, user_id, series_id, began_at FROM boards JOIN puzzles ON id = puzzle_id
        WHERE puzzle_id = ?1 AND user_id <= ?2 AND mode = 'daily' AND replaced = 0 AND final = 0
            AND NOT EXISTS (SELECT 1 FROM results WHERE {theirs})
            AND NOT EXISTS (SELECT 1 FROM voided_results WHERE {theirs})
        ON CONFLICT DO NOTHING""",
        (puzzle_id, last_user_id),
    )
    db.execute("DELETE FROM boards WHERE puzzle_id = ? AND user_id <= ?", (puzzle_id, last_user_id))


def of_puzzle(db: Connection, puzzle_id: int) -> list[Board]:
    return _table.where(db, "puzzle_id = ? ORDER BY user_id", puzzle_id)


def with_results(db: Connection, puzzle: StoredPuzzle) -> list[Board]:
    # Not shown: SQL.
    scored = "SELECT user_id FROM results WHERE results.puzzle_id = ?"
    return _table.where(db, f"puzzle_id = ? AND user_id IN ({scored})", puzzle.board_id, puzzle.id)


def find(db: Connection, puzzle_id: int, user_id: int) -> Board | None:
    """None until the player has done something on it."""
    return _table.get(db, puzzle_id, user_id)


def save(db: Connection, board: Board) -> None:
    _table.put(db, board)


def enter(db: Connection, puzzle: StoredPuzzle, user_id: int) -> None:
    if not find(db, puzzle.id, user_id):
        save(db, Board(puzzle.id, user_id, (puzzle.start,)))


def void(db: Connection, puzzle: StoredPuzzle, user_id: int) -> None:
    """In a following server this closes their seat, and leaves the shared board alone."""
    enter(db, puzzle, user_id)
    _table.update(db, puzzle.id, user_id, final=True, voided=True, note=None)


def unvoid(db: Connection, board: Board) -> bool:
    """Lift a void. False if the board stays final for another reason."""
    final = bool(board.revealed or board.erased)
    _table.update(db, board.puzzle_id, board.user_id, final=final, voided=False)
    return not final


def note_card(
    db: Connection, puzzle_id: int, user_id: int, channel_id: int, message_id: int
) -> None:
    _table.update(db, puzzle_id, user_id, card_channel_id=channel_id, card_message_id=message_id)


def _erase(db: Connection, series_id: int, user_id: int, now: float) -> None:
    """An empty, final board stays on each open puzzle they had begun, until it closes."""
    running = puzzles.open_to_all(db, series_id, now)
    remnants = [left for each in running if (left := _remnant(db, each, user_id))]
    query = f"DELETE FROM boards WHERE {puzzles.THEIRS_BY_PUZZLE}"
    db.execute(query, {"guild": series_id, "user": user_id})
    for board in remnants:
        save(db, board)


def _remnant(db: Connection, puzzle: StoredPuzzle, user_id: int) -> Board | None:
    """A following server can hold a result that was played elsewhere, with no board."""
    board = find(db, puzzle.id, user_id)
    set_it = puzzle.mode.set_by_member and puzzle.owner_id == user_id
    if not (board or set_it or results.get(db, puzzle.id, user_id)):
        return None
    voided = bool(board and board.voided)
    return Board(puzzle.id, user_id, (puzzle.start,), final=True, voided=voided, erased=True)


_EXPORTED = """route AS trail, hints, final AS locked,
    CASE WHEN card_message_id IS NULL THEN 0 ELSE 1 END AS shared,
    missed_par, note, unknown_word, played, turns, began_at, revealed, voided, erased,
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
        query=puzzles.export_query("boards", _EXPORTED, puzzles.THEIRS_BY_PUZZLE),
        message="note",
        erase=(_erase,),
        erase_first=True,
        servers="""SELECT series_id FROM boards CROSS JOIN puzzles
            WHERE id = puzzle_id AND user_id = :user""",
        people="SELECT user_id FROM boards",
    ),
)
