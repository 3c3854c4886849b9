"""Races: a lobby, then the same fresh puzzle on private boards against the clock."""

from typing import NamedTuple, cast

from bot.core.days import puzzles
from bot.core.days.puzzles import StoredPuzzle
from bot.core.generation import make_on_request
from bot.core.play import places
from bot.core.play.access import Closed
from bot.core.results import boards
from bot.core.runtime import Runtime
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.features.matches import matches
from bot.i18n import Message
from bot.puzzles.game import Difficulty
from bot.puzzles.modes import RACE

USUAL_MINUTES = round(RACE.lasts / 60)
REMATCH_LOBBY = 30
"""Seconds. Its players are already in the channel."""
_COUNTDOWN = 5
"""Seconds from Start now, so that its presser has no head start on those who have joined."""


class Terms(NamedTuple):
    game: str
    difficulty: Difficulty
    minutes: int


async def terms_of(runtime: Runtime, race: StoredPuzzle) -> Terms:
    minutes = (await matches.place_of(runtime, race.id)).minutes
    return Terms(race.game, cast(Difficulty, race.difficulty), minutes or USUAL_MINUTES)


async def call(
    runtime: Runtime, host: Member, channel_id: int, terms: Terms, lobby: float
) -> StoredPuzzle:
    game, difficulty, minutes = terms
    guild = await matches.admit_call(runtime, host, RACE)
    made = await make_on_request(runtime, guild.style, RACE, game, difficulty, host.user_id)
    now = runtime.now()

    def store(db: Connection) -> StoredPuzzle:
        if running := matches.running_in(db, guild.id, channel_id, RACE, now):
            raise matches.Busy(running)
        race = matches.begin(db, host, made, channel_id, now, minutes=minutes, lobby=lobby)
        boards.enter(db, race, host.user_id)
        return race

    return await runtime.db.write(store)


def _open_race(db: Connection, player: Member, puzzle_id: int, now: float) -> StoredPuzzle:
    race = puzzles.find(db, puzzle_id)
    if not race or race.series_id != player.guild_id:
        raise Refusal("That race is gone. Call another with /race.")
    if not race.is_open(now):
        raise Closed(race)
    return race


async def join(runtime: Runtime, player: Member, puzzle_id: int) -> bool:
    """Latecomers may join too. True if the race has started."""
    now = runtime.now()

    def enter(db: Connection) -> bool:
        race = _open_race(db, player, puzzle_id, now)
        if not boards.find(db, race.id, player.user_id):
            places.take_part(db, player, now)
            boards.enter(db, race, player.user_id)
            matches.redraw(db, race, now)
        return matches.of(db, race.id).starts_at <= now

    try:
        return await runtime.db.write(enter)
    except Closed:
        # Its message still has the button, so the last redraw never landed.
        await matches.refresh(runtime, puzzle_id)
        raise


async def start(runtime: Runtime, host: Member, puzzle_id: int) -> None:
    now = runtime.now()

    def cut_the_wait(db: Connection) -> None:
        race = _open_race(db, host, puzzle_id, now)
        if race.owner_id != host.user_id:
            raise Refusal("Only whoever called the race can start it early. It starts by itself.")
        rivals = "SELECT 1 FROM boards WHERE puzzle_id = ? AND user_id != ?"
        starts_at = now + _COUNTDOWN * bool(db.execute(rivals, (race.id, host.user_id)).fetchone())
        if (saved := matches.of(db, race.id).starts_at - starts_at) > 0:
            matches.start_at(db, race.id, starts_at)
            matches.redraw(db, race, now)
            matches.redraw(db, race, starts_at, "start")
            matches.close_at(db, race, (race.closes_at or now) - saved)

    await runtime.db.write(cut_the_wait)


def why_not_started(db: Connection, puzzle: StoredPuzzle, now: float) -> Message | None:
    if puzzle.mode.lobby and now < matches.of(db, puzzle.id).starts_at:
        return Message("That race hasn't started yet.")
    return None


async def end_if_decided(runtime: Runtime, puzzle_id: int) -> None:
    """A race ends early once nobody in it can do better.

    The first to reach par has won, but the others still race for the places behind.
    """
    now = runtime.now()

    def decided(db: Connection) -> StoredPuzzle | None:
        race = puzzles.find(db, puzzle_id)
        if not race or not race.mode.timed or not race.is_open(now):
            return None
        started = matches.of(db, race.id).starts_at <= now
        return race if started and _all_done(db, race) else None

    if await runtime.db.read(decided):
        await runtime.db.write(lambda db: (race := decided(db)) and matches.close_at(db, race, now))


def _all_done(db: Connection, race: StoredPuzzle) -> bool:
    """Whether everyone has reached par or given up."""
    query = """SELECT 1 FROM boards LEFT JOIN results USING (puzzle_id, user_id)
        WHERE puzzle_id = ? AND final = 0 AND coalesce(moves, -1) != ?"""
    return db.execute(query, (race.id, race.par)).fetchone() is None
