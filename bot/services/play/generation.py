"""Making a puzzle for a server, off the event loop."""

from random import Random

from bot.errors import Refusal
from bot.puzzles.budget import Budget
from bot.puzzles.game import Difficulty, Order, Puzzle, check_length, fallbacks
from bot.puzzles.games import GAMES
from bot.puzzles.modes import Mode
from bot.runtime.runtime import Runtime
from bot.storage.table import NEW
from bot.storage.tables import puzzles, word_lists
from bot.storage.tables.guilds import Guild
from bot.storage.tables.puzzles import StoredPuzzle
from bot.storage.tables.word_lists import LexiconKey


def games_of(guild: Guild) -> list[str]:
    return [name for name in GAMES if guild.games in ("both", name)]


def unsaved(
    guild_id: int,
    mode: Mode,
    puzzle: Puzzle,
    lexicon_key: LexiconKey,
    difficulty: str | None = None,
) -> StoredPuzzle:
    rules = (puzzle.game, puzzle.start, puzzle.goal, puzzle.par, puzzle.wrap)
    return StoredPuzzle(
        NEW, guild_id, mode, *rules, difficulty, lexicon_key.list_id, lexicon_key.edits_id
    )


async def reserved_words(runtime: Runtime, guild_id: int) -> set[str]:
    """The open dailies' own words. No other puzzle may start or end on them."""
    now = runtime.now()
    found = await runtime.db.read(lambda db: puzzles.open_to_all(db, guild_id, now))
    return {word for puzzle in found if puzzle.mode.scheduled for word in puzzle.ends}


async def make_puzzle(
    runtime: Runtime,
    guild: Guild,
    mode: Mode,
    game: str,
    difficulty: Difficulty,
    *,
    length: int | None = None,
    owner_id: int | None = None,
) -> StoredPuzzle | None:
    """An unsaved puzzle, or None if the dictionary in use has none for this game."""
    lexicon_key, history = await runtime.db.read(
        lambda db: (
            runtime.lexicons.key_in_use(db, guild.id),
            puzzles.history(db, guild.id, game, owner_id),
        )
    )
    reserved = set() if mode.scheduled else await reserved_words(runtime, guild.id)
    rng = Random()  # Seeded by the operating system, so the source code predicts nothing.
    run = runtime.workers.in_background if mode.scheduled else runtime.workers.in_thread
    wanted, budget = length or guild.chosen_length(game), Budget()
    for size, used in fallbacks(GAMES[game], difficulty, wanted, history, rng):
        lexicon = await runtime.lexicons.lexicon(lexicon_key, size)
        order = Order(difficulty, bool(guild.wrap), used, reserved)
        if puzzle := await run(guild.id, budget.run, GAMES[game].generate, lexicon, order, rng):
            return unsaved(guild.id, mode, puzzle, lexicon_key, difficulty)
    return None


async def make_on_request(
    runtime: Runtime,
    guild: Guild,
    mode: Mode,
    game: str,
    difficulty: Difficulty,
    owner_id: int,
    length: int | None = None,
) -> StoredPuzzle:
    check_length(GAMES[game], length)
    async with runtime.workers.for_puzzles.turn(guild.id):
        made = await make_puzzle(
            runtime, guild, mode, game, difficulty, length=length, owner_id=owner_id
        )
    if not made:
        spelling = await runtime.db.read(
            lambda db: word_lists.spelling(db, runtime.lexicons.key_in_use(db, guild.id).list_id)
        )
        GAMES[game].check_alphabet(spelling.alphabet)
        raise Refusal("The dictionary in use has no {game} puzzle to spare.", game=GAMES[game].noun)
    return made
