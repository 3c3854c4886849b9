"""Moderators putting a day right."""

from dataclasses import dataclass, replace
from datetime import date

from bot.core.cooldowns import PUZZLE_CHANGES
from bot.core.days import days, puzzles
from bot.core.days.puzzles import StoredPuzzle
from bot.core.days.schedule import week_of
from bot.core.days.subjects import EditDaily
from bot.core.generation import make_puzzle
from bot.core.lists import word_lists
from bot.core.outbox import deliveries
from bot.core.outbox.subjects import Subject
from bot.core.play import cards, copies
from bot.core.play.access import daily_context
from bot.core.posting.opening import FAIR_CHANCE
from bot.core.results import boards, results, standings
from bot.core.results.boards import Board
from bot.core.results.results import Result
from bot.core.runtime import Runtime
from bot.core.servers import bans, guilds
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.db.table import column
from bot.errors import Refusal
from bot.features.corrections import voids
from bot.i18n import Message
from bot.puzzles.games import GAMES
from bot.puzzles.modes import DAILY
from bot.words.spelling import Spelling

_TOO_LATE = Message("That puzzle has just closed or been replaced.")


@dataclass(frozen=True)
class AnnounceReplacement(Subject, kind="replaced"):
    puzzle_id: int

    urgent = posted_once = unique_buttons = True

    def expires_at(self, db: Connection, guild_id: int, first_due_at: float) -> float:
        puzzle = puzzles.find(db, self.puzzle_id)
        return puzzle.closes_at or 0 if puzzle else 0


async def todays(runtime: Runtime, moderator: Member, game: str) -> StoredPuzzle:
    return (await daily_context(runtime, moderator, game)).puzzle


async def open_dailies(runtime: Runtime, guild_id: int) -> list[StoredPuzzle]:
    found = await runtime.db.read(
        lambda db: [puzzles.latest_posted_daily(db, guild_id, game) for game in GAMES]
    )
    return [each for each in found if each and each.is_open(runtime.now())]


async def still_open(runtime: Runtime, guild_id: int, puzzle_id: int) -> StoredPuzzle:
    for puzzle in await open_dailies(runtime, guild_id):
        if puzzle.id == puzzle_id:
            return puzzle
    raise Refusal(_TOO_LATE)


async def solvers(runtime: Runtime, puzzle: StoredPuzzle) -> int:
    query = "SELECT count(moves) FROM results WHERE puzzle_id = ?"
    [count] = await runtime.db.read(lambda db: column(db, query, puzzle.id))
    return int(count)


async def replace_daily(runtime: Runtime, moderator: Member, old: StoredPuzzle) -> None:
    """The old puzzle's points are dropped. Streak credit stays, and so does a void."""
    runtime.cooldowns.spend(PUZZLE_CHANGES, moderator.user_id)
    game, now = old.game, runtime.now()
    guild = await runtime.db.read(lambda db: guilds.get(db, old.series_id))
    difficulty = week_of(guild)[date.fromisoformat(old.date or "").weekday()]
    made = await make_puzzle(
        runtime, guild.style, DAILY, game, difficulty, number=old.number or 1, date=old.date
    )
    if not made:
        raise Refusal(
            "The dictionary in use has no fair {game} puzzle to put in its place.",
            game=GAMES[game].noun,
        )

    def swap(db: Connection) -> None:
        current, day = puzzles.find(db, old.id), days.find(db, guild.id, old.number)
        if not current or not day or day.wrapped_up or not current.is_open(now):
            raise Refusal(_TOO_LATE)
        voided = boards.voided_players(db, old.id)
        cards.follow_everyone(db, current, now)
        for result in results.of_puzzle(db, old.id):
            if result.moves:
                standings.credit(db, current, result.user_id)
            results.remove(db, current, result)
        for result in voids.take_results(db, old.id):
            if result.moves:
                voids.keep_credit(db, current, result.user_id)
        puzzles.replaced(db, current)
        puzzles.mark_replaced(db, current)
        boards.clear(db, old.id, keep_cards=True)
        if day.closes_at - now < FAIR_CHANCE:
            days.excuse(db, day)
        deliveries.enqueue(db, guild.id, EditDaily(day.number), now)
        new = replace(made, number=day.number, date=day.date, closes_at=day.closes_at)
        new = puzzles.add(db, new)
        for user_id in voided:
            boards.void(db, new, user_id)
        deliveries.enqueue(db, guild.id, AnnounceReplacement(new.id), now)

    await runtime.db.write(swap)


