"""Monthly seasons, by the dates of a server's own puzzle days."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from bot.core.days import days
from bot.core.days.days import Day
from bot.core.days.puzzles import StoredPuzzle
from bot.core.outbox import deliveries
from bot.core.results import names, standings
from bot.core.results.leaderboards import Row, rows_of
from bot.core.results.names import PublicName
from bot.core.runtime import Runtime
from bot.core.servers import guilds, members
from bot.core.servers.guilds import Guild
from bot.core.servers.members import Member
from bot.core.servers.players import Player
from bot.core.servers.setting import Column
from bot.db.connection import Connection
from bot.db.table import column
from bot.features.seasons import champions
from bot.features.seasons.champions import Champion
from bot.features.seasons.settings import CHAMPION_ROLE
from bot.features.seasons.subjects import AnnounceNewTitle, AnnounceSeason, MoveChampionRole
from bot.i18n import Plural, Text
from bot.puzzles.scoring import shared_ranks

_FINALISTS_SHOWN = 5
_LAST_CLOSED = Column[str | None]("closed_season", None)
Holders = set[tuple[int, int]]


@dataclass(frozen=True)
class Title:
    month: str
    names: list[PublicName]
    points: int


@dataclass(frozen=True)
class Finale:
    title: Title
    table: list[Row]
    """The top of it."""
    size: int
    passed_down: bool
    """Someone who did better has left the server."""
    tie_broken: bool


def day_opened(db: Connection, last: Day | None, day: Day) -> None:
    """The first day of a month closes the season before it."""
    if not last or last.date[:7] == day.date[:7]:
        return
    guild_id, month, now = day.series_id, last.date[:7], day.opens_at
    if guilds.get(db, guild_id)[_LAST_CLOSED] != month:
        guilds.update(db, guild_id, _LAST_CLOSED.to(month))
        if recount(db, guild_id, month, now):
            deliveries.enqueue(db, guild_id, AnnounceSeason(month), now)


def reopen(db: Connection, guild_id: int, today: str, now: float) -> None:
    """A clock that ran ahead ended this month's season early."""
    month = today[:7]
    for champion in champions.of_guild(db, guild_id):
        if champion.month >= month:
            champions.crown(db, guild_id, champion.month, [])
    for delivery in deliveries.waiting(db, guild_id):
        if isinstance(delivery.subject, AnnounceSeason) and delivery.subject.month >= month:
            deliveries.remove(db, delivery)
    last_month = days.last_month_before(db, guild_id, month)
    guilds.update(db, guild_id, _LAST_CLOSED.to(last_month))
    if last_month:
        recount(db, guild_id, last_month, now)
    review_roles(db, guild_id, now)


def _has_closed(db: Connection, guild_id: int, month: str) -> bool:
    return month <= (guilds.get(db, guild_id)[_LAST_CLOSED] or "")


def winners_of(db: Connection, guild_id: int, month: str) -> list[Champion]:
    """Who should hold a closed month's title: most points, then most aces."""
    if not _has_closed(db, guild_id, month):
        return []
    gone = champions.passed_over(db, guild_id, month)
    table = standings.of_month(db, guild_id, month)
    scores = [score for score in table if score.user_id not in gone]
    return [
        Champion(guild_id, month, score.user_id, score.points)
        for score in scores
        if score.merit == scores[0].merit
    ]


def recount(db: Connection, guild_id: int, month: str, now: float) -> list[Champion]:
    """Name a closed month's champions."""
    if not _has_closed(db, guild_id, month):
        return []
    winners = winners_of(db, guild_id, month)
    champions.crown(db, guild_id, month, winners)
    review_roles(db, guild_id, now)
    return winners


def _correct(db: Connection, guild_id: int, month: str, now: float) -> None:
    """Recount, and tell the channel if a title that it has heard of changes hands."""
    before = {each.user_id for each in champions.of_guild(db, guild_id) if each.month == month}
    after = {each.user_id for each in recount(db, guild_id, month, now)}
    unannounced = any(
        each.subject == AnnounceSeason(month) and not each.attempted_at
        for each in deliveries.waiting(db, guild_id)
    )
    if after != before and not unannounced:
        deliveries.enqueue(db, guild_id, AnnounceNewTitle(month), now)


def follow_void(
    db: Connection, puzzle: StoredPuzzle, _user_id: int, _voided: bool, now: float
) -> None:
    _correct(db, puzzle.series_id, (puzzle.date or "")[:7], now)


