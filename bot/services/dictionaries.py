"""A server's lists and their history. Every change applies from the next puzzle."""

from dataclasses import dataclass, replace
from random import Random

from bot.errors import Refusal
from bot.puzzles.game import Order, lengths_to_try
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import EditedLexicon
from bot.services.core import Core
from bot.services.making import games_of
from bot.storage import appeals, guilds, revisions, word_lists
from bot.storage.database import Connection
from bot.storage.members import Member
from bot.storage.revisions import Revision
from bot.storage.word_lists import Version
from bot.words.edits import Edits
from bot.words.packing import unpack_shelf
from bot.words.spelling import Spelling
from bot.words.wordlist import WORD_LENGTHS

HISTORY_PAGE = 10


@dataclass(frozen=True)
class Shelved:
    """One state of one of a server's lists."""

    revision: Revision
    version: Version
    edits: Edits
    spelling: Spelling
    size: int


def describe(core: Core, db: Connection, revision: Revision) -> Shelved:
    version = core.library.version_of(revision)
    return Shelved(
        revision,
        version,
        word_lists.edits(db, version.edits_id),
        word_lists.spelling(db, version.list_id),
        word_lists.size(db, version.list_id),
    )


async def in_use(core: Core, guild_id: int) -> Shelved:
    return await core.db.read(lambda db: describe(core, db, revisions.current(db, guild_id)))


async def all_lists(core: Core, guild_id: int) -> list[Shelved]:
    return await core.db.read(
        lambda db: [describe(core, db, each) for each in revisions.lists(db, guild_id)]
    )


async def history(core: Core, guild_id: int, page: int) -> list[Revision]:
    skip = page * HISTORY_PAGE
    return await core.db.read(lambda db: revisions.history(db, guild_id, HISTORY_PAGE, skip))


def find_list(db: Connection, guild_id: int, name: str) -> Revision | None:
    wanted = " ".join(name.split()).casefold()
    return next((r for r in revisions.lists(db, guild_id) if r.name.casefold() == wanted), None)


def _named(db: Connection, guild_id: int, name: str) -> Revision:
    if revision := find_list(db, guild_id, name):
        return revision
    known = ", ".join(revision.name for revision in revisions.lists(db, guild_id))
    raise Refusal(f"This server has no list of that name. It has: {known}.")


async def check_playable(core: Core, guild_id: int, list_id: int, edits: Edits) -> None:
    guild, rng = await core.db.read(lambda db: guilds.get(db, guild_id)), Random(0)
    for game in map(GAMES.__getitem__, games_of(guild)):
        for length in lengths_to_try(game, "easy", None, rng):
            shared = await core.library.lexicon(Version(list_id), length)
            lexicon = EditedLexicon(shared, edits.added, edits.blocked)
            order = Order("easy", bool(guild.wrap))
            if await core.workers.in_thread(guild_id, game.generate, lexicon, order, rng):
                return
    games = " or ".join(games_of(guild))
    raise Refusal(f"That would leave no fair {games} puzzle, so nothing was changed.")


async def use(core: Core, moderator: Member, name: str) -> Revision:
    revision = await core.db.read(lambda db: _named(db, moderator.guild_id, name))
    return await _switch(core, moderator, revision, "Switched to this list")


async def roll_back(core: Core, moderator: Member, number: int | None) -> Revision:
    """Without a number, undo the latest change that hasn't been undone."""

    def find(db: Connection) -> Revision:
        latest = revisions.current(db, moderator.guild_id)
        wanted = number or (latest.restores or latest.number) - 1
        if not wanted:
            raise Refusal("The dictionary is as it began, so there is nothing to undo.")
        if revision := revisions.numbered(db, moderator.guild_id, wanted):
            return revision
        raise Refusal(f"There is no version {number}. The latest is {latest.number}.")

    revision = await core.db.read(find)
    summary = f"Rolled back to version {revision.number}"
    return await _switch(core, moderator, revision, summary, revision.restores or revision.number)


async def _switch(
    core: Core, moderator: Member, target: Revision, summary: str, restores: int | None = None
) -> Revision:
    now = core.now()

    def still_there(db: Connection) -> Revision:
        revision = revisions.numbered(db, target.guild_id, target.number)
        if not revision or revision.deleted:
            raise Refusal(f"The list in version {target.number} has been deleted.")
        if revision.number == revisions.current(db, target.guild_id).number:
            raise Refusal(f"Version {revision.number} of {revision.name} is already in use.")
        return replace(revision, summary=summary, user_id=moderator.user_id)

    state = await core.db.read(lambda db: describe(core, db, still_there(db)))
    await check_playable(core, target.guild_id, state.version.list_id, state.edits)
    return await core.db.write(lambda db: revisions.append(db, still_there(db), now, restores))


async def delete(core: Core, guild_id: int, name: str) -> str:
    def forget(db: Connection) -> str:
        revision = _named(db, guild_id, name)
        if revision.list_id is None:
            raise Refusal("The bundled dictionary can't be deleted.")
        if revision.name == revisions.current(db, guild_id).name:
            raise Refusal("That list is in use. Switch to another with /dictionary use first.")
        revisions.forget_uploads(db, guild_id, revision.name, keep=0)
        appeals.forget_list(db, guild_id, revision.name)
        word_lists.drop_unused(db, core.library.bundled_id)
        return revision.name

    return await core.db.write(forget)


async def export(core: Core, guild_id: int) -> bytes:
    """The accepted words now in use, one a line."""
    state = await in_use(core, guild_id)
    shelves = await core.db.read(
        lambda db: [word_lists.shelf(db, state.version.list_id, n) for n in WORD_LENGTHS]
    )
    return await core.workers.in_process(guild_id, _accepted_words, shelves, state.edits)


def _accepted_words(shelves: list[bytes | None], edits: Edits) -> bytes:
    words = edits.added.union(*(unpack_shelf(shelf, Spelling()).accepted for shelf in shelves))
    return "".join(f"{word}\n" for word in sorted(words - edits.blocked)).encode()
