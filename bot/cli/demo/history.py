"""Some days of play for the demo to open on, through the same commands that members use."""

from random import Random

from bot.cli.demo.simulation import Actor, Simulation
from bot.puzzles.ladder.search import rings
from bot.puzzles.shift.search import nearest_words
from bot.services import play
from bot.services.play import Seat
from bot.storage.members import Member

DAYS = 6
_TURNOUT = 0.85
_SPARE_MOVES = (0, 0, 0, 1, 1, 2)


async def play_a_day(server: Simulation, members: list[Actor], rng: Random) -> None:
    # Elsewhere, so that old private boards don't clutter the channel on show.
    side_room = server.guild.channels.get("games") or server.guild.create_text_channel("games")
    for member in members:
        for game, option, think in (("ladder", "chain", _climb), ("shift", "word", _unlock)):
            if rng.random() < _TURNOUT:
                player = Member(server.guild.id, member.id, "")
                seat = await play.seat_at_daily(server.bot.core, player, game)
                answer = think(seat, rng.choice(_SPARE_MOVES), rng)
                await member.slash(side_room, game, **{option: answer})


def _climb(seat: Seat, spare: int, rng: Random) -> str:
    """Wanders through common words, and starts again if it gets stuck."""
    puzzle, lexicon = seat.puzzle, seat.lexicon
    around_end = enumerate(rings(lexicon.graph, puzzle.goal or ""))
    left = {word: moves for moves, ring in around_end for word in ring}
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


def _unlock(seat: Seat, spare: int, rng: Random) -> str:
    near = nearest_words(seat.lexicon, seat.puzzle.start, seat.puzzle.wrap, spare)
    return rng.choice(sorted(filter(seat.lexicon.is_common, near)))
