"""The daily DM: who gets it, and when."""

from dataclasses import dataclass, replace

from bot.core.cooldowns import Limit
from bot.core.days import puzzles
from bot.core.days.days import Day
from bot.core.days.puzzles import StoredPuzzle
from bot.core.lists import word_lists
from bot.core.posting import shared
from bot.core.results import boards
from bot.core.runtime import Runtime
from bot.core.servers import opt_outs, personal, player_languages, series
from bot.core.servers.players import Player
from bot.db.connection import Connection
from bot.db.events import ServerEvent
from bot.db.recovery import restored
from bot.db.shards import DIRECT_MESSAGES
from bot.db.table import Table
from bot.words.spelling import Spelling

TRIAL_DMS = Limit(5, 300)
"""Turning the daily DM on. Turning it off has no limit."""
_TOO_LATE_TO_PLAY = 600
RETRY_AFTER = 300
_LONGER_THAN_ANY_DAY = 3 * 24 * 3600
# Keeps the transaction short, because answers share the writer.
_CONSIDERED_AT_ONCE = 100


@dataclass(frozen=True)
class DailyDm:
    user_id: int
    series_id: int
    channel_id: int | None
    """Kept because Discord limits how fast a bot may open DMs."""
    due_at: float | None
    """None once Discord has said that their DMs are closed."""
    settled_number: int
    """The last day that was sent or skipped."""
    attempted_number: int | None = None
    """Set before sending. Until that day is settled, Discord may or may not have the message."""


_table = Table("daily_dms", DailyDm, "user_id")


@dataclass(frozen=True)
class Offer:
    """A shared day, as the DM shows it."""

    day: Day
    puzzles: list[tuple[StoredPuzzle, Spelling]]


@dataclass(frozen=True)
class Reminder:
    dm: DailyDm
    """As it was before this attempt."""
    offer: Offer
    language: str

    @property
    def was_attempted(self) -> bool:
        return self.dm.attempted_number == self.offer.day.number


async def find(runtime: Runtime, user_id: int) -> DailyDm | None:
    return await runtime.db.read(lambda db: _table.get(db, user_id))


def before_trial(runtime: Runtime, player: Player) -> None:
    runtime.cooldowns.spend(TRIAL_DMS, player.user_id)


async def turn_on(runtime: Runtime, player: Player, channel_id: int) -> float:
    """Returns when the first is due. That is tomorrow, so switching never doubles a day."""
    day = (await _offer(runtime, player.series_id)).day
    dm = DailyDm(player.user_id, day.series_id, channel_id, day.closes_at, day.number)

    def store(db: Connection) -> None:
        _table.put(db, dm)
        opt_outs.take_back(db, player.user_id, "stop_dms")
        db.announce(ServerEvent(DIRECT_MESSAGES))

    await runtime.db.write(store)
    return day.closes_at


async def turn_off(runtime: Runtime, user_id: int) -> None:
    def stop(db: Connection) -> None:
        remove(db, user_id)
        opt_outs.note(db, user_id, "stop_dms")

    await runtime.db.write(stop)


def remove(db: Connection, user_id: int) -> None:
    db.execute("DELETE FROM daily_dms WHERE user_id = ?", (user_id,))


def remove_all(db: Connection) -> None:
    db.execute("DELETE FROM daily_dms")


def move(db: Connection, user_id: int, series_id: int, number: int) -> None:
    """To another language's daily, beginning after that day."""
    db.execute(
        """UPDATE daily_dms SET series_id = ?2, settled_number = ?3, attempted_number = NULL
        WHERE user_id = ?1 AND series_id <> ?2""",
        (user_id, series_id, number),
    )


async def next_due(runtime: Runtime) -> float | None:
    """None if nobody wants a DM."""
    now = runtime.now()
    too_far = now + _LONGER_THAN_ANY_DAY
    if await runtime.db.read(lambda db: _table.first(db, "due_at > ?", too_far)):
        # A wrong clock put them in the future.
        bring_back = "UPDATE daily_dms SET due_at = ? WHERE due_at > ?"
        await runtime.db.write(lambda db: db.execute(bring_back, (now, too_far)).rowcount)
    first = await runtime.db.read(lambda db: _table.first(db, "due_at IS NOT NULL ORDER BY due_at"))
    return first.due_at if first else None


