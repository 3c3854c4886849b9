"""Some days of play for the demo to open on, through the same commands that members use."""

from functools import partial
from random import Random

from bot.cli.demo.simulation import Actor, Simulation
from bot.puzzles.ladder.search import distances
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.shift.search import nearest_words
from bot.storage.tables import puzzles
from bot.storage.tables.puzzles import StoredPuzzle

DAYS = 6
_TURNOUT = 0.85
_SPARE_MOVES = (0, 0, 0, 1, 1, 2)
_FALSE_STARTS = 0.3


async def play_a_day(server: Simulation, members: list[Actor], rng: Random) -> None:
    # Elsewhere, so that old private boards don't clutter the channel on show.
    side_room = server.guild.channels.get("games") or server.guild.create_text_channel("games")
    runtime = server.bot.runtime
    for game, option, think in (("ladder", "chain", _climb), ("shift", "word", _unlock)):
        today = partial(puzzles.latest_posted_daily, guild_id=server.guild.id, game=game)
        puzzle = await runtime.db.read(today)
        assert puzzle
        lexicon = await runtime.lexicons.lexicon_of(puzzle)
        for member in members:
            if rng.random() > _TURNOUT:
                continue
            tries = [rng.choice(_SPARE_MOVES)]
            if rng.random() < _FALSE_STARTS:
                tries.insert(0, tries[0] + 2)  # A longer finish, bettered, leaves slips.
            for spare in tries:
                await member.slash(side_room, game, **{option: think(puzzle, lexicon, spare, rng)})


def _climb(puzzle: StoredPuzzle, lexicon: Lexicon, spare: int, rng: Random) -> str:
    """Wanders through common words, and starts again if it gets stuck."""
    left = distances(lexicon.graph, puzzle.goal or "")
    route = [puzzle.start]
    while route[-1] != puzzle.goal:
        onward = sorted(
            word
            for word in lexicon.graph[route[-1]]
            if lexicon.is_common(word)
            and word not in route
            and len(route) + left[word] <= puzzle.par + spare
        )
        route = [*route, rng.choice(onward)] if onward else [puzzle.start]
    return " ".join(route)


def _unlock(puzzle: StoredPuzzle, lexicon: Lexicon, spare: int, rng: Random) -> str:
    near = nearest_words(lexicon, puzzle.start, puzzle.wrap, spare)
    return rng.choice(sorted(filter(lexicon.is_common, near)))