def _daily(db: Connection, guild_id: int, game: str, number: int | None) -> StoredPuzzle:
    """The latest, or a numbered one."""
    noun = GAMES[game].noun
    if not number:
        if puzzle := puzzles.latest_posted_daily(db, guild_id, game):
            return puzzle
        raise Refusal("There is no {game} puzzle today.", game=noun)
    if puzzle := puzzles.daily(db, guild_id, game, number):
        return puzzle
    raise Refusal("There is no {game} puzzle #{number}.", game=noun, number=number)


async def void(
    runtime: Runtime, guild_id: int, user_id: int, game: str, number: int | None
) -> StoredPuzzle:
    """Strike a result. It can't be played again to count in this server."""
    now, title = runtime.now(), GAMES[game].title

    def strike(db: Connection) -> StoredPuzzle:
        puzzle = _daily(db, guild_id, game, number)
        result = results.get(db, puzzle.id, user_id)
        if standings.withdraw_credit(db, puzzle, user_id):
            voids.keep_credit(db, puzzle, user_id)
        elif not result and _is_voided(db, puzzle, user_id):
            raise Refusal(
                "That member's result on {game} #{number} is already voided.",
                game=title,
                number=puzzle.number,
            )
        elif not result:
            raise Refusal(
                "That member has no result on {game} #{number}.", game=title, number=puzzle.number
            )
        if result:
            results.remove(db, puzzle, result)
            voids.keep_result(db, result)
        if puzzle.is_open(now):
            boards.void(db, puzzle, user_id)
        results.voided(db, puzzle, user_id, True, now)
        return puzzle

    return await runtime.db.write(strike)


def _is_voided(db: Connection, puzzle: StoredPuzzle, user_id: int) -> bool:
    """Only the board remembers a void of giving up, once the puzzle has been replaced."""
    board = boards.find_local(db, puzzle, user_id)
    return bool(
        voids.result(db, puzzle.id, user_id)
        or voids.has_credit(db, puzzle, user_id)
        or (board and board.voided and not board.erased)
    )


@dataclass(frozen=True)
class Restored:
    puzzle: StoredPuzzle
    result: Result | None
    """None if its puzzle was replaced."""
    credited: bool
    """They had finished that puzzle, so it counts for their streak."""
    banned: bool
    can_play: bool
    stays_final: bool
    """They had given up or opened the review."""


async def unvoid(
    runtime: Runtime, guild_id: int, user_id: int, game: str, number: int | None
) -> Restored:
    now, title = runtime.now(), GAMES[game].title

    def restore(db: Connection) -> Restored:
        puzzle = _daily(db, guild_id, game, number)
        standing, is_voided = results.get(db, puzzle.id, user_id), _is_voided(db, puzzle, user_id)
        if not is_voided and (standing or standings.has_credit(db, puzzle, user_id)):
            raise Refusal(
                "That member's result on {game} #{number} isn't voided.",
                game=title,
                number=puzzle.number,
            )
        if not is_voided:
            raise Refusal(
                "There is nothing to restore for that member on {game} #{number}. "
                "For another day, give its number. A result is gone for good "
                "if its player deleted their data.",
                game=title,
                number=puzzle.number,
            )
        if credited := voids.take_credit(db, puzzle, user_id):
            standings.credit(db, puzzle, user_id)
        board = boards.find_local(db, puzzle, user_id)
        reopened = bool(board and boards.unvoid(db, board))
        result = voids.take_result(db, puzzle.id, user_id)
        if result and puzzle.original_id:
            result = copies.restore(db, puzzle, result, now)
        elif result:
            results.save(db, puzzle, result, standing)
        results.voided(db, puzzle, user_id, False, now)
        banned, is_open = bans.is_banned(db, guild_id, user_id), puzzle.is_open(now)
        revealed = is_open and isinstance(board, Board) and bool(board.revealed)
        return Restored(puzzle, result, credited, banned, is_open and reopened, revealed)

    return await runtime.db.write(restore)


async def replacement(runtime: Runtime, puzzle_id: int) -> tuple[StoredPuzzle, Spelling] | None:
    """None if it has been replaced too."""

    def find(db: Connection) -> tuple[StoredPuzzle, Spelling] | None:
        puzzle = puzzles.find(db, puzzle_id)
        if not puzzle or puzzle.replaced:
            return None
        return puzzle, word_lists.spelling(db, puzzle.list_id)

    return await runtime.db.read(find)