def _due(db: Connection, now: float) -> list[DailyDm]:
    condition = "due_at <= ? ORDER BY due_at, user_id LIMIT ?"
    return _table.where(db, condition, now, _CONSIDERED_AT_ONCE)


async def take_due(runtime: Runtime, most: int) -> list[Reminder]:
    """Stores an attempt at each one returned. Those who need no DM today are settled."""
    now = runtime.now()
    due = await runtime.db.read(lambda db: _due(db, now))
    offers = {each: await _offer(runtime, each) for each in {dm.series_id for dm in due}}

    def take(db: Connection) -> list[Reminder]:
        taken: list[Reminder] = []
        restored_at = restored.last_time(db)
        for dm in _due(db, now):
            if len(taken) == most or not (offer := offers.get(dm.series_id)):
                break
            if offer.day.opens_at <= restored_at:  # The lost database may have sent it.
                dm = replace(dm, attempted_number=offer.day.number)
            own = player_languages.get(db, dm.user_id)
            reminder = Reminder(dm, offer, own.spoken_on(own.daily))
            if _is_wanted(db, reminder, now):
                _table.update(db, dm.user_id, attempted_number=offer.day.number)
                taken.append(reminder)
            else:
                _settle(db, reminder)
        return taken

    return await runtime.db.write(take)


async def _offer(runtime: Runtime, series_id: int) -> Offer:
    language = (await runtime.db.read(series.all_shared))[series_id]
    day = await shared.today(runtime, language)

    def collect(db: Connection) -> Offer:
        found = puzzles.dailies(db, series_id, day.number)
        return Offer(day, [(each, word_lists.spelling(db, each.list_id)) for each in found])

    return await runtime.db.read(collect)


def _is_wanted(db: Connection, reminder: Reminder, now: float) -> bool:
    dm, offer = reminder.dm, reminder.offer
    return (
        dm.settled_number < offer.day.number
        and now < offer.day.closes_at - _TOO_LATE_TO_PLAY
        and not any(boards.find(db, puzzle.id, dm.user_id) for puzzle, _ in offer.puzzles)
    )


def _settle(db: Connection, reminder: Reminder) -> None:
    day, dm = reminder.offer.day, _table.get(db, reminder.dm.user_id)
    if dm and dm.series_id == day.series_id:  # They may have changed language meanwhile.
        _table.update(
            db, dm.user_id, settled_number=day.number, attempted_number=None, due_at=day.closes_at
        )


async def settle(runtime: Runtime, reminder: Reminder) -> None:
    await runtime.db.write(lambda db: _settle(db, reminder))


async def put_off(runtime: Runtime, reminder: Reminder) -> None:
    due_at = runtime.now() + RETRY_AFTER
    await runtime.db.write(lambda db: _table.update(db, reminder.dm.user_id, due_at=due_at))


async def note_channel(runtime: Runtime, user_id: int, channel_id: int | None) -> None:
    await runtime.db.write(lambda db: _table.update(db, user_id, channel_id=channel_id))


async def note_closed(runtime: Runtime, user_id: int) -> None:
    """The row stays, so that /remind can say why the DMs stopped."""
    await runtime.db.write(
        lambda db: _table.update(db, user_id, due_at=None, attempted_number=None)
    )


personal.declare(
    personal.Fact(
        key="daily_dm",
        order=260,
        scope=personal.Scope.PERSON,
        query="""SELECT language, CAST(channel_id AS TEXT) AS channel_id, due_at, settled_number,
            attempted_number FROM daily_dms JOIN series ON id = series_id WHERE user_id = :user""",
        erase=("DELETE FROM daily_dms WHERE user_id = :user",),
        people="SELECT user_id FROM daily_dms",
    )
)
