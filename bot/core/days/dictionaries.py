"""The dictionary that a server has in use."""

import asyncio
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

from bot.core.days import revisions
from bot.core.days.revisions import Revision
from bot.core.lists import word_lists
from bot.core.lists.word_lists import LexiconKey
from bot.core.runtime import Runtime
from bot.db.connection import Connection
from bot.i18n import Template
from bot.words.edits import Edits
from bot.words.spelling import Spelling

SWITCHED = Template("dictionary.switched", "Switched to this list")

_changing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


@dataclass(frozen=True)
class ListState:
    """One state of one of a server's lists."""

    revision: Revision
    lexicon_key: LexiconKey
    edits: Edits
    spelling: Spelling
    size: int


def key_of(runtime: Runtime, revision: Revision) -> LexiconKey:
    list_id = revision.list_id or runtime.lexicons.bundled_id(revision.bundled_language)
    return LexiconKey(list_id, revision.edits_id)


def key_in_use(runtime: Runtime, db: Connection, guild_id: int) -> LexiconKey:
    return key_of(runtime, revisions.current(db, guild_id))


def describe(runtime: Runtime, db: Connection, revision: Revision) -> ListState:
    lexicon_key = key_of(runtime, revision)
    return ListState(
        revision,
        lexicon_key,
        word_lists.edits(db, lexicon_key.edits_id),
        word_lists.spelling(db, lexicon_key.list_id),
        word_lists.size(db, lexicon_key.list_id),
    )


async def in_use(runtime: Runtime, guild_id: int) -> ListState:
    return await runtime.db.read(lambda db: describe(runtime, db, revisions.current(db, guild_id)))


def one_at_a_time(guild_id: int) -> asyncio.Lock:
    """Held from a change's checks until it is saved, so that two can't pass a limit together."""
    return _changing.setdefault(guild_id, asyncio.Lock())


def follow_language(db: Connection, guild_id: int, now: float) -> None:
    """After a change of language. Each bundled list comes back with the edits that it had."""
    wanted = revisions.own_bundled(db, guild_id)
    if revisions.current(db, guild_id).bundled_language not in (None, wanted.bundled_language):
        revisions.append(db, replace(wanted, summary=SWITCHED(), user_id=None), now)
