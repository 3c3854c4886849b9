"""The share card: one for each player's day, kept in step with their counted finishes.

Where it was posted is noted on the board of each game that it shows.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core.cooldowns import SEARCHES
from bot.core.days import days, puzzles
from bot.core.days.puzzles import StoredPuzzle
from bot.core.outbox import deliveries
from bot.core.outbox.deliveries import Delivery
from bot.core.outbox.subjects import DAY, Subject
from bot.core.play.position import PlayContext, Position, load
from bot.core.play.stories import Story, story_of
from bot.core.results import boards, names, participants, results, streaks
from bot.core.results.boards import Board
from bot.core.results.names import PublicName, Unnamed
from bot.core.results.results import Result
from bot.core.runtime import Runtime
from bot.core.servers import bans, members
from bot.core.servers.players import Player
from bot.db.connection import Connection
from bot.db.table import column
from bot.errors import Refusal

# Replaced puzzles are included, as a card outlasts the puzzle that it was posted for.
_SAME_DAY = "series_id = ?1 AND mode = 'daily' AND number = ?2"
_POSTED = boards.with_participants(f"""SELECT card_channel_id, card_message_id
    FROM puzzles CROSS JOIN {{table}}
    WHERE {_SAME_DAY} AND puzzle_id = id AND user_id = ?3 AND card_message_id IS NOT NULL""")


@dataclass(frozen=True)
class PostCard(Subject, kind="share"):
    puzzle_id: int
    """Any of the day's."""
    user_id: int

    urgent = True
    lifetime = DAY

    @property
    def topic(self) -> object:
        return "card", self.user_id

    def shows(self, user_id: int) -> bool:
        return user_id == self.user_id


@dataclass(frozen=True)
class EditCard(Subject, kind="reshare"):
    puzzle_id: int
    """Any of the day's."""
    user_id: int
    channel_id: int
    message_id: int

    is_edit = True

    @property
    def topic(self) -> object:
        return "card", self.user_id

    def shows(self, user_id: int) -> bool:
        return user_id == self.user_id


class Posted(NamedTuple):
    channel_id: int
    message_id: int


class Finish(NamedTuple):
    puzzle: StoredPuzzle
    result: Result


@dataclass(frozen=True)
class ShareCard:
    name: PublicName
    finishes: list[Finish]
    stories: list[Story]
    """One for each finish."""
    dailies: list[StoredPuzzle]
    """All of the day's, finished or not."""
    streak: int
    thread_id: int | None
    posted: Posted | None


def request(db: Connection, position: Position) -> Position:
    context = position.context
    if not position.sharing:
        raise Refusal("Sharing is turned off in this server.")
    if position.banned:
        raise Refusal("You're banned from the rankings here, so you can't share a result.")
    if position.set_it:
        raise Refusal("You were shown this answer, so there is no ranked result to share.")
    if position.removed_here:
        raise Refusal("Your result was removed in this server, so you can't share it here.")
    _check_finished(position)
    if position.card_is_posted:
        raise Refusal("You've already shared this one.")
    puzzle = context.puzzle
    waiting = {each.subject for each in deliveries.waiting(db, puzzle.series_id)}
    if waiting.isdisjoint(requests_for(db, context)):
        subject = PostCard(puzzle.id, context.player.user_id)
        deliveries.enqueue(db, puzzle.series_id, subject, context.now)
    return position


def requests_for(db: Connection, context: PlayContext) -> set[PostCard]:
    """Each of these would post the player's card for this day."""
    day = (context.puzzle.series_id, context.puzzle.number)
    ids = column(db, f"SELECT id FROM puzzles WHERE {_SAME_DAY}", *day)
    return {PostCard(each, context.player.user_id) for each in ids}


def _check_finished(position: Position) -> None:
    if not position.ranks:
        raise Refusal("Only a daily puzzle can be shared.")
    if not position.result or position.result.moves is None:
        raise Refusal("Finish the puzzle first, and then you can share it.")


def _posted(db: Connection, puzzle: StoredPuzzle, user_id: int) -> list[Posted]:
    rows = db.execute(_POSTED, (puzzle.series_id, puzzle.number, user_id)).fetchall()
    return sorted(set(map(Posted._make, rows)))


def _note(db: Connection, puzzle: StoredPuzzle, user_id: int, where: Posted) -> None:
    note = participants.note_card if puzzle.original_id else boards.note_card
    note(db, puzzle.id, user_id, *where)


def follow(db: Connection, puzzle: StoredPuzzle, user_id: int, now: float) -> list[Posted]:
    """Have the player's card for this daily's day redrawn, if they have posted one."""
    posted = _posted(db, puzzle, user_id)
    for where in posted:
        deliveries.enqueue(db, puzzle.series_id, EditCard(puzzle.id, user_id, *where), now)
    return posted


