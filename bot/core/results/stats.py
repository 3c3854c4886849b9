"""One player's record on the dailies."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core.cooldowns import LIGHT_COMMANDS
from bot.core.days import days
from bot.core.results import boards, names, standings, streaks
from bot.core.results.leaderboards import ranked
from bot.core.results.names import PublicName
from bot.core.runtime import Runtime
from bot.core.servers import bans, members
from bot.core.servers.members import Member
from bot.core.servers.players import Player
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.hooks import Hook
from bot.i18n import Text
from bot.puzzles.scoring import Streak

DAYS_CHARTED = 30
PLACED = ("month", "all")
extra_lines = Hook[[Connection, Player], Iterable[Text]]()
"""What ends a player's stats, in a server or on the shared daily."""


class Place(NamedTuple):
    rank: int
    out_of: int
    points: int
    tiebreak: int
    """Slips in a day's table, and aces in a longer one."""


@dataclass(frozen=True)
class Stats:
    name: PublicName
    hidden: bool
    """By choice, by a ban or outside servers. Only they may see it, so it bears their real name."""
    banned: bool
    seen_beforehand: int
    """Puzzles played whose answer they had seen, which count only for the streak."""
    played: int
    over_par: list[int]
    """One entry for each puzzle solved."""
    streak: Streak
    places: dict[str, Place]
    recent: list[tuple[int, dict[str, int]]]
    """Each recent day's number, with the points for each game played."""
    dates: dict[int, str]
    """Those days' dates, by number."""
    at_par: set[tuple[int, str]]
    """The days and games finished at par, with or without hints."""
    aces: set[tuple[int, str]]
    has_begun: bool
    extra_lines: list[Text]
    on_shared_daily: bool = False


async def of_member(runtime: Runtime, viewer: Member, subject: Member) -> Stats:
    runtime.cooldowns.spend(LIGHT_COMMANDS, viewer.user_id)
    now, whose = runtime.now(), (subject.guild_id, subject.user_id)

    def gather(db: Connection) -> Stats:
        hidden, banned = members.is_hidden(db, *whose), bans.is_banned(db, *whose)
        if hidden and viewer.user_id != subject.user_id:
            raise Refusal("That member keeps their results private.")
        if banned and viewer.user_id != subject.user_id:
            raise Refusal("That member's results aren't shown in this server.")
        return replace(
            _record(db, subject, now),
            hidden=hidden or banned,
            banned=banned,
            places=_places(db, subject),
        )

    await names.refresh(runtime, subject)
    found = await runtime.db.read(gather)
    return found if found.hidden else replace(found, name=await names.of_player(runtime, subject))


async def on_shared_daily(runtime: Runtime, viewer: Player, subject_id: int) -> Stats:
    """Outside servers, a record is for its owner's eyes only."""
    if subject_id != viewer.user_id:
        raise Refusal("Outside a server, /stats shows only your own. Try it with no member.")
    runtime.cooldowns.spend(LIGHT_COMMANDS, viewer.user_id)
    now = runtime.now()

    def gather(db: Connection) -> Stats:
        return replace(_record(db, viewer, now), hidden=True, on_shared_daily=True)

    return await runtime.db.read_long(gather)


def _record(db: Connection, player: Player, now: float) -> Stats:
    """What their own results tell."""
    whose = (player.series_id, player.user_id)
    every = standings.played_by(db, *whose)
    played = [each for each in every if not each.seen_answer]
    day = days.latest_posted(db, player.series_id)
    latest = day.number if day else 0
    first = max(1, latest - DAYS_CHARTED + 1)
    recent: dict[int, dict[str, int]] = {number: {} for number in range(first, latest + 1)}
    for each in played:
        recent.get(each.number, {})[each.game] = each.points
    return Stats(
        player.name,
        hidden=False,
        banned=False,
        seen_beforehand=len(every) - len(played),
        played=len(played),
        over_par=[each.moves - each.par for each in played if each.moves],
        streak=streaks.of(db, *whose, now),
        places={},
        recent=list(recent.items()),
        dates=days.dates_since(db, player.series_id, first),
        at_par={(each.number, each.game) for each in played if each.moves == each.par},
        aces={(each.number, each.game) for each in played if each.ace},
        has_begun=not every and boards.has_begun(db, *whose),
        extra_lines=[line for lines in extra_lines(db, player) for line in lines],
    )


def _places(db: Connection, member: Member) -> dict[str, Place]:
    day, places = days.latest_posted(db, member.guild_id), {}
    for period in PLACED:
        ranking = ranked(db, member, day, None, period)
        if ranking.own:
            rank, score = ranking.own
            places[period] = Place(rank, ranking.size, score.points, score.tiebreak)
    return places