def follow_ban(
    db: Connection, guild_id: int, user_id: int, banned: bool, now: float
) -> Text | None:
    """Lifting a ban also gives them any title that they earned during it."""
    if banned:
        months = champions.months_won(db, guild_id, user_id)
    else:
        months = [
            month
            for month in standings.months_scored(db, guild_id, user_id)
            if user_id in {each.user_id for each in winners_of(db, guild_id, month)}
        ]
    for month in months:
        _correct(db, guild_id, month, now)
    titles = len(months)
    lost = Plural(
        "They lose {count:,} season's title.", "They lose {count:,} seasons' titles.", titles
    )
    won = Plural(
        "They now hold {count:,} season's title.",
        "They now hold {count:,} seasons' titles.",
        titles,
    )
    return (lost if banned else won) if titles else None


def in_stats(db: Connection, player: Player) -> Iterator[Text]:
    if isinstance(player, Member) and (
        won := champions.months_won(db, player.guild_id, player.user_id)
    ):
        yield Plural(
            "👑 Champion of {count:,} season", "👑 Champion of {count:,} seasons", len(won)
        )


async def unconfirmed_champion(runtime: Runtime, guild_id: int) -> Champion | None:
    return await runtime.db.read(lambda db: champions.unconfirmed(db, guild_id))


async def confirm(runtime: Runtime, champion: Champion, *, present: bool) -> None:
    """The title of someone who has left passes down the table."""
    now = runtime.now()

    def note(db: Connection) -> None:
        champions.note_presence(db, champion, present)
        if not present:
            recount(db, champion.guild_id, champion.month, now)

    await runtime.db.write(note)


async def _titles(runtime: Runtime, guild_id: int, winners: list[Champion]) -> list[Title]:
    called = await names.of(runtime, guild_id, (each.user_id for each in winners))
    return [
        Title(month, names.alphabetical(called[each.user_id] for each in tied), points)
        for (month, points), tied in groupby(winners, lambda each: (each.month, each.points))
    ]


async def past_champions(runtime: Runtime, guild_id: int) -> list[Title]:
    winners = await runtime.db.read(lambda db: champions.of_guild(db, guild_id))
    return await _titles(runtime, guild_id, winners)


async def any_ended(runtime: Runtime, guild_id: int) -> bool:
    return await runtime.db.read(lambda db: guilds.get(db, guild_id)[_LAST_CLOSED] is not None)


async def finale(runtime: Runtime, guild_id: int, month: str) -> Finale | None:
    winners, scores, gone = await runtime.db.read(
        lambda db: (
            [each for each in champions.of_guild(db, guild_id) if each.month == month],
            standings.of_month(db, guild_id, month),
            champions.passed_over(db, guild_id, month),
        )
    )
    if not winners or not scores:
        return None
    [title] = await _titles(runtime, guild_id, winners)
    top = scores[:_FINALISTS_SHOWN]
    ranks = shared_ranks(score.merit for score in top)
    level = sum(score.points == title.points and score.user_id not in gone for score in scores)
    return Finale(
        title,
        await rows_of(runtime, guild_id, list(zip(ranks, top, strict=True))),
        len(scores),
        any(score.user_id in gone for score in scores),
        level > len(winners),
    )


def _rightful_holders(db: Connection, guild: Guild) -> Holders:
    role_id = guild[CHAMPION_ROLE]
    return {
        (role_id, each.user_id)
        for each in champions.of_guild(db, guild.id)
        if role_id
        and each.month == guild[_LAST_CLOSED]
        and not members.is_hidden(db, guild.id, each.user_id)
    }


def review_after_restore(db: Connection, now: float) -> None:
    """A holder may have hidden, or deleted their data."""
    for guild_id in column(db, "SELECT DISTINCT guild_id FROM role_holders"):
        deliveries.enqueue(db, guild_id, MoveChampionRole(), now)


def review_roles(db: Connection, guild_id: int, now: float) -> None:
    rightful = _rightful_holders(db, guilds.get(db, guild_id))
    if rightful != champions.role_holders(db, guild_id) or champions.unconfirmed(db, guild_id):
        deliveries.enqueue(db, guild_id, MoveChampionRole(), now)


async def plan_roles(runtime: Runtime, guild_id: int) -> tuple[Holders, Holders]:
    """Roles to give and to take. A holder is noted first, so that a crash can't lose track."""

    def plan(db: Connection) -> tuple[Holders, Holders]:
        rightful = _rightful_holders(db, guilds.get(db, guild_id))
        for role_id, user_id in rightful:
            champions.note_holder(db, guild_id, role_id, user_id)
        return rightful, champions.role_holders(db, guild_id) - rightful

    return await runtime.db.write(plan)


async def role_taken(runtime: Runtime, guild_id: int, role_id: int, user_id: int) -> None:
    await runtime.db.write(lambda db: champions.forget_holder(db, guild_id, role_id, user_id))
