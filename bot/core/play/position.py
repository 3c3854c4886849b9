"""A player at a puzzle, and what their board shows."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from bot.core.days.puzzles import StoredPuzzle
from bot.core.play import facts
from bot.core.play.facts import PlayFacts
from bot.core.play.outlook import Outlook
from bot.core.results import boards, participants, results
from bot.core.results.boards import Board
from bot.core.results.participants import Participant
from bot.core.results.results import Result
from bot.core.servers.guilds import Guild
from bot.core.servers.members import Member
from bot.core.servers.players import Player
from bot.core.servers.setting import Switch
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.i18n import Phrase, Text
from bot.puzzles.game import Game, Hint, Status
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.scoring import counted_moves, points


@dataclass(frozen=True)
class PlayContext:
    """One player at one puzzle, as of the instant that their action arrived."""

    player: Player
    puzzle: StoredPuzzle
    lexicon: Lexicon
    now: float
    original: StoredPuzzle | None = None
    """The shared daily, if the puzzle is a following server's."""

    @property
    def home(self) -> StoredPuzzle:
        """The puzzle that holds the board and its result."""
        return self.original or self.puzzle

    @property
    def member(self) -> Member:
        """For what happens only in servers."""
        if not isinstance(self.player, Member):
            raise Refusal("That works only in a server.")
        return self.player

    @property
    def game(self) -> Game:
        return GAMES[self.puzzle.game]

    @property
    def sweep_reach(self) -> int | None:
        """The most moves to a word of the sweep. None if the game or the mode has no sweep."""
        slack = self.game.sweep_slack
        return self.puzzle.par + slack if slack is not None and self.puzzle.mode.sweeps else None


class Sweep(NamedTuple):
    found: tuple[str, ...]
    left: tuple[str, ...]
    extras: int
    """How many words they found that are near enough, but not common."""
    to_mark: StoredPuzzle | None
    """The puzzle whose result has yet to note that the sweep is full."""


@dataclass(frozen=True)
class Position:
    """What a board shows."""

    context: PlayContext
    board: Board
    result: Result | None
    switched_on: frozenset[Switch] = frozenset()
    """Of the server's settings."""
    banned: bool = False
    participant: Participant | None = None
    """What a following server keeps of its own, once they have come to the board there."""
    tracked: bool = True
    """False if it is known that no feature scores the puzzle's day too."""
    seen_answer: bool = False
    """They were shown the answer beforehand, or set the puzzle, so they don't rank on it."""
    knows_game: bool = False
    """They have finished this game before, so its board needs no help."""
    dictionary_edited: bool = True
    """False if it is known that the server has blocked no words."""
    solution: tuple[str, ...] = ()
    withheld: Phrase | None = None
    """Why the solution must wait."""
    hints: tuple[Hint, ...] = ()
    """Those paid for that still hold."""
    clues: tuple[Phrase, ...] = ()
    notice: Phrase | None = None
    """Said once, and not stored."""
    remarks: tuple[Text, ...] = ()
    """What features say at the foot of the board."""
    at_stake: bool = False
    """It is a rated puzzle that they have yet to win or lose."""
    outlook: Outlook | None = None
    """On a daily that they have finished or given up."""
    sweep: Sweep | None = None
    """Once they are at par, if there is more than one word to find."""

    @cached_property
    def status(self) -> Status:
        context = self.context
        return context.game.status(context.puzzle.puzzle, context.lexicon, self.board.route)

    @property
    def sharing(self) -> bool:
        return Guild.share in self.switched_on

    @property
    def set_it(self) -> bool:
        return self.context.puzzle.mode.ranked and self.seen_answer

    @property
    def removed_here(self) -> bool:
        """Their result on the shared daily was voided or deleted in this server."""
        return bool(self.participant and self.participant.removed)

    @property
    def is_unbeatable(self) -> bool:
        """The result that counts is at par, and no other finish could be worth more."""
        at_par = self.result and self.result.moves == self.context.puzzle.par
        return bool(at_par) and not self.can_improve

    @property
    def shows_solution(self) -> bool:
        """A void or a deletion makes a board final too, but must not be a way to the solution."""
        return bool(self.board.revealed and not self.board.voided)

    @property
    def card_is_posted(self) -> bool:
        return (self.participant or self.board).card_message_id is not None

    @property
    def ranks(self) -> bool:
        """Whether a finish would be in the daily tables."""
        return self.context.puzzle.mode.ranked and not (
            self.banned or self.set_it or self.removed_here
        )

    @property
    def at_par(self) -> bool:
        return self.status.finished and self.status.moves == self.context.puzzle.par

    @property
    def can_sweep(self) -> bool:
        return bool(self.sweep and self.sweep.left) and not self.board.final

    @property
    def shows_sweep(self) -> bool:
        return self.can_sweep and bool(self.board.sweep_route)

    @property
    def in_hand(self) -> "Position":
        """For drawing: during a sweep, its route takes the place of the finish."""
        if not self.shows_sweep:
            return self
        return replace(self, board=replace(self.board, route=self.board.sweep_route))

    @property
    def slips(self) -> int:
        """The words played that the route, as it stands, leaves out. Every finish has the goal."""
        return len(set(self.board.played) - {*self.board.route, self.context.puzzle.goal})

    @property
    def finish(self) -> Result:
        """What a finished board is worth, whether or not it is the one that counts."""
        puzzle, home, board = self.context.puzzle, self.context.home, self.board
        moves, hints, slips = self.status.moves, board.hints_taken, self.slips
        at_par = self.at_par
        return Result(
            home.id,
            board.user_id,
            home.series_id,
            moves,
            hints,
            points(puzzle.par, counted_moves(moves, slips, strict=puzzle.strict), hints),
            first_at_par=at_par and not board.missed_par,
            route=board.route,
            slips=slips,
            ace=at_par and not hints and not slips,
            played=board.played if slips else (),
            began_at=board.began_at,
            finished_at=self.context.now,
            seen_answer=self.seen_answer,
        )

    @property
    def can_improve(self) -> bool:
        return can_improve(self.context.puzzle, self.board, self.result)


