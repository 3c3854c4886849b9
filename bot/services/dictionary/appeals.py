"""Players ask for a refused word, and moderators decide."""

from dataclasses import dataclass

from bot.errors import Refusal
from bot.runtime.runtime import Core
from bot.services.dictionary import editing
from bot.services.dictionary.dictionaries import Shelved, describe
from bot.services.play.playing import Seat
from bot.storage.database import Connection
from bot.storage.tables import appeals, members, revisions, used_limits
from bot.storage.tables.members import Member

APPEALS_A_DAY = 5
_DAY = 24 * 3600


@dataclass(frozen=True)
class Queue:
    dictionary: Shelved
    words: list[tuple[str, int]]


def can_appeal(seat: Seat, word: str) -> bool:
    return editing.is_playable_word(word) and not seat.lexicon.is_banned(word)


async def appeal(core: Core, seat: Seat, word: str) -> None:
    guild_id, user_id = seat.player.guild_id, seat.player.user_id
    verdict = await editing.check(core, guild_id, word)

    def add(db: Connection) -> None:
        name = revisions.name_of_list(db, seat.puzzle)
        if name is None:
            raise Refusal("That puzzle's dictionary has been deleted, so it can't take new words.")
        if name != revisions.current(db, guild_id).name:
            raise Refusal("This server has switched to another dictionary since that puzzle.")
        if verdict.accepted:
            raise Refusal("That word has been added, and counts from the next puzzle.")
        if verdict.banned or appeals.is_rejected(db, guild_id, name, word):
            raise Refusal("The moderators have already decided against that word.")
        made = appeals.others_since(db, guild_id, user_id, word, seat.now - _DAY)
        if made + len(used_limits.subjects(db, seat.player, "appeal", seat.now)) >= APPEALS_A_DAY:
            raise Refusal(f"You can appeal {APPEALS_A_DAY} words a day. Try again tomorrow.")
        members.note_name(db, seat.player)
        appeals.add(db, guild_id, name, word, user_id, seat.now)

    await core.db.write(add)


def _queue(core: Core, db: Connection, guild_id: int) -> Queue:
    current = revisions.current(db, guild_id)
    return Queue(describe(core, db, current), appeals.queue(db, guild_id, current.name))


async def queue(core: Core, guild_id: int) -> Queue:
    return await core.db.read(lambda db: _queue(core, db, guild_id))


async def decide(core: Core, moderator: Member, word: str, *, accept: bool) -> bool:
    """False if the word is no longer waiting, as after a double click."""
    waiting = await queue(core, moderator.guild_id)
    if word not in dict(waiting.words):
        return False
    where = (moderator.guild_id, waiting.dictionary.revision.name)
    if (await editing.check(core, moderator.guild_id, word)).accepted:
        # An upload or a rollback has brought it in since it was asked for.
        await core.db.write(lambda db: appeals.close(db, *where, [word]))
        return accept
    if accept:
        await editing.edit(core, moderator, word, block=False)
        await core.db.write(lambda db: appeals.close(db, *where, [word]))
    else:
        await core.db.write(lambda db: appeals.reject(db, *where, word))
    return True
