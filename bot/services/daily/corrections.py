"""Moderators putting a day right."""

from dataclasses import replace
from datetime import date

from bot.errors import Refusal
from bot.puzzles.games import GAMES
from bot.puzzles.modes import DAILY
from bot.runtime.cooldowns import PUZZLE_CHANGES
from bot.runtime.runtime import Runtime
from bot.services.daily.days import FAIR_CHANCE
from bot.services.daily.schedule import week_of
from bot.services.play.access import daily_context
from bot.services.play.generation import make_puzzle
from bot.services.rankings import seasons
from bot.storage.connection import Connection
from bot.storage.subjects import AnnounceNewTitle, AnnounceReplacement, AnnounceSeason, EditDaily
from bot.storage.tables import (
    boards,
    champions,
    days,
    deliveries,
    guilds,
    puzzles,
    results,
    standings,
    word_lists,
)
from bot.storage.tables.members import Member
from bot.storage.tables.puzzles import StoredPuzzle
from bot.words.spelling import Spelling


async def replace_daily(runtime: Runtime, moderator: Member, game: str) -> StoredPuzzle:
    """Points on the old puzzle are dropped, streak credit stays, and so does a void."""
    runtime.cooldowns.spend(PUZZLE_CHANGES, moderator.user_id)
    context = await daily_context(runtime, moderator, game)
    old = context.puzzle
    guild = await runtime.db.read(lambda db: guilds.get(db, old.guild_id))
    difficulty = week_of(guild)[date.fromisoformat(old.date or "").weekday()]
    made = await make_puzzle(runtime, guild, DAILY, game, difficulty, number=old.number or 1)
    if not made:
        raise Refusal(
            "The dictionary in use has no fair {game} puzzle to put in its place.",
            game=GAMES[game].noun,
        )

    def swap(db: Connection) -> StoredPuzzle:
        current, day = puzzles.find(db, old.id), days.find(db, guild.id, old.number)
        if not current or not day or day.wrapped_up or not current.is_open(context.now):
            raise Refusal("That puzzle has just closed or been replaced.")
        # Giving up also makes a board final, but leaves a result.
        voided = [
            board.user_id
            for board in boards.of_puzzle(db, old.id)
            if board.final and not results.get(db, old.id, board.user_id)
        ]
        for result in results.of_puzzle(db, old.id):
            if result.moves:
                standings.credit(db, current, result.user_id)
            results.remove(db, current, result)
        puzzles.mark_replaced(db, current)
        boards.clear(db, old.id)
        if day.closes_at - context.now < FAIR_CHANCE:
            days.excuse(db, day)
        deliveries.enqueue(db, guild.id, EditDaily(day.number), context.now)
        new = replace(made, number=day.number, date=day.date, closes_at=day.closes_at)
        new = puzzles.add(db, new)
        for user_id in voided:
            boards.lock_out(db, new, user_id)
        deliveries.enqueue(db, guild.id, AnnounceReplacement(new.id), context.now)
        return new

    return await runtime.db.write(swap)


async def void(
    runtime: Runtime, guild_id: int, user_id: int, game: str, number: int | None
) -> StoredPuzzle:
    """Strike a result from the latest day, or from a numbered one. It can't be played again."""
    now, noun, title = runtime.now(), GAMES[game].noun, GAMES[game].title

    def strike(db: Connection) -> StoredPuzzle:
        if number:
            puzzle = puzzles.daily(db, guild_id, game, number)
        else:
            puzzle = puzzles.latest_posted_daily(db, guild_id, game)
        if not puzzle and number:
            raise Refusal("There is no {game} puzzle #{number}.", game=noun, number=number)
        if not puzzle:
            raise Refusal("There is no {game} puzzle today.", game=noun)
        result = results.get(db, puzzle.id, user_id)
        if not standings.withdraw_credit(db, puzzle, user_id) and not result:
            raise Refusal(
                "That member has no result on {game} #{number}.", game=title, number=puzzle.number
            )
        if result:
            results.remove(db, puzzle, result)
        if puzzle.is_open(now):
            boards.lock_out(db, puzzle, user_id)
        _recount(db, guild_id, (puzzle.date or "")[:7], now)
        return puzzle

    return await runtime.db.write(strike)


def _recount(db: Connection, guild_id: int, month: str, now: float) -> None:
    """Tell the channel if a title that it has heard of changes hands."""

    def holders() -> set[int]:
        return {each.user_id for each in champions.of_guild(db, guild_id) if each.month == month}

    before = holders()
    seasons.recount(db, guild_id, month, now)
    unannounced = any(
        each.subject == AnnounceSeason(month) and not each.attempted_at
        for each in deliveries.waiting(db, guild_id)
    )
    if holders() != before and not unannounced:
        deliveries.enqueue(db, guild_id, AnnounceNewTitle(month), now)


async def replacement(runtime: Runtime, puzzle_id: int) -> tuple[StoredPuzzle, Spelling] | None:
    """None if it has been replaced in its turn."""

    def find(db: Connection) -> tuple[StoredPuzzle, Spelling] | None:
        puzzle = puzzles.find(db, puzzle_id)
        if not puzzle or puzzle.replaced:
            return None
        return puzzle, word_lists.spelling(db, puzzle.list_id)

    return await runtime.db.read(find)
