"""Going back to an earlier version of the dictionary."""

from dataclasses import dataclass, replace

from bot.core.days import revisions
from bot.core.days.dictionaries import describe, one_at_a_time
from bot.core.days.revisions import Revision
from bot.core.lists import word_lists
from bot.core.runtime import Runtime
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.features.dictionary import changes, summaries
from bot.features.dictionary.changes import Saved
from bot.features.dictionary.lists import OTHER_LANGUAGE
from bot.features.dictionary.summaries import Change


@dataclass(frozen=True)
class Restored:
    """How one list differs from the way it last was."""

    target: Revision
    upload_size: int | None
    """Of the upload that it goes back to, if that is another one."""
    words: dict[Change, list[str]]


@dataclass(frozen=True)
class RolledBack:
    saved: Saved
    was_using: str
    lists: list[Restored]
    """The list now in use comes last."""


async def roll_back(
    runtime: Runtime, moderator: Member, number: int | None, seen: int | None = None
) -> RolledBack:
    """Without a number, undo the latest change that hasn't been undone.

    If `seen` is given, it must still be the latest version, so that no unseen change is undone.
    """
    guild_id, now = moderator.guild_id, runtime.now()

    def plan(db: Connection) -> tuple[str, list[Restored]]:
        latest = _latest(db, guild_id, seen)
        targets = [_chosen(db, latest, number)] if number else _before_last_change(db, latest)
        return latest.name, [_compared(runtime, db, target) for target in targets]

    def append(db: Connection) -> Revision:
        for each in lists:
            undone_to = None if number else each.target.restores or each.target.number
            summary = summaries.rolled_back(each.target.number, each.upload_size, each.words)
            again = replace(each.target, summary=summary, user_id=moderator.user_id)
            revision = revisions.append(db, again, now, undone_to)
        return revision

    async with one_at_a_time(guild_id):
        was_using, lists = await runtime.db.read(plan)
        state = await runtime.db.read(lambda db: describe(runtime, db, lists[-1].target))
        await changes.check_playable(runtime, guild_id, state.lexicon_key.list_id, state.edits)
        return RolledBack(await changes.save(runtime, guild_id, append), was_using, lists)


async def version_to_restore(runtime: Runtime, guild_id: int, number: int, seen: int) -> Revision:
    return await runtime.db.read(lambda db: _chosen(db, _latest(db, guild_id, seen), number))


def _latest(db: Connection, guild_id: int, seen: int | None) -> Revision:
    latest = revisions.current(db, guild_id)
    if seen not in (None, latest.number):
        raise changes.Stale
    return latest


def _chosen(db: Connection, latest: Revision, number: int) -> Revision:
    target = revisions.numbered(db, latest.guild_id, number)
    if not target:
        raise Refusal(
            "There is no version {number}. The latest is {latest}.",
            number=number,
            latest=latest.number,
        )
    if target.deleted:
        raise Refusal("The list in version {number} has been deleted.", number=number)
    if target.bundled_language not in (
        None,
        revisions.own_bundled(db, latest.guild_id).bundled_language,
    ):
        raise Refusal(OTHER_LANGUAGE)
    if target.contents == latest.contents:
        raise Refusal("What version {number} holds is already in use.", number=number)
    return target


def _before_last_change(db: Connection, latest: Revision) -> list[Revision]:
    """Versions that are deleted, of another language or no different from now are stepped over."""
    bundled = revisions.own_bundled(db, latest.guild_id)

    def is_foreign(revision: Revision) -> bool:
        return revision.bundled_language not in (None, bundled.bundled_language)

    target, undone = latest, None
    while target.deleted or is_foreign(target) or target.contents == latest.contents:
        number = target.restores or target.number
        earlier = revisions.numbered(db, latest.guild_id, number - 1)
        if not earlier:
            raise Refusal("There is nothing to undo.")
        undone = undone if target.deleted else number
        target = earlier
        if is_foreign(target) and latest.list_id:
            # Undoing a switch to an upload leads back to the bundled list of today's language.
            target = replace(bundled, number=target.number, restores=target.restores)
    if undone and target.name != latest.name:
        # An upload or a rollback can alter a list while switching to it. Undo both.
        left = revisions.last_of_list(db, latest.guild_id, latest.name, before=undone)
        if left and not left.deleted and left.contents != latest.contents:
            return [left, target]
    return [target]


def _compared(runtime: Runtime, db: Connection, target: Revision) -> Restored:
    last = revisions.last_of_list(db, target.guild_id, target.name) or target
    old, new = word_lists.edits(db, last.edits_id), describe(runtime, db, target)
    words = {
        Change.ADDED: new.edits.added - old.added,
        Change.REMOVED: old.added - new.edits.added - new.edits.blocked,
        Change.BLOCKED: new.edits.blocked - old.blocked,
        Change.UNBLOCKED: old.blocked - new.edits.blocked - new.edits.added,
    }
    size = new.size if last.list_id != target.list_id else None
    return Restored(target, size, {what: sorted(each) for what, each in words.items() if each})
