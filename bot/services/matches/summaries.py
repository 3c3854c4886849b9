"""What the public message of a race, a co-op or a challenge shows."""

from dataclasses import dataclass, replace

from bot.puzzles.game import Trail
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon
from bot.runtime.runtime import Core
from bot.services.play import spoilers
from bot.services.play.generation import reserved_words
from bot.services.rankings import names
from bot.storage.tables import entrants, matches, puzzles, revisions
from bot.storage.tables.entrants import Field
from bot.storage.tables.matches import CoopMove, Gathering
from bot.storage.tables.puzzles import StoredPuzzle

ROWS_SHOWN = 10
# A ladder has room for everyone who is likely to help, so this list is a long one.
HELPERS_SHOWN = 30


@dataclass(frozen=True)
class Scene:
    puzzle: StoredPuzzle
    gathering: Gathering
    lexicon: Lexicon
    now: float
    field: Field
    last_move: CoopMove | None
    helpers: list[int | None]
    blocked: frozenset[str]
    public_names: dict[int, str]
    solution: tuple[str, ...] = ()

    @property
    def is_over(self) -> bool:
        return not self.puzzle.is_open(self.now)

    @property
    def trail(self) -> Trail:
        return tuple((self.last_move.trail if self.last_move else self.puzzle.start).split())

    def name_of(self, user_id: int | None) -> str:
        return self.public_names[user_id] if user_id else names.HIDDEN


async def of(core: Core, puzzle_id: int) -> Scene | None:
    now = core.now()
    puzzle = await core.db.read(lambda db: puzzles.table.get(db, puzzle_id))
    if not puzzle:
        return None
    lexicon = await core.library.lexicon_of(puzzle)
    scene = await core.db.read(
        lambda db: Scene(
            puzzle,
            matches.of(db, puzzle.id),
            lexicon,
            now,
            entrants.field(db, puzzle, ROWS_SHOWN),
            matches.last_move(db, puzzle.id),
            matches.movers(db, puzzle.id),
            revisions.blocked_now(db, puzzle.guild_id, puzzle.list_id),
            {},
        )
    )
    shown = (
        puzzle.owner_id,
        scene.last_move.user_id if scene.last_move else None,
        *scene.helpers[:HELPERS_SHOWN],
        *(each.user_id for each in scene.field.top),
    )
    called = await names.of(core, puzzle.guild_id, filter(None, shown))
    return replace(scene, public_names=called, solution=await _solution(core, scene))


async def _solution(core: Core, scene: Scene) -> tuple[str, ...]:
    puzzle = scene.puzzle
    if not scene.is_over or puzzle.ends & (
        scene.blocked | await reserved_words(core, puzzle.guild_id)
    ):
        return ()
    solve = GAMES[puzzle.game].solve
    solution = await core.workers.in_thread(
        puzzle.guild_id, solve, puzzle.puzzle, scene.lexicon, scene.blocked
    )
    return () if await spoilers.gives_away(core, puzzle, solution) else solution
