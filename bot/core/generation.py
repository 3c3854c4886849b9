"""Making a puzzle for a server, off the event loop."""

from collections.abc import Callable, Sequence, Set
from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain
from random import Random

from bot.core.days import nearby, puzzles, secrets
from bot.core.days.dictionaries import key_in_use
from bot.core.days.puzzles import StoredPuzzle
from bot.core.lists import word_lists
from bot.core.lists.word_lists import LexiconKey
from bot.core.play import spoilers
from bot.core.runtime import Runtime
from bot.core.servers.guilds import Guild, Style
from bot.core.servers.players import queue_key
from bot.db.connection import Connection
from bot.db.table import NEW
from bot.errors import Refusal
from bot.hooks import Hook
from bot.puzzles import month
from bot.puzzles.budget import Budget
from bot.puzzles.classes import ClassRatings, PuzzleClass, class_of
from bot.puzzles.dailies import first_choices
from bot.puzzles.dealing import Dealer
from bot.puzzles.game import Difficulty, Game, Order, Puzzle, check_length, fallbacks
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.modes import Mode
from bot.puzzles.rating import Rating
from bot.puzzles.recent import Recent
from bot.words.spelling import Spelling

reserving = Hook[[Connection, int], Set[str]]()
"""The ends of dailies that are already chosen for a server's coming days."""

_DRAWS, _MOST_DRAWS = 6, 60


def games_of(guild: Guild) -> list[str]:
    return [name for name in GAMES if guild.games in ("both", name)]


def unsaved(
    guild_id: int,
    mode: Mode,
    puzzle: Puzzle,
    lexicon_key: LexiconKey,
    difficulty: str | None = None,
) -> StoredPuzzle:
    rules = (puzzle.game, puzzle.start, puzzle.goal, puzzle.par, puzzle.options)
    return StoredPuzzle(
        NEW, guild_id, mode, *rules, difficulty, lexicon_key.list_id, lexicon_key.edits_id
    )


def secret_words(db: Connection, guild_id: int, now: float) -> set[str]:
    """Words that a new puzzle should avoid without saying so."""
    return set(secrets.shared_ends(db, now)).union(*reserving(db, guild_id))


async def reserved_words(runtime: Runtime, guild_id: int) -> set[str]:
    """The open dailies' own words. No other puzzle may start or end on them.

    Not those of coming days: whoever was refused one would learn of it.
    """
    now = runtime.now()
    found = await runtime.db.read(lambda db: puzzles.open_to_all(db, guild_id, now))
    return {word for puzzle in found if puzzle.mode.scheduled for word in puzzle.ends}


async def make_puzzle(
    runtime: Runtime,
    style: Style,
    mode: Mode,
    game: str,
    difficulty: Difficulty,
    *,
    length: int | None = None,
    owner_id: int | None = None,
    number: int = 1,
    date: str | None = None,
    dealer: Dealer | None = None,
) -> StoredPuzzle | None:
    """An unsaved puzzle, or None if the dictionary has none. A daily has `number` and `date`."""
    now = runtime.now()
    lexicon_key, history, ahead = await runtime.db.read(
        lambda db: (
            key_in_use(runtime, db, style.series_id),
            puzzles.history(db, style.series_id, game, owner_id),
            secret_words(db, style.series_id, now),
        )
    )
    rules, wanted, budget = GAMES[game], length or style.lengths.get(game), Budget()
    rng = Random()  # Seeded by the operating system, so the source code predicts nothing.
    today = set() if mode.scheduled else await reserved_words(runtime, style.series_id)
    order = Order(difficulty, style.options, frozenset(history), today | ahead)
    if mode.scheduled:
        day = date or datetime.fromtimestamp(now, UTC).date().isoformat()
        order = await _for_daily(runtime, style.series_id, lexicon_key, game, day, order)
    first = first_choices(rules, order, wanted, number, rng) if mode.scheduled else ()
    # Coming days' words rather than fail: a refusal would tell of them, and a repeat tells nobody.
    rest = (
        (size, replace(order, used=used, reserved=reserved))
        for reserved in ((order.reserved, today) if ahead else (today,))
        for size, used in fallbacks(rules, difficulty, wanted, history, rng)
    )
    dealt = [(dealer.generate, each) for each in dealer.choices(order)] if dealer else []
    plain = ((rules.generate, each) for each in chain(first, rest))
    for generate, (size, each) in chain(dealt, plain):
        lexicon = await runtime.lexicons.lexicon(lexicon_key, size)
        spent: Sequence[str] = ()
        if mode.scheduled:
            attempt = (_try_daily, rules, lexicon, each, rng)
            puzzle, spent = await runtime.workers.in_background(
                style.series_id, budget.run, *attempt
            )
        else:
            dailies = await spoilers.open_dailies(
                runtime, style.series_id, owner_id or 0, game, size
            )
            draw = (_draw_apart, rules, generate, lexicon, each, rng, dailies)
            puzzle = await runtime.workers.in_thread(
                queue_key(style.series_id, owner_id), budget.run, *draw
            )
        if puzzle:
            made = unsaved(style.series_id, mode, puzzle, lexicon_key, difficulty)
            # A hosted puzzle is won on moves alone.
            return replace(made, spent=spent, strict=style.strict and not mode.hosted)
    return None


