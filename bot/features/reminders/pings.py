"""Who has asked a server's daily post to ping them.

Each is mentioned by name until they have the reminder role. They stay listed while they have it,
so that its going costs nobody their reminder.
"""

import json
from dataclasses import dataclass

from bot.core.days.days import Day
from bot.core.outbox import deliveries
from bot.core.outbox.subjects import DAY, Subject
from bot.core.runtime import Runtime
from bot.core.servers import guilds, opt_outs, personal
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.db.table import Table
from bot.features.reminders.settings import REMINDER_ROLE, ROLE_OFFERED_AT

MOST_MENTIONED = 50
STOPPED = "stop_pings"
# Finding out who has left costs a request for each person.
_CHECK_EVERY = 7 * DAY
_OFFER_EVERY = 30 * DAY
# Other servers' posts go first.
_REVIEW_AFTER_A_POST = 3600
_IN_ORDER = "ORDER BY asked_at, user_id"


@dataclass(frozen=True)
class Ping:
    guild_id: int
    user_id: int
    asked_at: float
    checked_at: float
    """When they were last known to be in the server."""
    role_id: int | None = None
    """The reminder role that they were given."""
    mentioned_in: int | None = None
    """The number of the last day whose post mentioned them."""

    def needs_checking(self, now: float) -> bool:
        return self.checked_at + _CHECK_EVERY <= now


@dataclass(frozen=True)
class ReviewPings(Subject, kind="pings"):
    """Hand out the role, drop those who have left, and see whether a role is needed."""

    lifetime = DAY


@dataclass(frozen=True)
class OfferReminderRole(Subject, kind="offerrole"):
    lifetime = DAY


@dataclass(frozen=True)
class TakeReminderRole(Subject, kind="unremind"):
    role_id: int
    user_id: int

    lifetime = 30 * DAY


_table = Table("pings", Ping, "guild_id", "user_id")


def is_listed(db: Connection, guild_id: int, user_id: int) -> bool:
    return _table.get(db, guild_id, user_id) is not None


async def find(runtime: Runtime, guild_id: int, user_id: int) -> Ping | None:
    return await runtime.db.read(lambda db: _table.get(db, guild_id, user_id))


def _without(db: Connection, guild_id: int, role_id: int | None) -> list[Ping]:
    """As many as a post can mention, and one more if any are left over."""
    condition = f"guild_id = ? AND (role_id IS NULL OR role_id != ?) {_IN_ORDER} LIMIT ?"
    return _table.where(db, condition, guild_id, role_id or 0, MOST_MENTIONED + 1)


async def without(runtime: Runtime, guild_id: int, role_id: int | None) -> list[Ping]:
    """The first of those whom this role doesn't reach."""
    return await runtime.db.read(lambda db: _without(db, guild_id, role_id))


async def are_too_many(runtime: Runtime, guild_id: int, role_id: int | None) -> bool:
    return len(await without(runtime, guild_id, role_id)) > MOST_MENTIONED


async def turn_on(runtime: Runtime, member: Member, given_role_id: int | None) -> None:
    """Asking again keeps their place."""
    now, guild_id, user_id = runtime.now(), member.guild_id, member.user_id

    def store(db: Connection) -> None:
        guild = guilds.ensure(db, guild_id)
        if not is_listed(db, guild_id, user_id):
            _table.put(db, Ping(guild_id, user_id, now, now))
        _table.update(db, guild_id, user_id, checked_at=now, role_id=given_role_id)
        opt_outs.take_back(db, user_id, STOPPED, guild_id)
        is_full = len(_without(db, guild_id, given_role_id)) > MOST_MENTIONED
        if is_full or guild[REMINDER_ROLE] != given_role_id:
            deliveries.enqueue(db, guild_id, ReviewPings(), now)

    await runtime.db.write(store)


async def turn_off(runtime: Runtime, member: Member) -> None:
    def stop(db: Connection) -> None:
        guilds.ensure(db, member.guild_id)
        remove(db, member.guild_id, member.user_id)
        opt_outs.note(db, member.user_id, STOPPED, member.guild_id)

    await runtime.db.write(stop)