def add(db: Connection, puzzle: StoredPuzzle, user_id: int, now: float) -> bool:
    """Put a new finish on the day's card. False if there is no card."""
    if not (posted := follow(db, puzzle, user_id, now)):
        return False
    local = boards.find_local(db, puzzle, user_id)
    if not local or not local.card_message_id:
        _note(db, puzzle, user_id, posted[0])
    return True


def join(db: Connection, position: Position) -> Position:
    """After a new result in a server. The board then knows if it is on a card."""
    puzzle, user_id = position.context.puzzle, position.context.player.user_id
    if not position.ranks or not position.result or not position.result.moves:
        return position
    if not add(db, puzzle, user_id, position.context.now):
        return position
    if isinstance(local := boards.find_local(db, puzzle, user_id), Board):
        return replace(position, board=local)
    return replace(position, participant=local)


def follow_player(db: Connection, guild_id: int, user_id: int, now: float) -> None:
    """After a change to how they may be shown."""
    today = [each for each in puzzles.open_to_all(db, guild_id, now) if each.mode.ranked]
    if today:
        follow(db, today[0], user_id, now)


def follow_ban(db: Connection, guild_id: int, user_id: int, banned: bool, now: float) -> None:
    follow_player(db, guild_id, user_id, now)


def follow_void(
    db: Connection, puzzle: StoredPuzzle, user_id: int, voided: bool, now: float
) -> None:
    follow(db, puzzle, user_id, now)


def follow_everyone(db: Connection, puzzle: StoredPuzzle, now: float) -> None:
    """Before its results are dropped."""
    for result in results.of_puzzle(db, puzzle.id):
        follow(db, puzzle, result.user_id, now)


async def record_post(
    runtime: Runtime, delivery: Delivery, card: ShareCard, user_id: int, where: Posted
) -> None:
    """The delivery ends in the same transaction, so that no retry follows an edit."""
    now, puzzle = runtime.now(), card.dailies[0]

    def record(db: Connection) -> None:
        deliveries.remove(db, delivery)
        if not (member := members.find(db, puzzle.series_id, user_id)):
            return  # They deleted their data on the way.
        finishes = _finishes(db, puzzle, user_id)
        for shown in {each.puzzle.id: each.puzzle for each in card.finishes + finishes}.values():
            _note(db, shown, user_id, where)
        # They may have played on or hidden on the way, or the message may be an earlier one.
        changed = finishes != card.finishes or member.hidden != (card.name is Unnamed.HIDDEN)
        if changed or card.posted or delivery.attempted_at:
            deliveries.enqueue(db, delivery.guild_id, EditCard(puzzle.id, user_id, *where), now)

    await runtime.db.write(record, only=user_id)


def _finishes(db: Connection, puzzle: StoredPuzzle, user_id: int) -> list[Finish]:
    """Those that rank, of this daily's day."""
    if not puzzle.number or bans.is_banned(db, puzzle.series_id, user_id):
        return []
    return [
        Finish(each, result)
        for each in puzzles.dailies(db, puzzle.series_id, puzzle.number)
        if (result := results.get(db, each.id, user_id)) and result.moves and not result.seen_answer
    ]


async def card_of(runtime: Runtime, puzzle_id: int, user_id: int) -> ShareCard | None:
    """None if a void, a ban, a deletion or a replacement has left nothing to show."""

    def gather(db: Connection) -> tuple[Player, list[Finish]] | None:
        puzzle = puzzles.find(db, puzzle_id)
        if not puzzle or not (finishes := _finishes(db, puzzle, user_id)):
            return None
        member = members.find(db, puzzle.series_id, user_id)
        return (member, finishes) if member else None

    found = await runtime.db.read(gather)
    return await _card(runtime, *found) if found else None


async def card_for(runtime: Runtime, context: PlayContext) -> ShareCard:
    """Outside servers. Nothing is noted, so it can be shared again, in any number of chats."""
    runtime.cooldowns.spend(SEARCHES, context.player.user_id)

    def gather(db: Connection) -> list[Finish]:
        _check_finished(load(db, context))
        return _finishes(db, context.home, context.player.user_id)

    if not (finishes := await runtime.db.read(gather)):
        raise Refusal("That result is no longer on record.")
    return await _card(runtime, context.player, finishes)


async def _card(runtime: Runtime, player: Player, finishes: Sequence[Finish]) -> ShareCard:
    now, first, stories = runtime.now(), finishes[0].puzzle, []
    for puzzle, result in finishes:
        question = (puzzle.puzzle, await runtime.lexicons.lexicon_of(puzzle), result)
        stories.append(await runtime.workers.in_thread(player.queue_key, story_of, *question))
    name = await names.of_player(runtime, player)

    def gather(db: Connection) -> ShareCard:
        day = days.find(db, first.series_id, first.number)
        return ShareCard(
            name,
            list(finishes),
            stories,
            puzzles.dailies(db, first.series_id, first.number or 0),
            streaks.of(db, first.series_id, player.user_id, now).current,
            day.thread_id if day else None,
            next(iter(_posted(db, first, player.user_id)), None),
        )

    return await runtime.db.read(gather)
