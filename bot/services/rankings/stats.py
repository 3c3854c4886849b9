"""One member's record on the dailies."""

from dataclasses import dataclass, replace

from bot.errors import Refusal
from bot.puzzles.scoring import Streak
from bot.runtime.cooldowns import STATS_AND_REMINDERS
from bot.runtime.runtime import Runtime
from bot.services.rankings import names
from bot.services.rankings.names import PublicName
from bot.services.rankings.standings import ranked, streak_of
from bot.storage.connection import Connection
from bot.storage.tables import bans, champions, days, members, standings
from bot.storage.tables.members import Member

DAYS_CHARTED = 30


@dataclass(frozen=True)
class Place:
    rank: int
    out_of: int
    points: int
    aces: int


@dataclass(frozen=True)
class Stats:
    name: PublicName
    hidden: bool
    """By choice or by a ban. Then only they may see it, so it bears their real name."""
    banned: bool
    queued: int
    """Puzzles played that they had queued, which count only for the streak."""
    played: int
    over_par: list[int]
    """One entry for each puzzle solved."""
    streak: Streak
    places: dict[str, Place]
    seasons_won: int
    recent: list[tuple[int, dict[str, int]]]
    """Each recent day's number, with the points for each game played."""
    at_par: set[tuple[int, str]]
    """The days and games finished at par, with or without hints."""
    aces: set[tuple[int, str]]
    has_begun: bool


async def of_member(runtime: Runtime, viewer: Member, subject: Member) -> Stats:
    runtime.cooldowns.spend(STATS_AND_REMINDERS, viewer.user_id)
    now, whose = runtime.now(), (subject.guild_id, subject.user_id)

    def gather(db: Connection) -> Stats:
        hidden = members.is_hidden(db, *whose)
        banned, every = bans.is_banned(db, *whose), standings.played_by(db, *whose)
        played = [each for each in every if not each.set_it]
        if hidden and viewer.user_id != subject.user_id:
            raise Refusal("That member keeps their results private.")
        if banned and viewer.user_id != subject.user_id:
            raise Refusal("That member's results aren't shown in this server.")
        day = days.latest_posted(db, subject.guild_id)
        latest = day.number if day else 0
        recent: dict[int, dict[str, int]] = {
            number: {} for number in range(max(1, latest - DAYS_CHARTED + 1), latest + 1)
        }
        for each in played:
            recent.get(each.number, {})[each.game] = each.points
        won = champions.of_guild(db, subject.guild_id)
        return Stats(
            subject.name,
            hidden or banned,
            banned,
            len(every) - len(played),
            len(played),
            [each.moves - each.par for each in played if each.moves],
            streak_of(db, subject.guild_id, standings.finished_numbers(db, *whose), now),
            {period: at for period in ("month", "all") if (at := _place(db, subject, period))},
            sum(champion.user_id == subject.user_id for champion in won),
            list(recent.items()),
            {(each.number, each.game) for each in played if each.moves == each.par},
            {(each.number, each.game) for each in played if each.ace},
            not every and standings.has_begun(db, *whose),
        )

    await names.refresh(runtime, subject)
    found = await runtime.db.read(gather)
    return found if found.hidden else replace(found, name=await names.of_player(runtime, subject))


def _place(db: Connection, member: Member, period: str) -> Place | None:
    ranking = ranked(db, member, None, period)
    if not ranking.own:
        return None
    rank, score = ranking.own
    return Place(rank, ranking.size, score.points, score.tiebreak)
