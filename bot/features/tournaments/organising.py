"""Moderators creating, changing and ending tournaments."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime

from bot.core.cooldowns import PUZZLE_CHANGES
from bot.core.dates.dates import is_weekday, parse_date
from bot.core.days import days
from bot.core.days.schedule import ONE_DAY, date_in_play
from bot.core.play.access import NOT_SET_UP
from bot.core.runtime import Runtime
from bot.core.servers import guilds
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.db.table import NEW
from bot.errors import About, Gone, Refusal
from bot.features.tournaments import posts, scores, tournaments
from bot.features.tournaments.tournaments import Team, Tournament
from bot.i18n import long_date

LONGEST_NAME = 60
MOST_DAYS = 31
MOST_DAYS_AHEAD = 180
MOST_PLANNED = 10
MOST_TEAMS = 8


@dataclass(frozen=True)
class Unfinished:
    tournament: Tournament
    has_begun: bool


@dataclass(frozen=True)
class Changes:
    """None leaves a thing as it is. Dates are as they were typed."""

    name: str | None = None
    first: str | None = None
    last: str | None = None
    teams: Sequence[Team] | None = None


async def create(
    runtime: Runtime,
    moderator: Member,
    name: str,
    span: tuple[str, str],
    teams: Sequence[Team],
    about: About = nullcontext,
) -> Tournament:
    name, now = _read_name(name, about), runtime.now()
    with about("teams"):
        _check_teams(moderator.guild_id, teams)

    def store(db: Connection) -> Tournament:
        guild = guilds.get(db, moderator.guild_id)
        if guild.channel_id is None:
            raise Refusal(NOT_SET_UP)
        today = date_in_play(db, guild, now, runtime.shared_time)
        with about("first"):
            since = _read_first(span[0], today)
        with about("last"):
            until = _read_last(span[1], since, today)
        wanted = Tournament(NEW, guild.id, name, since.isoformat(), until.isoformat())
        _check_room(wanted, tournaments.unfinished(db, guild.id, today.isoformat()), about)
        tournament = tournaments.add(db, wanted, teams)
        scores.catch_up(db, tournament, now)
        posts.review(db, guild.id, now)
        return tournament

    return await runtime.db.write(store)


async def change(
    runtime: Runtime, moderator: Member, tournament_id: int, wanted: Changes, about: About
) -> None:
    guild_id, now = moderator.guild_id, runtime.now()
    name = None if wanted.name is None else _read_name(wanted.name, about)
    if wanted.teams:
        with about("teams"):
            _check_teams(guild_id, wanted.teams)

    def store(db: Connection) -> None:
        planned = unfinished_in(runtime, db, guild_id, now)
        old = among(planned, tournament_id).tournament
        # A day that is made may have points, even before it is posted.
        day = days.latest(db, guild_id)
        may_have_points = day is not None and old.first <= day.date
        if may_have_points and (wanted.first is not None or wanted.teams is not None):
            raise Refusal("It has begun, so only its name and its last day can change.")
        today = date_in_play(db, guilds.get(db, guild_id), now, runtime.shared_time)
        since = date.fromisoformat(old.first)
        if wanted.first:
            with about("first"):
                since = _read_first(wanted.first, today)
        with about("last"):
            until = _read_last(wanted.last or old.last, since, today)
        new = replace(old, name=name or old.name, first=since.isoformat(), last=until.isoformat())
        _check_room(new, [each.tournament for each in planned if each.tournament != old], about)
        tournaments.save(db, new)
        if wanted.teams is not None:
            tournaments.set_teams(db, new, wanted.teams)
        if not may_have_points:
            scores.catch_up(db, new, now)
            posts.review(db, guild_id, now)

    await runtime.db.write(store)


async def with_teams(
    runtime: Runtime, guild_id: int, tournament_id: int
) -> tuple[Unfinished, list[Team]]:
    found = among(await unfinished(runtime, guild_id), tournament_id)
    return found, await runtime.db.read(lambda db: tournaments.teams(db, tournament_id))


def unfinished_in(runtime: Runtime, db: Connection, guild_id: int, now: float) -> list[Unfinished]:
    """Those under way or planned, soonest first."""
    today = date_in_play(db, guilds.get(db, guild_id), now, runtime.shared_time)
    found = tournaments.unfinished(db, guild_id, today.isoformat())
    return [Unfinished(each, tournaments.has_begun(db, each)) for each in found]


async def unfinished(runtime: Runtime, guild_id: int) -> list[Unfinished]:
    now = runtime.now()
    return await runtime.db.read(lambda db: unfinished_in(runtime, db, guild_id, now))


def among(found: Sequence[Unfinished], tournament_id: int) -> Unfinished:
    for each in found:
        if each.tournament.id == tournament_id:
            return each
    raise Gone("That tournament is already over or cancelled, so nothing changed.")


async def end(
    runtime: Runtime, moderator: Member, tournament_id: int, *, has_begun: bool
) -> Unfinished:
    """Stop it, or cancel it if it hasn't begun. Returns it as it was.

    `has_begun` is what the moderator was told. If that is no longer so, nothing changes.
    """
    runtime.cooldowns.spend(PUZZLE_CHANGES, moderator.user_id)
    guild_id, now = moderator.guild_id, runtime.now()

    def store(db: Connection) -> Unfinished:
        found = among(unfinished_in(runtime, db, guild_id, now), tournament_id)
        if found.has_begun != has_begun:
            return found
        if has_begun and (day := days.latest_posted(db, guild_id)):
            tournaments.stop(db, found.tournament, day.date, now)
            posts.review(db, guild_id, now)
        else:
            tournaments.remove(db, found.tournament)
        return found

    return await runtime.db.write(store)


async def current_teams(runtime: Runtime) -> list[tuple[Tournament, Team]]:
    """Those whose names are still followed. A finished table keeps the names that it ended with."""
    now = runtime.now()
    since = datetime.fromtimestamp(now, UTC).date() - 2 * ONE_DAY

    def read(db: Connection) -> list[tuple[Tournament, Team]]:
        recent = tournaments.teams_since(db, since.isoformat())
        return [(each, team) for each, team in recent if not tournaments.is_over(db, each, now)]

    return await runtime.db.read(read)


async def rename_team(runtime: Runtime, tournament_id: int, team: Team) -> None:
    await runtime.db.write(lambda db: tournaments.rename_team(db, tournament_id, team))


def _read_name(typed: str, about: About) -> str:
    name = " ".join(typed.split())
    with about("name"):
        if not any(letter.isprintable() and not letter.isspace() for letter in name):
            raise Refusal("Give the tournament a name.")
        if len(name) > LONGEST_NAME:
            raise Refusal(
                "That name has {length:,} characters, and the most is {most}.",
                length=len(name),
                most=LONGEST_NAME,
            )
    return name


def _check_teams(guild_id: int, teams: Sequence[Team]) -> None:
    role_ids = [team.role_id for team in teams]
    if guild_id in role_ids:
        raise Refusal("The everyone role can't be a team, because all members have it.")
    for team in teams:
        if role_ids.count(team.role_id) > 1:
            raise Refusal("{role} is there twice. Each team needs its own role.", role=team.name)


def _read_first(text: str, today: date) -> date:
    since = _read(text, today)
    if since < today:
        raise Refusal(
            "The first day, {first}, is in the past. The earliest is {earliest}.",
            first=since,
            earliest=today,
        )
    if (since - today).days > MOST_DAYS_AHEAD:
        raise Refusal(
            "{first} is too far off. A tournament can begin up to {most} days ahead.",
            first=since,
            most=MOST_DAYS_AHEAD,
        )
    return since


def _read_last(text: str, since: date, today: date) -> date:
    until = parse_date(text, max(since, today), "ahead") if is_weekday(text) else _read(text, today)
    if until < since:
        raise Refusal(
            "The last day, {last}, is before the first, {first}.", first=since, last=until
        )
    if until < today:
        raise Refusal("The last day, {last}, is in the past.", last=until)
    if (length := (until - since).days + 1) > MOST_DAYS:
        raise Refusal(
            "{first} to {last} is {length:,} days, and a tournament can last {most}.",
            first=since,
            last=until,
            length=length,
            most=MOST_DAYS,
        )
    return until


def _read(text: str, today: date) -> date:
    """With no year, a date that has lately passed is that one, not next year's."""
    coming = parse_date(text, today, "ahead")
    if (coming - today).days > MOST_DAYS_AHEAD + MOST_DAYS:
        return parse_date(text, today, "back")
    return coming


def _check_room(wanted: Tournament, planned: Sequence[Tournament], about: About) -> None:
    for other in planned:
        if other.first <= wanted.last and wanted.first <= other.last:
            with about("first" if other.first <= wanted.first else "last"):
                raise Refusal(
                    "That overlaps {name}, which runs from {first} to {last}. Choose other days.",
                    name=other.name,
                    first=long_date(other.first),
                    last=long_date(other.last),
                )
    if len(planned) >= MOST_PLANNED:
        raise Refusal(
            "{most} tournaments are planned already, which is the most.", most=MOST_PLANNED
        )
