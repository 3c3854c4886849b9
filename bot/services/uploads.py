"""Uploading a list: read it, preview it, and switch to it only when told."""

from dataclasses import dataclass, replace

from bot.errors import Refusal
from bot.puzzles.survey import Survey, survey
from bot.services.core import Core
from bot.services.dictionaries import check_playable, find_list
from bot.storage import guilds, revisions, uploads, word_lists
from bot.storage.database import Connection
from bot.storage.members import Member
from bot.storage.revisions import BUNDLED_NAME, Revision
from bot.storage.table import NEW
from bot.storage.uploads import Upload
from bot.words.edits import Edits
from bot.words.packing import PackedList, pack
from bot.words.reader import ReadOptions, read_list

MAX_LISTS = 10
LONGEST_NAME = 32
_PREVIEWS_KEPT = 3
_UPLOADS_KEPT_OF_A_LIST = 5
# Each waits in memory, and must be answered before Discord's fifteen minutes are up.
_UPLOADS_QUEUED = 6


@dataclass(frozen=True)
class Preview:
    name: str
    survey: Survey
    replaces: bool
    upload_id: int | None
    """None if the list can't be switched on."""


def _read_and_survey(raw: bytes, options: ReadOptions) -> tuple[PackedList, Survey]:
    reading = read_list(raw, options)
    return pack(reading.words), survey(reading)


def _slot_for(db: Connection, guild_id: int, name: str) -> Revision:
    """The list that an upload of this name updates, or a new one."""
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"Give the list a name of 1 to {LONGEST_NAME} characters.")
    if name.casefold() == BUNDLED_NAME.casefold():
        raise Refusal(f"{BUNDLED_NAME} is the bundled dictionary's name. Choose another.")
    if existing := find_list(db, guild_id, name):
        return existing
    if sum(each.list_id is not None for each in revisions.lists(db, guild_id)) >= MAX_LISTS:
        raise Refusal(f"A server can keep {MAX_LISTS} lists. Remove one with /dictionary delete.")
    return Revision(guild_id, name=name)


async def check_room(core: Core, guild_id: int, name: str) -> None:
    await core.db.read(lambda db: _slot_for(db, guild_id, name))
    if core.workers.in_processes >= _UPLOADS_QUEUED:
        raise Refusal("I'm reading several lists already. Please try again in a minute.")


async def preview(
    core: Core, guild_id: int, name: str, raw: bytes, options: ReadOptions
) -> Preview:
    packed, found = await core.workers.in_process(guild_id, _read_and_survey, raw, options)
    now = core.now()

    def store(db: Connection) -> Preview:
        slot = _slot_for(db, guild_id, name)
        if not found.games:
            return Preview(slot.name, found, False, None)
        guilds.ensure(db, guild_id)
        list_id = word_lists.store_list(db, packed)
        upload = uploads.table.add(db, Upload(NEW, guild_id, slot.name, list_id, now))
        uploads.keep_latest(db, guild_id, _PREVIEWS_KEPT)
        word_lists.drop_unused(db, core.library.bundled_id)
        return Preview(slot.name, found, slot.list_id is not None, upload.id)

    return await core.db.write(store)


def _waiting(db: Connection, guild_id: int, upload_id: int) -> Upload:
    upload = uploads.table.get(db, upload_id)
    if not upload or upload.guild_id != guild_id:
        raise Refusal("That preview is no longer waiting. /dictionary list shows what is in use.")
    return upload


def _edits_for(db: Connection, upload: Upload) -> Edits:
    """The edits of the list that it updates, spelt its way: it may fold accents that were kept."""
    edits = word_lists.edits(db, _slot_for(db, upload.guild_id, upload.name).edits_id)
    respell = word_lists.spelling(db, upload.list_id).normalise
    blocked = frozenset(map(respell, edits.blocked))
    return Edits(frozenset(map(respell, edits.added)) - blocked, blocked)


async def use(core: Core, moderator: Member, upload_id: int) -> Revision:
    guild_id, now = moderator.guild_id, core.now()
    upload = await core.db.read(lambda db: _waiting(db, guild_id, upload_id))
    edits = await core.db.read(lambda db: _edits_for(db, upload))
    await check_playable(core, guild_id, upload.list_id, edits)

    def switch(db: Connection) -> Revision:
        uploads.table.delete(db, _waiting(db, guild_id, upload_id))
        summary = f"Uploaded {word_lists.size(db, upload.list_id):,} words"
        slot = _slot_for(db, guild_id, upload.name)
        revision = replace(
            slot,
            list_id=upload.list_id,
            edits_id=word_lists.store_edits(db, _edits_for(db, upload)),
            summary=summary,
            user_id=moderator.user_id,
        )
        revision = revisions.append(db, revision, now)
        revisions.forget_uploads(db, guild_id, revision.name, keep=_UPLOADS_KEPT_OF_A_LIST)
        return revision

    return await core.db.write(switch)


async def cancel(core: Core, guild_id: int, upload_id: int) -> None:
    def discard(db: Connection) -> None:
        uploads.table.delete(db, _waiting(db, guild_id, upload_id))
        word_lists.drop_unused(db, core.library.bundled_id)

    await core.db.write(discard)
