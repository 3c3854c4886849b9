"""Monthly seasons, by the dates of a server's own puzzle days."""

from collections.abc import Container
from dataclasses import dataclass
from itertools import groupby

from bot.puzzles.scoring import shared_ranks
from bot.services.core import Core
from bot.storage import champions, deliveries, guilds, members, standings
from bot.storage.champions import Champion
from bot.storage.database import Connection
from bot.storage.guilds import Guild
from bot.storage.standings import Score

_ROLE_LIFETIME = 31 * 24 * 3600
_ANNOUNCEMENT_LIFETIME = 10 * 365 * 24 * 3600
Holders = set[tuple[int, int]]


@dataclass(frozen=True)
class Title:
    month: str
    names: list[str]
    points: int


@dataclass(frozen=True)
class Finale:
    title: Title
    table: list[tuple[int, Score]]


def _contenders(
    db: Connection, guild_id: int, month: str, even_if_hidden: Container[int] = ()
) -> list[Score]:
    scores = standings.of_period(db, guild_id, month, None)
    return [s for s in scores if s.points and (not s.hidden or s.user_id in even_if_hidden)]


def close(db: Connection, guild_id: int, month: str, now: float) -> None:
    guild = guilds.get(db, guild_id)
    if guild.closed_season != month:
        guilds.table.put(db, guild, closed_season=month)
        if recount(db, guild_id, month, now):
            deliveries.enqueue(db, guild_id, "season", month, now, _ANNOUNCEMENT_LIFETIME)


def recount(db: Connection, guild_id: int, month: str, now: float) -> list[Champion]:
    """Name a closed month's champions: most points, then most first finishes at par."""
    if month > (guilds.get(db, guild_id).closed_season or ""):
        return []
    # Hiding after winning doesn't give the title up.
    holders = {each.user_id for each in champions.of_guild(db, guild_id) if each.month == month}
    scores = _contenders(db, guild_id, month, holders)
    winners = [
        Champion(guild_id, month, score.user_id, score.points)
        for score in scores
        if (score.points, score.first_at_par) == (scores[0].points, scores[0].first_at_par)
    ]
    champions.crown(db, guild_id, month, winners)
    review_roles(db, guild_id, now)
    return winners


def _titles(db: Connection, guild_id: int) -> list[Title]:
    titles = []
    by_month = groupby(champions.of_guild(db, guild_id), lambda each: (each.month, each.points))
    for (month, points), winners in by_month:
        names = (members.public_name(db, guild_id, winner.user_id) for winner in winners)
        if shown := sorted(filter(None, names)):
            titles.append(Title(month, shown, points))
    return titles


async def past_champions(core: Core, guild_id: int) -> list[Title]:
    return await core.db.read(lambda db: _titles(db, guild_id))


async def finale(core: Core, guild_id: int, month: str) -> Finale | None:
    def gather(db: Connection) -> Finale | None:
        title = next((each for each in _titles(db, guild_id) if each.month == month), None)
        scores = _contenders(db, guild_id, month)
        ranks = shared_ranks(score.points for score in scores)
        return Finale(title, list(zip(ranks, scores, strict=True))) if title else None

    return await core.db.read(gather)


def _rightful_holders(db: Connection, guild: Guild) -> Holders:
    return {
        (guild.champion_role_id, each.user_id)
        for each in champions.of_guild(db, guild.id)
        if guild.champion_role_id
        and each.month == guild.closed_season
        and not members.is_hidden(db, guild.id, each.user_id)
    }


def review_roles(db: Connection, guild_id: int, now: float) -> None:
    if _rightful_holders(db, guilds.get(db, guild_id)) != champions.role_holders(db, guild_id):
        deliveries.enqueue(db, guild_id, "roles", "", now, _ROLE_LIFETIME)


async def plan_roles(core: Core, guild_id: int) -> tuple[Holders, Holders]:
    """Roles to give and to take. A holder is noted first, so that a crash can't lose track."""

    def plan(db: Connection) -> tuple[Holders, Holders]:
        rightful = _rightful_holders(db, guilds.get(db, guild_id))
        for role_id, user_id in rightful:
            champions.note_holder(db, guild_id, role_id, user_id)
        return rightful, champions.role_holders(db, guild_id) - rightful

    return await core.db.write(plan)


async def role_taken(core: Core, guild_id: int, role_id: int, user_id: int) -> None:
    await core.db.write(lambda db: champions.forget_holder(db, guild_id, role_id, user_id))