def can_improve(puzzle: StoredPuzzle, board: Board, best: Result | None) -> bool:
    """Whether another finish could count fewer moves than the best."""
    if not best or not best.moves:
        return not board.final
    # Words on the way to a goal may be kept, at a move each. With no goal, all are dropped.
    charged = len(board.played) if puzzle.strict else 0
    fewest = max(puzzle.par, charged) if puzzle.goal else puzzle.par + charged
    return not board.final and fewest < moves_charged(puzzle, best)


def moves_charged(puzzle: StoredPuzzle, result: Result) -> int:
    return counted_moves(result.moves or 0, result.slips, strict=puzzle.strict)


def facts_of(db: Connection, context: PlayContext) -> PlayFacts:
    return facts.of(db, context.puzzle, context.player.user_id, context.now)


def load(db: Connection, context: PlayContext, known: PlayFacts | None = None) -> Position:
    puzzle, user_id = context.puzzle, context.player.user_id
    known = known or facts_of(db, context)
    board = boards.find(db, puzzle.board_id, user_id) if known.has_board else None
    result = results.get(db, puzzle.board_id, user_id) if known.has_result else None
    if board and board.erased and known.has_copy:
        # They deleted their data outside servers, which leaves this one its copy.
        result = results.get(db, puzzle.id, user_id)
    position = Position(
        context,
        board or Board(puzzle.board_id, user_id, (puzzle.start,), began_at=context.now),
        result,
        known.switched_on,
        bool(known.banned),
        participants.find(db, puzzle.id, user_id) if known.is_participant else None,
        bool(known.tracked),
        bool(known.seen_answer) or (puzzle.mode.set_by_member and puzzle.owner_id == user_id),
        bool(known.knows_game or (result and result.moves)),
        bool(known.dictionary_edited),
    )
    if result and board and board.route != result.route and position.is_unbeatable:
        best = replace(board, route=result.route)
        return position if board.final else replace(position, board=best)
    return position