def remove(db: Connection, guild_id: int, user_id: int) -> None:
    db.execute("DELETE FROM pings WHERE guild_id = ? AND user_id = ?", (guild_id, user_id))


def remove_all(db: Connection) -> None:
    db.execute("DELETE FROM pings")


async def choose(runtime: Runtime, day: Day, role_id: int | None, *, most: int) -> list[int]:
    """Whom a new day's post is to mention, beside that role."""
    now, guild_id = runtime.now(), day.series_id
    if not (found := await without(runtime, guild_id, role_id)):
        return []
    chosen = json.dumps([each.user_id for each in found[:most]])
    is_untidy = len(found) > MOST_MENTIONED or any(each.needs_checking(now) for each in found)

    def note(db: Connection) -> list[int]:
        db.execute(
            """UPDATE pings SET mentioned_in = CASE
                WHEN user_id IN (SELECT value FROM json_each(?)) THEN CAST(? AS INTEGER) END
            WHERE guild_id = ?""",
            (chosen, day.number, guild_id),
        )
        if is_untidy or role_id:
            deliveries.enqueue(db, guild_id, ReviewPings(), now + _REVIEW_AFTER_A_POST)
        return _mentioned(db, day)

    return await runtime.db.write(note, only=guild_id)


async def mentioned(runtime: Runtime, day: Day) -> list[int]:
    """Those whom the day's post mentioned, and who haven't stopped since."""
    return await runtime.db.read(lambda db: _mentioned(db, day))


def _mentioned(db: Connection, day: Day) -> list[int]:
    condition = f"guild_id = ? AND mentioned_in = ? {_IN_ORDER}"
    return [each.user_id for each in _table.where(db, condition, day.series_id, day.number)]


def review(db: Connection, guild_id: int, now: float) -> None:
    if _table.first(db, "guild_id = ?", guild_id):
        deliveries.enqueue(db, guild_id, ReviewPings(), now)


async def review_again(runtime: Runtime, guild_id: int) -> None:
    now = runtime.now()
    await runtime.db.write(lambda db: review(db, guild_id, now), only=guild_id)


async def note_role_given(runtime: Runtime, ping: Ping, role_id: int) -> None:
    now, guild_id, user_id = runtime.now(), ping.guild_id, ping.user_id

    def note(db: Connection) -> None:
        if is_listed(db, guild_id, user_id):
            _table.update(db, guild_id, user_id, checked_at=now, role_id=role_id)
        else:  # They stopped while it was on its way.
            deliveries.enqueue(db, guild_id, TakeReminderRole(role_id, user_id), now)

    await runtime.db.write(note, only=guild_id)


async def note_check(runtime: Runtime, ping: Ping, *, left: bool) -> None:
    now = runtime.now()

    def note(db: Connection) -> None:
        if left:
            _table.delete(db, ping)
        else:
            _table.update(db, ping.guild_id, ping.user_id, checked_at=now)

    await runtime.db.write(note, only=ping.guild_id)


async def offer_role(runtime: Runtime, guild_id: int) -> None:
    """Seldom, or anyone could pester the moderators by switching off and on."""
    now = runtime.now()

    def offer(db: Connection) -> None:
        if guilds.get(db, guild_id)[ROLE_OFFERED_AT] + _OFFER_EVERY <= now:
            guilds.update(db, guild_id, ROLE_OFFERED_AT.to(now))
            deliveries.enqueue(db, guild_id, OfferReminderRole(), now)

    await runtime.db.write(offer, only=guild_id)


def take_role_back(db: Connection, guild_id: int, user_id: int, now: float) -> None:
    if role_id := guilds.get(db, guild_id)[REMINDER_ROLE]:
        deliveries.enqueue(db, guild_id, TakeReminderRole(role_id, user_id), now)


personal.declare(
    personal.Fact(
        key="reminder",
        order=195,
        query=f"""SELECT asked_at, checked_at, CAST(role_id AS TEXT) AS role_id, mentioned_in
            FROM pings WHERE {personal.THEIRS}""",
        erase=(f"DELETE FROM pings WHERE {personal.THEIRS}",),
        servers="SELECT guild_id FROM pings WHERE user_id = :user",
        people="SELECT user_id FROM pings",
    )
)
