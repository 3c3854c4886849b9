"""Races: a lobby, then the same fresh puzzle on private boards against the clock."""

from bot.errors import Refusal
from bot.puzzles.game import Difficulty
from bot.runtime.runtime import Core
from bot.services.matches import matches
from bot.services.play.generation import make_on_request
from bot.services.play.playing import Closed
from bot.storage.database import Connection
from bot.storage.tables import boards, members, puzzles
from bot.storage.tables import matches as stored
from bot.storage.tables.members import Member
from bot.storage.tables.puzzles import StoredPuzzle

LOBBY_SECONDS = 120


async def call(
    core: Core, host: Member, channel_id: int, game: str, difficulty: Difficulty, minutes: int
) -> StoredPuzzle:
    guild = await matches.allowing(core, host.guild_id, "race")
    made = await make_on_request(core, guild, "race", game, difficulty, host.user_id)
    now = core.now()

    def store(db: Connection) -> StoredPuzzle:
        if matches.running_in(db, guild.id, channel_id, "race", now):
            raise Refusal("There's already a race in this channel. Join that one!")
        race = matches.begin(
            db, host, made, channel_id, now, lasts=60 * minutes, lobby=LOBBY_SECONDS
        )
        boards.table.put(db, boards.get(db, race, host.user_id))
        return race

    return await core.db.write(store)


def _open_race(db: Connection, player: Member, puzzle_id: int, now: float) -> StoredPuzzle:
    race = puzzles.table.get(db, puzzle_id)
    if not race or race.guild_id != player.guild_id:
        raise Refusal("That race is gone. Call another with /race.")
    if not race.is_open(now):
        raise Closed(race)
    return race


async def join(core: Core, player: Member, puzzle_id: int) -> bool:
    """Latecomers may join too. True if the race has started."""
    now = core.now()

    def enter(db: Connection) -> bool:
        race = _open_race(db, player, puzzle_id, now)
        if not boards.table.get(db, race.id, player.user_id):
            members.note_name(db, player)
            boards.table.put(db, boards.get(db, race, player.user_id))
            matches.redraw(db, race, now)
        return stored.of(db, race.id).starts_at <= now

    try:
        return await core.db.write(enter)
    except Closed:
        # Its message still has the button, so the last redraw never landed.
        await matches.refresh(core, puzzle_id)
        raise


async def start(core: Core, host: Member, puzzle_id: int) -> None:
    now = core.now()

    def cut_the_wait(db: Connection) -> None:
        race = _open_race(db, host, puzzle_id, now)
        if race.owner_id != host.user_id:
            raise Refusal("Only whoever called the race can start it early. It starts by itself.")
        gathering = stored.of(db, race.id)
        if (saved := gathering.starts_at - now) > 0:
            stored.table.put(db, gathering, starts_at=now)
            matches.redraw(db, race, now, "start")
            matches.close_at(db, race, (race.closes_at or now) - saved)

    await core.db.write(cut_the_wait)
