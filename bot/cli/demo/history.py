"""Some days of play for the demo to open on, through the same commands that members use."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import timedelta
from functools import partial
from random import Random

from bot.cli.demo.simulation import Actor, Channel, Simulation, User
from bot.core.days import days, puzzles
from bot.core.days.puzzles import StoredPuzzle
from bot.core.servers import guilds, members, series
from bot.db.connection import Connection
from bot.i18n import Language, Message
from bot.puzzles.games import GAMES
from bot.puzzles.ladder.search import distances
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.shift.dial import wraps
from bot.puzzles.shift.search import nearest_words
from cogs.framework import demo

DAYS = 6
# Translators: a team in the demo, named after a suit of cards.
TEAMS = (Message("Hearts"), Message("Spades"))
# Translators: the demo's theme. About 20 everyday words of 3 to 5 letters, to do with a tea party.
_THEME = Message(
    "tea cake cup jam pot milk hat hare bread toast sugar spoon plate tart party table cream"
)
# Translators: in the demo, from Alice in Wonderland. At most 60 characters.
_THEME_TITLE = Message("A Mad Tea Party")
_TURNOUT = 0.85
_BETWEEN_REGULARS = timedelta(seconds=25)
_SPARE_MOVES = (0, 0, 0, 1, 1, 2)
_FALSE_STARTS = 0.3
_SWEEPERS = 0.4
_MOST_SWEPT = 8


Slash = Callable[..., Awaitable[object]]
"""One person's commands, in one place."""


async def introduce(server: Simulation, people: Sequence[Actor]) -> None:
    """Before any puzzle. If their names came later, the ICE in Alice could pass for an answer."""

    def note(db: Connection) -> None:
        guilds.ensure(db, server.guild.id)
        for each in people:
            members.note_name(db, members.Member(server.guild.id, each.id, each.user.name))

    await server.bot.runtime.db.write(note)


async def live_through(
    server: Simulation, people: list[Actor], follower: Simulation, language: Language, rng: Random
) -> None:
    """Ends on a themed day."""
    # Elsewhere, so that old private boards don't clutter the channel on show.
    side_room = server.guild.create_text_channel("games")
    await _plan(server, side_room, language)
    players = [partial(member.slash, side_room) for member in people]
    for day in range(1, DAYS + 1):
        await _play_a_day(server, server.guild.id, players, rng)
        if day == DAYS:
            await _begin_following(follower, [member.user for member in people], rng)
        await server.next_day()


class Regulars:
    """The members whom nobody views as. They play each day one by one, so its post fills up."""

    def __init__(self, server: Simulation, people: list[Actor], rng: Random) -> None:
        side_room = server.guild.create_text_channel("lounge")
        self._server, self._rng = server, rng
        self._everyone: list[Slash] = [partial(member.slash, side_room) for member in people]
        self._to_play: list[Slash] = []
        self._day: int | None = None
        self._next_at = server.env.now()

    async def play_if_due(self) -> None:
        server, guild_id = self._server, self._server.guild.id
        if server.env.now() < self._next_at:
            return
        day = await server.bot.runtime.db.read(lambda db: days.latest_posted(db, guild_id))
        if day and day.number != self._day:
            self._day, self._to_play = day.number, list(self._everyone)
        if self._to_play:
            await _play_a_day(server, guild_id, self._to_play[-1:], self._rng, turnout=1)
            self._to_play.pop()
        self._next_at = server.env.now() + _BETWEEN_REGULARS


async def _begin_following(follower: Simulation, people: list[User], rng: Random) -> None:
    """Some play there and some in DMs, so that its recap has a world to compare with."""
    # Not shown: the demo's sample input.
    await follower.moderator.slash(follower.channel, "puzzles setup", channel=follower.channel)
    side_room = follower.guild.create_text_channel("games")
    players: list[Slash] = [person.slash for person in people[-6:-3]]
    for person in people[-3:]:
        players.append(partial(follower.guild.add_member(person).slash, side_room))
    [series_id] = await follower.bot.runtime.db.read(series.all_shared)
    await _play_a_day(follower, series_id, players, rng)


async def _plan(server: Simulation, side_room: Channel, language: Language) -> None:
    def day(ahead: int) -> str:
        return (server.env.now().date() + timedelta(ahead)).isoformat()

    slash = partial(server.moderator.slash, side_room)
    teams = [server.guild.roles[name.render(language)] for name in TEAMS]
    for command, options in demo.commands(server.env.now().date(), teams, language):
        await slash(command, **options)
    # Not shown: the demo's sample input.
    shown = await slash(
        "queue theme",
        first=day(DAYS),
        last=day(DAYS + 2),
        words=_THEME.render(language),
        title=_THEME_TITLE.render(language),
    )
    preview = shown.followups[-1] if shown.followups else shown.response
    assert preview
    await server.moderator.click(preview, label=Message("Queue").render(language))


async def _play_a_day(
    server: Simulation,
    series_id: int,
    players: Sequence[Slash],
    rng: Random,
    turnout: float = _TURNOUT,
) -> None:
    runtime = server.bot.runtime
    for game, option, think in (("ladder", "chain", _climb), ("shift", "word", _unlock)):
        today = partial(puzzles.latest_posted_daily, series_id=series_id, game=game)
        puzzle = await runtime.db.read(today)
        if not puzzle or puzzle.unusual_par:
            continue
        lexicon = await runtime.lexicons.lexicon_of(puzzle)
        for slash in players:
            if rng.random() > turnout:
                continue
            tries = [rng.choice(_SPARE_MOVES)]
            if rng.random() < _FALSE_STARTS:
                tries.insert(0, tries[0] + 2)  # A longer finish, bettered, leaves slips.
            for spare in tries:
                await slash(game, **{option: think(puzzle, lexicon, spare, rng)})
            if not tries[-1] and rng.random() < _SWEEPERS:
                for word in list(GAMES[game].sweep(puzzle.puzzle, lexicon))[:_MOST_SWEPT]:
                    await slash(game, **{option: word})


def _climb(puzzle: StoredPuzzle, lexicon: Lexicon, spare: int, rng: Random) -> str:
    """Wanders through common words, and starts again if it gets stuck."""
    left = distances(lexicon.graph, puzzle.goal or "")
    route = [puzzle.start]
    while route[-1] != puzzle.goal:
        onward = sorted(
            word
            for word in lexicon.graph.neighbours(route[-1])
            if lexicon.is_common(word)
            and word not in route
            and len(route) + left(word) <= puzzle.par + spare
        )
        route = [*route, rng.choice(onward)] if onward else [puzzle.start]
    return " ".join(route)


def _unlock(puzzle: StoredPuzzle, lexicon: Lexicon, spare: int, rng: Random) -> str:
    near = nearest_words(lexicon, puzzle.start, wraps(puzzle.options), spare)
    return rng.choice(sorted(filter(lexicon.is_common, near)) or sorted(near))