async def _for_daily(
    runtime: Runtime, series_id: int, key: LexiconKey, game: str, day: str, order: Order
) -> Order:
    """With what other dailies have used."""
    uses, dailies = await runtime.db.read(
        lambda db: (
            puzzles.recent_uses(db, series_id, game, order.difficulty),
            nearby.of(db, series_id, game, day),
        )
    )
    traced = await nearby.traced(runtime, series_id, key, dailies, for_post=True)
    neighbours = month.around(traced, game, day)
    return replace(order, recent=Recent.of(uses), neighbours=neighbours)


def _try_daily(
    game: Game, lexicon: Lexicon, order: Order, rng: Random
) -> tuple[Puzzle | None, Sequence[str]]:
    puzzle = game.generate(lexicon, order, rng)
    return puzzle, game.spends(puzzle, lexicon) if puzzle else ()


async def make_on_request(
    runtime: Runtime,
    style: Style,
    mode: Mode,
    game: str,
    difficulty: Difficulty,
    owner_id: int,
    length: int | None = None,
    dealer: Dealer | None = None,
) -> StoredPuzzle:
    check_length(GAMES[game], length)
    async with runtime.workers.for_puzzles.enter(queue_key(style.series_id, owner_id)):
        made = await make_puzzle(
            runtime, style, mode, game, difficulty, length=length, owner_id=owner_id, dealer=dealer
        )
    if not made:
        GAMES[game].check_alphabet((await _spelling(runtime, style)).alphabet)
        raise Refusal("The dictionary in use has no {game} puzzle to spare.", game=GAMES[game].noun)
    return made


async def make_rated(
    runtime: Runtime,
    style: Style,
    mode: Mode,
    game: str,
    owner_id: int,
    player: Rating,
    ratings: ClassRatings,
) -> tuple[StoredPuzzle, PuzzleClass]:
    """An unsaved puzzle as near the player's level as the dictionary has, and its class."""
    language = (await _spelling(runtime, style)).language
    dealer = Dealer(GAMES[game], language, player, ratings, Random())
    made = await make_on_request(runtime, style, mode, game, "normal", owner_id, dealer=dealer)
    if not (kind := dealer.dealt.get(made.puzzle)):  # It fell back on a plain practice.
        lexicon = await runtime.lexicons.lexicon(made.lexicon_key, len(made.start))
        kind = await runtime.workers.in_thread(
            queue_key(style.series_id, owner_id), class_of, GAMES[game], made.puzzle, lexicon
        )
    return replace(made, difficulty=None), kind


async def _spelling(runtime: Runtime, style: Style) -> Spelling:
    return await runtime.db.read(
        lambda db: word_lists.spelling(db, key_in_use(runtime, db, style.series_id).list_id)
    )


def _draw_apart(
    game: Game,
    generate: Callable[[Lexicon, Order, Random], Puzzle | None],
    lexicon: Lexicon,
    order: Order,
    rng: Random,
    dailies: Sequence[tuple[Puzzle, Lexicon]],
) -> Puzzle | None:
    """A puzzle whose answer shares no word with the dailies', or failing that, no move."""
    answers = [_answers(game, *each) for each in dailies]
    spare = None
    for draw in range(_MOST_DRAWS):
        if draw == _DRAWS:
            if spare:
                break
            # In a small dictionary, every long route may run through the daily's.
            generate, order = game.generate, replace(order, difficulty="easy")
        if not (puzzle := generate(lexicon, order, rng)):
            break
        if not answers or _answers(game, puzzle, lexicon).isdisjoint(set().union(*answers)):
            return puzzle
        solution = game.solve(puzzle, lexicon, frozenset())
        if puzzle.goal and not any(spoilers.runs_along(solution, each) for each in answers):
            spare = spare or puzzle
        order = replace(order, used={*order.used, puzzle.key})
    return spare


def _answers(game: Game, puzzle: Puzzle, lexicon: Lexicon) -> Set[str]:
    return game.waypoints(puzzle, lexicon) or set(game.solve(puzzle, lexicon, frozenset()))
