"""Unranked puzzles for one player: fresh ones, and copies of closed dailies."""

from dataclasses import replace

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
from bot.puzzles.game import Difficulty
from bot.puzzles.games import GAMES
from bot.puzzles.modes import ARCHIVE, PRACTICE

KEPT_PER_PLAYER = 1000


def _hand_out(db: Connection, player: Player, puzzle: StoredPuzzle, now: float) -> StoredPuzzle:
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
    return await runtime.db.write(lambda db: _hand_out(db, player, made, now), only=player.user_id)


def _open_copy(
    db: Connection, daily: StoredPuzzle, user_id: int, now: float
) -> StoredPuzzle | None:
    query = """SELECT id FROM puzzles WHERE series_id = ? AND mode = 'archive' AND number = ?
        AND game = ? AND owner_id = ? AND closes_at > ? ORDER BY id DESC LIMIT 1"""
    found = column(db, query, daily.series_id, daily.number, daily.game, user_id, now)
    return puzzles.find(db, found[0]) if found else None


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
        if daily.ends & revisions.blocked_now(db, daily.series_id, daily.list_id):
            raise Refusal("That puzzle has a word that the moderators have since blocked.")
        # A small dictionary's puzzles come round again.
        running = puzzles.open_to_all(db, player.guild_id, now)
        if any(each.mode.scheduled and each.ends == daily.ends for each in running):
            raise Refusal("That's today's puzzle. Play it with /{command}.", command=game)
        if any(each.ends == daily.ends for each in secrets.open_shared(db, now)):
            raise Refusal("That's today's shared puzzle. You can play it in a DM with me.")
        begun = _open_copy(db, daily, player.user_id, now)
        if begun and not boards.get(db, begun, player.user_id).final:
            return begun
        return _hand_out(db, player, replace(daily, mode=ARCHIVE, original_id=None), now)

    return await runtime.db.write(copy, only=player.user_id)
