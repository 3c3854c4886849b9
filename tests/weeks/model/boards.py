"""One player on one puzzle: moves, slips, hints and points."""

from dataclasses import dataclass, field, replace

from . import oracle

GAMES = ("ladder", "shift")


@dataclass(frozen=True)
class Result:
    par: int
    moves: int | None
    hints: int
    slips: int = 0
    points: int = 0
    swept: bool = False

    @property
    def ace(self):
        return self.moves == self.par and not self.hints and not self.slips


@dataclass(eq=False)
class Puzzle:
    start: str
    goal: str | None
    language: str
    shared: bool = False
    strict: bool = False
    boards: dict = field(default_factory=dict, repr=False)
    seen_by: set = field(default_factory=set)
    """Those who knew the answer beforehand, and don't rank."""

    def __post_init__(self):
        self.par = oracle.par(self.language, self.start, self.goal)

    def board(self, player):
        return self.boards.setdefault(player, Board(self, [self.start]))


@dataclass(eq=False)
class Board:
    puzzle: Puzzle
    route: list
    """A ladder's rungs, or a lock's start and then its dials."""
    played: set = field(default_factory=set)
    hints: int = 0
    locked: bool = False
    tried: bool = field(default=False, kw_only=True)
    """They have sent it a word, if only one that was refused."""
    best: Result | None = None
    opened_by: set = field(default_factory=set)
    """Each word that has opened the lock, before par or after."""
    sweeping: bool = False

    @property
    def sweep(self):
        puzzle = self.puzzle
        has_one = self.at_par and not puzzle.goal
        return oracle.sweep(puzzle.language, puzzle.start) if has_one else set()

    @property
    def can_sweep(self):
        return bool(self.sweep - self.opened_by) and not self.locked

    def offer(self, route):
        """What is typed. There is no route if it isn't a word."""
        if self.can_sweep:
            self.sweeping = True
            self._find(route[-1:] if route else ())
        elif route:
            self.stand_on(route)

    def _find(self, words):
        self.opened_by.update(words)
        self.best = replace(self.best, swept=bool(self.sweep) and not self.can_sweep)

    @property
    def begun(self):
        return self.tried or self.has_progress

    @property
    def has_progress(self):
        return bool(self.played or self.hints or self.locked or len(self.route) > 1)

    @property
    def finished(self):
        if self.puzzle.goal:
            return self.route[-1] == self.puzzle.goal
        return self.route[-1] in oracle.words(self.puzzle.language).accepted

    @property
    def moves(self):
        if self.puzzle.goal:
            return len(self.route) - 1
        return len(oracle.turns(self.puzzle.language, self.puzzle.start, self.route[-1]))

    @property
    def at_par(self):
        return self.finished and self.moves == self.puzzle.par

    def stand_on(self, route, *, played=True):
        """Words that the dials only pass through are not played."""
        if self.locked or self.at_par:
            return
        puzzle = self.puzzle
        self.route = list(route)
        if (
            puzzle.goal
            and not self.finished
            and puzzle.goal in oracle.rungs(puzzle.language, route)
        ):
            self.route.append(puzzle.goal)
        self.played |= set(self.route[1:] if played else ())
        if self.finished:
            self.best = max(filter(None, (self.best, self._finish())), key=self._merit)
            self._find(self.route[-1:])

    def _finish(self):
        par, slips = self.puzzle.par, len(self.played - set(self.route))
        counted = self.moves + slips * self.puzzle.strict
        points = max(10, 100 * par // counted - 15 * self.hints)
        return Result(par, self.moves, self.hints, slips, points)

    def _merit(self, result):
        return result.points, -result.moves - result.slips * self.puzzle.strict

    def hint_at_the_start(self):
        """A move has two hints."""
        if not self.locked:
            self.hints = min(2, self.hints + 1)

    def lock(self):
        if not self.locked:
            self.locked, self.best = True, self.best or Result(self.puzzle.par, None, self.hints)
