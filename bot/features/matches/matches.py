"""Races, co-ops and challenges: puzzles with a public message that follows the play."""

import json
from dataclasses import dataclass, replace

from bot.core.cooldowns import Limit
from bot.core.days import puzzles
from bot.core.days.puzzles import StoredPuzzle
from bot.core.outbox import deliveries
from bot.core.play import places
from bot.core.runtime import Runtime
from bot.core.servers import guilds, personal
from bot.core.servers.guilds import Guild
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.db.table import Table
from bot.errors import Refusal
from bot.features.matches.settings import CHALLENGES_ON, COOP_ON, RACES_ON
from bot.features.matches.subjects import PostMatch, RedrawMatch
from bot.i18n import Message
from bot.puzzles.modes import CHALLENGE, COOP, RACE, Mode


@dataclass(frozen=True)
class Match:
    puzzle_id: int
    channel_id: int
    message_id: int | None
    starts_at: float
    fair: bool
    """Whether common words alone reach par. Only a member's own ladder may not."""
    minutes: int | None
    """The time limit that a race's caller chose. Its closing time moves if it ends early."""


class Busy(Refusal):
    """A channel has one race and one co-op at a time."""

    def __init__(self, running: StoredPuzzle) -> None:
        super().__init__(
            Message("There's already a race in this channel. Join that one!")
            if running.mode is RACE
            else Message("There's already a co-op in this channel. Join that one!")
        )
        self.running = running


CALLS = Limit(10, 300)
WITH_REMATCH = (RACE, COOP)
_table = Table("matches", Match, "puzzle_id")


def of(db: Connection, puzzle_id: int) -> Match:
    return _table.where(db, "puzzle_id = ?", puzzle_id)[0]


def start_at(db: Connection, puzzle_id: int, instant: float) -> None:
    _table.update(db, puzzle_id, starts_at=instant)


def close_at(db: Connection, puzzle: StoredPuzzle, instant: float) -> StoredPuzzle:
    redraw(db, puzzle, instant, "end")
    return puzzles.close_at(db, puzzle, instant)


def redraw(db: Connection, puzzle: StoredPuzzle, at: float, occasion: str = "play") -> None:
    """Changes that come faster than Discord takes them become one edit."""
    subject = RedrawMatch(puzzle.id, occasion)
    deliveries.enqueue(db, puzzle.series_id, subject, at)


def follow(db: Connection, puzzle: StoredPuzzle, now: float) -> None:
    if puzzle.mode.hosted:
        redraw(db, puzzle, now, "play" if puzzle.is_open(now) else "end")


async def admit_call(runtime: Runtime, host: Member, mode: Mode) -> Guild:
    """Refuses a host who calls too often, and a mode that the server has turned off."""
    runtime.cooldowns.spend(CALLS, host.user_id)
    guild = await runtime.db.read(lambda db: guilds.get(db, host.guild_id))
    allowed, why_not = {
        RACE: (guild[RACES_ON], Message("Races are turned off in this server.")),
        COOP: (guild[COOP_ON], Message("Co-op ladders are turned off in this server.")),
        CHALLENGE: (guild[CHALLENGES_ON], Message("Challenges are turned off in this server.")),
    }[mode]
    if not allowed:
        raise Refusal(why_not)
    return guild


def running_in(
    db: Connection, guild_id: int, channel_id: int, mode: Mode, now: float
) -> StoredPuzzle | None:
    of_mode = (each for each in puzzles.open_to_all(db, guild_id, now) if each.mode is mode)
    return next((p for p in of_mode if of(db, p.id).channel_id == channel_id), None)


def begin(
    db: Connection,
    host: Member,
    made: StoredPuzzle,
    channel_id: int,
    now: float,
    *,
    minutes: int | None = None,
    lobby: float = 0,
    fair: bool = True,
) -> StoredPuzzle:
    guilds.ensure(db, host.guild_id)
    places.take_part(db, host, now)
    lasts = 60 * minutes if minutes else made.mode.lasts
    number = puzzles.next_number(db, host.guild_id, made.mode)
    puzzle = puzzles.add(db, replace(made, number=number, owner_id=host.user_id))
    _table.put(db, Match(puzzle.id, channel_id, None, now + lobby, fair, minutes))
    deliveries.enqueue(db, host.guild_id, PostMatch(puzzle.id), now)
    if lobby:
        redraw(db, puzzle, now + lobby, "start")
    return close_at(db, puzzle, now + lobby + lasts)


async def refresh(runtime: Runtime, puzzle_id: int) -> None:
    now = runtime.now()

    def enqueue(db: Connection) -> None:
        if puzzle := puzzles.find(db, puzzle_id):
            redraw(db, puzzle, now)

    await runtime.db.write(enqueue)


async def running(
    runtime: Runtime, guild_id: int, channel_id: int, mode: Mode
) -> StoredPuzzle | None:
    now = runtime.now()
    return await runtime.db.read(lambda db: running_in(db, guild_id, channel_id, mode, now))


async def to_repeat(runtime: Runtime, guild_id: int, puzzle_id: int) -> StoredPuzzle:
    puzzle = await runtime.db.read(lambda db: puzzles.find(db, puzzle_id))
    if not puzzle or puzzle.series_id != guild_id or puzzle.mode not in WITH_REMATCH:
        raise Refusal("That button no longer does anything. Try /help.")
    return puzzle


async def record_message(runtime: Runtime, puzzle_id: int, message_id: int) -> None:
    await runtime.db.write(lambda db: _table.update(db, puzzle_id, message_id=message_id))


async def place_of(runtime: Runtime, puzzle_id: int) -> Match:
    return await runtime.db.read(lambda db: of(db, puzzle_id))


async def abandon(runtime: Runtime, puzzle_id: int) -> None:
    """Its message is gone, so it must not stand in the way of a new one."""
    now = runtime.now()

    def close(db: Connection) -> None:
        if (puzzle := puzzles.find(db, puzzle_id)) and puzzle.is_open(now):
            puzzles.close_at(db, puzzle, now)

    await runtime.db.write(close)


def amend_export(db: Connection, records: list[personal.Record], now: float) -> None:
    """Whoever calls or joins a race must not learn its words in the lobby."""
    query = """SELECT puzzle_id, channel_id, starts_at FROM matches
        WHERE puzzle_id IN (SELECT value FROM json_each(?))"""
    ids = json.dumps([record["puzzle_id"] for record in records])
    changes = {
        puzzle_id: {"channel_id": channel_id and str(channel_id), "starts_at": starts_at}
        | dict.fromkeys(("start", "goal", "trail") if (starts_at or 0) > now else ())
        for puzzle_id, channel_id, starts_at in db.execute(query, (ids,))
    }
    for record in records:
        change = changes.get(record["puzzle_id"], {})
        record.update({key: change[key] for key in change.keys() & record})
