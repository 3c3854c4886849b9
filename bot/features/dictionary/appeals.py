"""Players ask for a refused word, and moderators decide."""

from dataclasses import dataclass

from bot.core.days import revisions
from bot.core.days.dictionaries import ListState, describe
from bot.core.play.position import PlayContext
from bot.core.runtime import Runtime
from bot.core.servers import members, used_limits
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.features.dictionary import appeals_sql, editing
from bot.i18n import Message, Plural

APPEALS_A_DAY = 5
NO_APPEALS = Message("This puzzle's dictionary is the same for everyone, so words can't be added.")
_DAY = 24 * 3600


@dataclass(frozen=True)
class Queue:
    dictionary: ListState
    words: list[tuple[str, int]]


def can_appeal(context: PlayContext, word: str) -> bool:
    if not has_moderators(context):
        return False
    return editing.is_playable_word(word) and not context.lexicon.is_banned(word)


def has_moderators(context: PlayContext) -> bool:
    """Whether a server's dictionary applies to the puzzle."""
    return isinstance(context.player, Member) and not context.puzzle.is_shared_daily


async def appeal(runtime: Runtime, context: PlayContext, word: str) -> None:
    if not has_moderators(context):
        raise Refusal(NO_APPEALS)
    member = context.member
    guild_id, user_id = member.guild_id, member.user_id
    verdict = await editing.check(runtime, guild_id, word)

    def add(db: Connection) -> None:
        name = revisions.name_of_list(db, context.puzzle)
        if name is None:
            raise Refusal("That puzzle's dictionary has been deleted, so it can't take new words.")
        if name != revisions.current(db, guild_id).name:
            raise Refusal("This server has switched to another dictionary since that puzzle.")
        if verdict.accepted:
            raise Refusal("That word has been added, and counts from the next puzzle.")
        if verdict.banned or appeals_sql.is_rejected(db, guild_id, name, word):
            raise Refusal("The moderators have already decided against that word.")
        made = appeals_sql.others_since(db, guild_id, user_id, word, context.now - _DAY)
        made += len(used_limits.subjects(db, member, "appeal", context.now))
        if made >= APPEALS_A_DAY:
            raise Refusal(
                Plural(
                    "You can appeal {count} word a day. Try again tomorrow.",
                    "You can appeal {count} words a day. Try again tomorrow.",
                    APPEALS_A_DAY,
                )
            )
        members.note_name(db, member)
        appeals_sql.add(db, guild_id, name, word, user_id, context.now)

    await runtime.db.write(add)


def _queue(runtime: Runtime, db: Connection, guild_id: int) -> Queue:
    current = revisions.current(db, guild_id)
    return Queue(describe(runtime, db, current), appeals_sql.queue(db, guild_id, current.name))


async def queue(runtime: Runtime, guild_id: int) -> Queue:
    return await runtime.db.read(lambda db: _queue(runtime, db, guild_id))


async def decide(runtime: Runtime, moderator: Member, word: str, *, accept: bool) -> bool:
    """False if the word is no longer waiting, as after a double click."""
    waiting = await queue(runtime, moderator.guild_id)
    if word not in dict(waiting.words):
        return False
    where = (moderator.guild_id, waiting.dictionary.revision.name)
    if (await editing.check(runtime, moderator.guild_id, word)).accepted:
        # An upload or a rollback has brought it in since it was asked for.
        await runtime.db.write(lambda db: appeals_sql.close(db, *where, [word]))
        return accept
    if accept:
        await editing.edit(runtime, moderator, word, block=False)
        await runtime.db.write(lambda db: appeals_sql.close(db, *where, [word]))
    else:
        await runtime.db.write(lambda db: appeals_sql.reject(db, *where, word))
    return True
