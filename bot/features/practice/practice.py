"""Unranked puzzles for one player: fresh ones, and copies of closed dailies."""

from dataclasses import replace
from itertools import islice

from bot.core.cooldowns import SEARCHES
from bot.core.days import days, puzzles, revisions, secrets
from bot.core.days.puzzles import StoredPuzzle
from bot.core.generation import make_on_request
from bot.core.play import places
from bot.core.results import boards
from bot.core.runtime import Runtime
from bot.core.servers import guilds
from bot.core.servers.members import Member
from bot.core.servers.players import Player
from bot.db.connection import Connection
from bot.db.table import column
from bot.errors import Refusal
from bot.i18n import Message
from bot.puzzles.game import Difficulty
from bot.puzzles.games import GAMES
from bot.puzzles.modes import ARCHIVE, PRACTICE

KEPT_PER_PLAYER = 1000
_MISSED_OFFERED = 8


def hand_out(db: Connection, player: Player, puzzle: StoredPuzzle, now: float) -> StoredPuzzle:
    if isinstance(player, Member):
        guilds.ensure(db, player.guild_id)
        places.take_part(db, player, now)
    db.execute(
        f"""DELETE FROM puzzles WHERE id IN (SELECT id FROM puzzles
        WHERE series_id = ? AND owner_id = ? AND {puzzles.SOLO}
        ORDER BY id DESC LIMIT {2**31} OFFSET ?)""",
        (player.series_id, player.user_id, KEPT_PER_PLAYER - 1),
    )
    return puzzles.add(
        db, replace(puzzle, owner_id=player.user_id, closes_at=now + puzzle.mode.lasts)
    )


async def fresh(
    runtime: Runtime, player: Player, game: str, difficulty: Difficulty, length: int | None
) -> StoredPuzzle:
    runtime.cooldowns.spend(SEARCHES, player.user_id)
    style = await runtime.db.read(lambda db: guilds.style_of(db, player.series_id))
    now = runtime.now()
    made = await make_on_request(runtime, style, PRACTICE, game, difficulty, player.user_id, length)
    return await runtime.db.write(lambda db: hand_out(db, player, made, now), only=player.user_id)


def _open_copy(
    db: Connection, daily: StoredPuzzle, user_id: int, now: float
) -> StoredPuzzle | None:
    query = """SELECT id FROM puzzles WHERE series_id = ? AND mode = 'archive' AND number = ?
        AND game = ? AND owner_id = ? AND closes_at > ? ORDER BY id DESC LIMIT 1"""
    found = column(db, query, daily.series_id, daily.number, daily.game, user_id, now)
    return puzzles.find(db, found[0]) if found else None


def _why_withheld(db: Connection, daily: StoredPuzzle, now: float) -> Message | None:
    if daily.ends & revisions.blocked_now(db, daily.series_id, daily.list_id):
        return Message("That puzzle has a word that the moderators have since blocked.")
    # A small dictionary's puzzles come round again.
    running = puzzles.open_to_all(db, daily.series_id, now)
    if any(each.mode.scheduled and each.ends == daily.ends for each in running):
        return Message("That's today's puzzle. Play it with /{command}.", command=daily.game)
    if any(each.ends == daily.ends for each in secrets.open_shared(db, now)):
        return Message("That's today's shared puzzle. You can play it in a DM with me.")
    return None


async def missed(runtime: Runtime, player: Member, game: str | None) -> list[StoredPuzzle]:
    """The latest closed dailies on which they have no result, on the day or from the archive."""
    runtime.cooldowns.spend(SEARCHES, player.user_id)
    now = runtime.now()
    query = """SELECT id FROM puzzles JOIN days USING (series_id, number)
        WHERE series_id = ?1 AND mode = 'daily' AND replaced = 0 AND posted = 1
            AND puzzles.closes_at <= ?3 AND game = coalesce(?4, game)
            AND NOT EXISTS (SELECT 1 FROM results
                WHERE puzzle_id IN (id, original_id) AND user_id = ?2)
            AND NOT EXISTS (SELECT 1 FROM voided_results WHERE puzzle_id = id AND user_id = ?2)
            AND (number, game) NOT IN (SELECT number, game FROM puzzles CROSS JOIN results
                WHERE puzzles.series_id = ?1 AND owner_id = ?2 AND mode = 'archive'
                    AND puzzle_id = id AND user_id = ?2)
        ORDER BY number DESC, game"""

    def find(db: Connection) -> list[StoredPuzzle]:
        ids = column(db, query, player.guild_id, player.user_id, now, game)
        dailies = filter(None, (puzzles.find(db, each) for each in ids))
        playable = (each for each in dailies if not _why_withheld(db, each, now))
        return list(islice(playable, _MISSED_OFFERED))

    return await runtime.db.read_long(find)


async def from_archive(runtime: Runtime, player: Member, game: str, number: int) -> StoredPuzzle:
    runtime.cooldowns.spend(SEARCHES, player.user_id)
    now = runtime.now()

    def copy(db: Connection) -> StoredPuzzle:
        latest = days.latest_posted(db, player.guild_id)
        if not latest:
            raise Refusal("The archive is empty: no puzzle has been posted here yet.")
        daily = puzzles.daily(db, player.guild_id, game, number)
        if not daily or number > latest.number:
            raise Refusal(
                "There is no {game} #{number}. The latest day is #{latest}.",
                game=GAMES[game].noun,
                number=number,
                latest=latest.number,
            )
        if why := _why_withheld(db, daily, now):
            raise Refusal(why)
        begun = _open_copy(db, daily, player.user_id, now)
        if begun and not boards.get(db, begun, player.user_id).final:
            return begun
        return hand_out(db, player, replace(daily, mode=ARCHIVE, original_id=None), now)

    return await runtime.db.write(copy, only=player.user_id)
