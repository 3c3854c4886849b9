"""Each person's ratings, and the rated puzzles that moved them.

A puzzle's outcome is stored in the transaction that moves the rating, so it moves it once.
"""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bot.core.days import puzzles
from bot.core.days.puzzles import StoredPuzzle
from bot.core.play.position import Position
from bot.core.servers import personal
from bot.db.connection import Connection
from bot.db.table import Table
from bot.features.practice import class_ratings
from bot.puzzles.classes import PuzzleClass
from bot.puzzles.games import GAMES
from bot.puzzles.rating import Rating

KEPT_PER_GAME = 100

Outcome = Literal["won", "over_par", "hint", "gave_up", "left"]

_NEW = Rating()
# One that has expired, or whose server has removed the bot, is dropped at no cost.
_AT_STAKE = """user_id = ? AND outcome IS NULL AND EXISTS (SELECT 1 FROM puzzles
    LEFT JOIN guilds ON guilds.id = series_id
    WHERE puzzles.id = puzzle_id AND closes_at > ? AND removed_at IS NULL)"""


@dataclass(frozen=True)
class PlayerRating:
    user_id: int
    game: str
    rating: float = _NEW.value
    deviation: float = _NEW.deviation
    run: int = 0
    best_run: int = 0
    played: int = 0

    @property
    def level(self) -> Rating:
        return Rating(self.rating, self.deviation)


@dataclass(frozen=True)
class RatedPuzzle:
    puzzle_id: int
    user_id: int
    game: str
    uploaded: bool
    language: str
    length: int
    par: int
    effort: int
    rating_before: int
    rating_after: int
    run: int
    """These two are as they were before, until there is an outcome."""
    outcome: Outcome | None = None

    @property
    def kind(self) -> PuzzleClass:
        return PuzzleClass(self.game, self.language, self.length, self.par, self.effort)


class Record(NamedTuple):
    now: PlayerRating
    history: list[int]
    """The rating before the oldest puzzle kept, and then after each. Empty if none is decided."""


_ratings = Table("ratings", PlayerRating, "user_id", "game")
_puzzles = Table("rated_puzzles", RatedPuzzle, "puzzle_id")


def of(db: Connection, user_id: int, game: str) -> PlayerRating:
    return _ratings.get(db, user_id, game) or PlayerRating(user_id, game)


def records(db: Connection, user_id: int) -> list[Record]:
    decided = _puzzles.where(db, "user_id = ? AND outcome IS NOT NULL ORDER BY puzzle_id", user_id)
    found = []
    for own in _ratings.where(db, "user_id = ? ORDER BY game", user_id):
        rated = [each for each in decided if each.game == own.game]
        first = [each.rating_before for each in rated[:1]]
        found.append(Record(own, first + [each.rating_after for each in rated]))
    return [each for each in found if each.now.game in GAMES]


def of_puzzle(db: Connection, puzzle_id: int) -> RatedPuzzle | None:
    return _puzzles.get(db, puzzle_id)


def at_stake(db: Connection, user_id: int, now: float) -> list[StoredPuzzle]:
    """At most one of each game."""
    found = _puzzles.where(db, _AT_STAKE, user_id, now)
    return [puzzle for each in found if (puzzle := puzzles.find(db, each.puzzle_id))]


def begin(
    db: Connection, puzzle: StoredPuzzle, user_id: int, kind: PuzzleClass, *, uploaded: bool
) -> None:
    """No other puzzle of its game may be at stake."""
    own = _ratings.put(db, of(db, user_id, puzzle.game))
    db.execute(
        f"""DELETE FROM rated_puzzles WHERE user_id = ?1 AND game = ?2 AND (outcome IS NULL
            OR puzzle_id IN (SELECT puzzle_id FROM rated_puzzles
                WHERE user_id = ?1 AND game = ?2 AND outcome IS NOT NULL
                ORDER BY puzzle_id DESC LIMIT {2**31} OFFSET ?3))""",
        (user_id, puzzle.game, KEPT_PER_GAME - 1),
    )
    rating = round(own.rating)
    _puzzles.put(
        db,
        RatedPuzzle(
            puzzle.id,
            user_id,
            kind.game,
            uploaded,
            kind.language,
            kind.length,
            kind.par,
            kind.effort,
            rating,
            rating,
            own.run,
        ),
    )


def outcome_of(position: Position) -> Outcome | None:
    """A word that a lock's dials only pass through is no finish."""
    board = position.board
    if board.hints:
        return "hint"
    if board.missed_par:
        return "over_par"
    if position.at_par:
        return "won"
    return "gave_up" if board.final else None


def follow_board(db: Connection, position: Position) -> None:
    puzzle = position.context.puzzle
    if puzzle.mode.rated and (outcome := outcome_of(position)):
        decide(db, puzzle.id, outcome)


def decide(db: Connection, puzzle_id: int, outcome: Outcome) -> RatedPuzzle | None:
    """None if it was decided already."""
    rated = _puzzles.get(db, puzzle_id)
    if not rated or rated.outcome:
        return None
    own, won = of(db, rated.user_id, rated.game), outcome == "won"
    level = class_ratings.play(db, rated.kind, own.level, uploaded=rated.uploaded, won=won)
    run = own.run + 1 if won else 0
    _ratings.put(
        db, PlayerRating(own.user_id, own.game, *level, run, max(run, own.best_run), own.played + 1)
    )
    return _puzzles.put(
        db, replace(rated, rating_after=round(level.value), run=run, outcome=outcome)
    )


def _erase_in_server(db: Connection, guild_id: int, user_id: int, now: float) -> None:
    """A rating goes with its last puzzle. If it stays, deleting must be no way out of a loss."""
    elsewhere = """user_id = ? AND EXISTS
        (SELECT 1 FROM puzzles WHERE id = puzzle_id AND series_id != ?)"""
    if not _puzzles.first(db, elsewhere, user_id, guild_id):
        db.execute("DELETE FROM ratings WHERE user_id = ?", (user_id,))
    for puzzle in at_stake(db, user_id, now):
        if puzzle.series_id == guild_id:
            decide(db, puzzle.id, "left")


def _puzzles_fact(scope: personal.Scope, *erase: personal.Erasure) -> personal.Fact:
    return personal.Fact(
        key="rated_puzzles",
        order=105,
        scope=scope,
        query="""SELECT rated.game, start, goal, uploaded, language, length, rated.par, effort,
            outcome, rating_before, rating_after, run
            FROM rated_puzzles AS rated JOIN puzzles ON id = puzzle_id
            WHERE user_id = :user AND series_id = :guild ORDER BY puzzle_id""",
        erase=erase,
        erase_first=True,
    )


personal.declare(
    _puzzles_fact(personal.Scope.SERVER, _erase_in_server),
    _puzzles_fact(personal.Scope.SHARED),
    personal.Fact(
        key="ratings",
        order=245,
        scope=personal.Scope.PERSON,
        query="""SELECT game, rating, deviation, run, best_run, played FROM ratings
            WHERE user_id = :user ORDER BY game""",
        erase=("DELETE FROM ratings WHERE user_id = :user",),
        people="SELECT user_id FROM ratings",
    ),
)
