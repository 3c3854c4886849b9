"""The share card: the story of a counted finish, kept in step with it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.cooldowns import SEARCHES
from bot.core.days import days, puzzles
from bot.core.days.puzzles import StoredPuzzle
from bot.core.outbox import deliveries
from bot.core.outbox.deliveries import Delivery
from bot.core.outbox.subjects import DAY, Subject
from bot.core.play.position import PlayContext, Position, load
from bot.core.results import boards, names, participants, results, streaks
from bot.core.results.boards import Board
from bot.core.results.names import PublicName
from bot.core.results.participants import Participant
from bot.core.results.results import Result
from bot.core.runtime import Runtime
from bot.core.servers import bans, members
from bot.core.servers.members import Member
from bot.core.servers.players import Player
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.puzzles.game import Step
from bot.puzzles.games import GAMES

Story = Sequence[Step | None]
"""What each word did, in the order played. None is a word that was dropped."""


@dataclass(frozen=True)
class PostCard(Subject, kind="share"):
    puzzle_id: int
    user_id: int

    urgent = True
    lifetime = DAY

    def shows(self, user_id: int) -> bool:
        return user_id == self.user_id


@dataclass(frozen=True)
class EditCard(Subject, kind="reshare"):
    puzzle_id: int
    user_id: int
    channel_id: int
    message_id: int

    is_edit = True

    def shows(self, user_id: int) -> bool:
        return user_id == self.user_id


@dataclass(frozen=True)
class ShareCard:
    name: PublicName
    puzzle: StoredPuzzle
    result: Result
    story: Story
    thread_id: int | None
    streak: int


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
    _finish_of(position)
    if position.card_is_posted:
        raise Refusal("You've already shared this one.")
    subject = PostCard(context.puzzle.id, context.player.user_id)
    waiting = deliveries.waiting(db, context.puzzle.series_id)
    if subject not in {each.subject for each in waiting}:
        deliveries.enqueue(db, context.puzzle.series_id, subject, context.now)
    return position


def _finish_of(position: Position) -> Result:
    if not position.result or position.result.moves is None:
        raise Refusal("Finish the puzzle first, and then you can share it.")
    return position.result


def follow(db: Connection, puzzle: StoredPuzzle, board: Board | Participant, now: float) -> None:
    """After a better finish."""
    if board.card_channel_id and board.card_message_id:
        card = (board.card_channel_id, board.card_message_id)
        deliveries.enqueue(
            db, puzzle.series_id, EditCard(board.puzzle_id, board.user_id, *card), now
        )


async def record_post(
    runtime: Runtime, delivery: Delivery, shown: Result, channel_id: int, message_id: int
) -> None:
    """The delivery ends in the same transaction, so that no retry follows an edit."""
    now, whose = runtime.now(), (shown.puzzle_id, shown.user_id)

    def record(db: Connection) -> None:
        puzzle = puzzles.find(db, shown.puzzle_id)
        note = participants.note_card if puzzle and puzzle.original_id else boards.note_card
        note(db, *whose, channel_id, message_id)
        deliveries.remove(db, delivery)
        # The finish may have been bettered on the way, or since an earlier attempt's message.
        if (result := results.get(db, *whose)) and (result != shown or delivery.attempted_at):
            subject = EditCard(*whose, channel_id, message_id)
            deliveries.enqueue(db, delivery.guild_id, subject, now)

    await runtime.db.write(record, only=shown.user_id)


async def card_of(runtime: Runtime, puzzle_id: int, user_id: int) -> ShareCard | None:
    """None if a void, a ban or a deletion has come since Share was pressed."""

    def gather(db: Connection) -> tuple[Member, StoredPuzzle, Result] | None:
        puzzle, result = puzzles.find(db, puzzle_id), results.get(db, puzzle_id, user_id)
        if not puzzle or not result or bans.is_banned(db, puzzle.series_id, user_id):
            return None
        member = members.find(db, puzzle.series_id, user_id)
        return (member, puzzle, result) if member else None

    found = await runtime.db.read(gather)
    return await _card(runtime, *found) if found else None


async def card_for(runtime: Runtime, context: PlayContext) -> ShareCard:
    """Outside servers. Nothing is noted, so it can be shared again, in any number of chats."""
    runtime.cooldowns.spend(SEARCHES, context.player.user_id)
    position = await runtime.db.read(lambda db: load(db, context))
    if not position.ranks:
        raise Refusal("Only a daily puzzle can be shared.")
    return await _card(runtime, context.player, context.puzzle, _finish_of(position))


async def _card(
    runtime: Runtime, player: Player, puzzle: StoredPuzzle, result: Result
) -> ShareCard:
    now = runtime.now()

    def gather(db: Connection) -> tuple[int | None, int]:
        day = days.find(db, puzzle.series_id, puzzle.number)
        streak = streaks.of(db, puzzle.series_id, player.user_id, now).current
        return day.thread_id if day else None, streak

    thread_id, streak = await runtime.db.read(gather)
    question = (puzzle.puzzle, await runtime.lexicons.lexicon_of(puzzle), result.route)
    steps = await runtime.workers.in_thread(player.queue_key, GAMES[puzzle.game].steps, *question)
    name = await names.of_player(runtime, player)
    return ShareCard(name, puzzle, result, _story(result, steps), thread_id, streak)


def _story(result: Result, steps: Sequence[Step]) -> Story:
    """The finish keeps its own order, even where it reuses the words of an earlier attempt."""
    dropped_before, dropped = {}, 0
    for word in result.played:
        dropped_before[word] = dropped
        dropped += word not in result.route
    # The last word ends the story, though an earlier finish may have played it too.
    dropped_before[result.route[-1]] = dropped
    story: list[Step | None] = []
    for word, step in zip(result.route[1:], steps, strict=True):
        story += [None] * (dropped_before.get(word, dropped) - story.count(None))
        story.append(step)
    return story
