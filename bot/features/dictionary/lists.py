"""A server's lists and their history. Every change applies from the next puzzle."""

from dataclasses import dataclass, replace
from heapq import merge
from io import BytesIO
from itertools import groupby, repeat
from math import ceil

from bot.core.cooldowns import WHOLE_LISTS
from bot.core.days import revisions
from bot.core.days.dictionaries import SWITCHED, ListState, describe, one_at_a_time
from bot.core.days.revisions import BUNDLED_NAMES, Revision
from bot.core.lists import word_lists
from bot.core.runtime import Runtime
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.features.dictionary import appeals, changes
from bot.features.dictionary.changes import Saved
from bot.i18n import ENGLISH, Message
from bot.words.edits import Edits
from bot.words.language_names import LanguageName
from bot.words.packing import unpack_length
from bot.words.spelling import Spelling
from bot.words.wordlist import WORD_LENGTHS

HISTORY_PAGE = 10
OTHER_LANGUAGE = Message(
    "That is the bundled dictionary of another language. "
    "To use it, change this server's language with /puzzles settings."
)


@dataclass(frozen=True)
class History:
    latest: Revision
    revisions: list[Revision]
    page: int
    pages: int


async def all_lists(runtime: Runtime, guild_id: int) -> list[ListState]:
    return await runtime.db.read(
        lambda db: [describe(runtime, db, each) for each in revisions.lists(db, guild_id)]
    )


async def history(runtime: Runtime, guild_id: int, page: int) -> History:
    def read(db: Connection) -> History:
        latest = revisions.current(db, guild_id)
        pages = ceil(latest.number / HISTORY_PAGE)
        shown = min(page, pages - 1)
        found = revisions.history(db, guild_id, HISTORY_PAGE, shown * HISTORY_PAGE)
        return History(latest, found, shown, pages)

    return await runtime.db.read(read)


def find_list(db: Connection, guild_id: int, name: str) -> Revision | None:
    wanted = " ".join(name.split()).casefold()
    return next((r for r in revisions.lists(db, guild_id) if r.name.casefold() == wanted), None)


def _language_called(name: str) -> str | None:
    """A bundled list also answers to de, German and Deutsch, unless an upload is called that."""
    wanted = " ".join(name.split()).casefold()
    for code, full in BUNDLED_NAMES.items():
        names = (code, full, full.split()[0], LanguageName(code).render(ENGLISH))
        if wanted in map(str.casefold, names):
            return code
    return None


def _named(db: Connection, guild_id: int, name: str | int) -> Revision:
    """A button names a list by its latest version, so it finds none that has changed since."""
    if isinstance(name, int):
        for each in revisions.lists(db, guild_id):
            if each.number == name:
                return each
        raise changes.Stale
    if revision := find_list(db, guild_id, name):
        return revision
    if code := _language_called(name):
        bundled = revisions.own_bundled(db, guild_id)
        if code != bundled.bundled_language:
            raise Refusal(OTHER_LANGUAGE)
        return bundled
    known = tuple(revision.name for revision in revisions.lists(db, guild_id))
    raise Refusal("This server has no list of that name. It has: {names}.", names=known)


async def get(runtime: Runtime, guild_id: int, version: int) -> ListState:
    return await runtime.db.read(lambda db: describe(runtime, db, _named(db, guild_id, version)))


async def use(runtime: Runtime, moderator: Member, name: str | int) -> Saved:
    guild_id, now = moderator.guild_id, runtime.now()

    def find(db: Connection) -> ListState:
        revision = _named(db, guild_id, name)
        if revision.number == revisions.current(db, guild_id).number:
            raise Refusal(
                "Version {number} of {name} is already in use.",
                number=revision.number,
                name=revision.name,
            )
        return describe(runtime, db, revision)

    async with one_at_a_time(guild_id):
        state = await runtime.db.read(find)
        await changes.check_playable(runtime, guild_id, state.lexicon_key.list_id, state.edits)
        again = replace(state.revision, summary=SWITCHED(), user_id=moderator.user_id)
        return await changes.save(runtime, guild_id, lambda db: revisions.append(db, again, now))


async def delete(runtime: Runtime, guild_id: int, name: str | int) -> str:
    def forget(db: Connection) -> str:
        revision = _named(db, guild_id, name)
        if revision.list_id is None:
            raise Refusal("The bundled dictionary can't be deleted.")
        if revision.name == revisions.current(db, guild_id).name:
            raise Refusal("That list is in use. Switch to another first.")
        revisions.forget_uploads(db, guild_id, revision.name, keep=0)
        appeals.forget_list(db, guild_id, revision.name)
        revisions.release_deleted(db)
        word_lists.drop_unused(db)
        return revision.name

    async with one_at_a_time(guild_id):
        return await runtime.db.write(forget)


async def export(runtime: Runtime, moderator: Member, state: ListState) -> bytes:
    """A list's accepted words, one a line."""
    runtime.cooldowns.spend(WHOLE_LISTS, moderator.user_id)
    guild_id = moderator.guild_id
    by_length = await runtime.db.read(
        lambda db: [word_lists.packed_words(db, state.lexicon_key.list_id, n) for n in WORD_LENGTHS]
    )
    return await runtime.workers.export(guild_id, _accepted_words, by_length, state.edits)


def _accepted_words(by_length: list[bytes | None], edits: Edits) -> bytes:
    listed = map(unpack_length, by_length, repeat(Spelling()), WORD_LENGTHS)
    output = BytesIO()
    for word, _ in groupby(merge(sorted(edits.added), *(each.accepted for each in listed))):
        if word not in edits.blocked:
            output.write(f"{word}\n".encode())
    return output.getvalue()
