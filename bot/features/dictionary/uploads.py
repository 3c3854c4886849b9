"""Uploading a list: read it, preview it, and switch to it only when told."""

import json
from dataclasses import asdict, dataclass, field, replace

from bot.core.cooldowns import WHOLE_LISTS
from bot.core.days import revisions
from bot.core.days.dictionaries import one_at_a_time
from bot.core.days.revisions import BUNDLED_NAMES, Revision
from bot.core.lists import word_lists
from bot.core.runtime import Runtime
from bot.core.servers import guilds
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.db.table import NEW, Table, column
from bot.errors import Refusal
from bot.features.dictionary import changes, summaries
from bot.features.dictionary.changes import Saved
from bot.features.dictionary.editing import is_playable_word
from bot.features.dictionary.lists import find_list
from bot.i18n import Language, Message, render
from bot.puzzles.survey import Survey, survey
from bot.puzzles.survey_report import sections
from bot.words.edits import Edits
from bot.words.files import check_size
from bot.words.importing import ReadOptions, chosen_spelling, language_code, read_list
from bot.words.packing import PackedList, pack

MAX_LISTS = 10
LONGEST_NAME = 32
AUTO = "auto"
"""As a language or an alphabet, it drops the one given before."""
_PREVIEWS_KEPT = 3
_UPLOADS_KEPT_OF_A_LIST = 5
# Each waits in memory, and must be answered before Discord's fifteen minutes are up.
# The last places are for servers with nothing waiting, so that a busy few can't take them all.
_UPLOADS_QUEUED = 12
_UPLOADS_QUEUED_BY_BUSY_SERVERS = 6


@dataclass(frozen=True)
class Upload:
    """A list whose preview awaits Use or Cancel."""

    id: int
    guild_id: int
    name: str
    list_id: int
    made_at: float
    options: str | None = None
    file_url: str | None = None
    """Where Discord keeps the file for a while, so that it can be read with other options."""
    report: str | None = None

    @property
    def choices(self) -> "Choices":
        return Choices(**json.loads(self.options or "{}"))


_table = Table("uploads", Upload, "id")


@dataclass(frozen=True)
class File:
    url: str | None
    raw: bytes


@dataclass(frozen=True)
class Report:
    """What reading a file found, in its uploader's language."""

    usable: bool = True
    findings: dict[str, list[str]] = field(default_factory=dict)
    kept: dict[str, str] = field(default_factory=dict)
    """The options carried over from the list's last upload."""


@dataclass(frozen=True)
class Preview:
    upload: Upload
    replaces: int
    """The id of the words that now have its name, or 0."""

    @property
    def report(self) -> Report:
        return Report(**json.loads(self.upload.report or "{}"))


class Overtaken(Refusal):
    """Its name has been given to other words since the preview was drawn."""

    def __init__(self) -> None:
        super().__init__(Message("⚠️ Another list has been given this name since. Replace it?"))


@dataclass(frozen=True)
class Choices:
    """An upload's options, as the command names them. None where the moderator gave none."""

    language: str | None = None
    accents: str | None = None
    capitalised: str | None = None
    alphabet: str | None = None

    @property
    def given(self) -> dict[str, str]:
        return {option: value for option, value in asdict(self).items() if value}

    @property
    def read_options(self) -> ReadOptions:
        language, alphabet = (
            None if text and text.strip().lower() == AUTO else text
            for text in (self.language, self.alphabet)
        )
        fold = self.accents == "fold" if self.accents else None
        return ReadOptions(language, fold, self.capitalised == "keep", alphabet)

    def check(self) -> None:
        """Refuses a language or an alphabet that the reader would."""
        options = self.read_options
        chosen_spelling(options, language_code(options.language))


def _read_and_survey(raw: bytes, options: ReadOptions) -> tuple[PackedList, Survey]:
    reading = read_list(raw, options)
    return pack(reading.words), survey(reading)


def _slot_for(db: Connection, guild_id: int, name: str) -> Revision:
    """The list that an upload of this name updates, or a new one."""
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal("Give the list a name of 1 to {most} characters.", most=LONGEST_NAME)
    for taken in BUNDLED_NAMES.values():
        if name.casefold() == taken.casefold():
            raise Refusal("{name} is the bundled dictionary's name. Choose another.", name=taken)
    if existing := find_list(db, guild_id, name):
        return existing
    if sum(each.list_id is not None for each in revisions.lists(db, guild_id)) >= MAX_LISTS:
        raise Refusal("A server can keep {most} lists. Delete one under Lists.", most=MAX_LISTS)
    return Revision(guild_id, name=name)


async def check_name(runtime: Runtime, guild_id: int, name: str) -> None:
    await runtime.db.read(lambda db: _slot_for(db, guild_id, name))


async def admit(runtime: Runtime, moderator: Member, name: str, size: int) -> None:
    """Everything that can refuse an upload before its file is fetched."""
    guild_id = moderator.guild_id
    check_size(size)
    await check_name(runtime, guild_id, name)
    runtime.workers.for_processes.check_room(guild_id)
    busy = guild_id in runtime.workers.for_processes
    if runtime.workers.in_processes >= (
        _UPLOADS_QUEUED_BY_BUSY_SERVERS if busy else _UPLOADS_QUEUED
    ):
        raise Refusal("I'm reading several lists already. Please try again in a minute.")
    runtime.cooldowns.spend(WHOLE_LISTS, moderator.user_id)


async def _earlier_choices(runtime: Runtime, guild_id: int, name: str) -> Choices:
    slot = await runtime.db.read(lambda db: _slot_for(db, guild_id, name))
    return Choices(**json.loads(slot.options or "{}"))


async def preview(
    runtime: Runtime,
    guild_id: int,
    name: str,
    file: File,
    choices: Choices,
    language: Language,
    instead_of: int | None = None,
) -> Preview:
    """One that is `instead_of` an earlier preview has been given all of its options."""
    earlier = Choices() if instead_of else await _earlier_choices(runtime, guild_id, name)
    kept = {key: value for key, value in earlier.given.items() if key not in choices.given}
    choices = replace(earlier, **choices.given)
    options = choices.read_options
    packed, found = await runtime.workers.in_process(guild_id, _read_and_survey, file.raw, options)
    findings = {
        render(heading, language): [render(each, language) for each in lines]
        for heading, lines in sections(found)
    }
    report = json.dumps(asdict(Report(bool(found.games), findings, kept)))
    given, now = json.dumps(choices.given), runtime.now()

    def store(db: Connection) -> Preview:
        slot = _slot_for(db, guild_id, name)
        if instead_of:
            _table.delete(db, _waiting(db, guild_id, instead_of))
        guilds.ensure(db, guild_id)
        list_id = word_lists.store_list(db, packed)
        upload = Upload(NEW, guild_id, slot.name, list_id, now, given, file.url, report)
        upload = _table.add(db, upload)
        for old in _all_waiting(db, guild_id)[_PREVIEWS_KEPT:]:
            _table.delete(db, old)
        word_lists.drop_unused(db)
        return Preview(upload, slot.list_id or 0)

    return await runtime.db.write(store)


def _waiting(db: Connection, guild_id: int, upload_id: int) -> Upload:
    upload = _table.get(db, upload_id)
    if not upload or upload.guild_id != guild_id:
        raise changes.Stale(Message("That preview is no longer waiting."))
    return upload


def _all_waiting(db: Connection, guild_id: int) -> list[Upload]:
    return _table.where(db, "guild_id = ? ORDER BY id DESC", guild_id)


async def all_waiting(runtime: Runtime, guild_id: int) -> list[Upload]:
    return await runtime.db.read(lambda db: _all_waiting(db, guild_id))


async def reopen(runtime: Runtime, guild_id: int, upload_id: int) -> Preview:
    def read(db: Connection) -> Preview:
        upload = _waiting(db, guild_id, upload_id)
        named = find_list(db, guild_id, upload.name)
        return Preview(upload, (named and named.list_id) or 0)

    return await runtime.db.read(read)


def _edits_for(db: Connection, upload: Upload) -> Edits:
    """The edits of the list that it updates, spelt its way: it may fold accents that were kept."""
    edits = word_lists.edits(db, _slot_for(db, upload.guild_id, upload.name).edits_id)
    respell = word_lists.spelling(db, upload.list_id).normalise
    added, blocked = (
        frozenset(filter(is_playable_word, map(respell, words)))
        for words in (edits.added, edits.blocked)
    )
    return Edits(added - blocked, blocked)


async def use(runtime: Runtime, moderator: Member, upload_id: int, replacing: int) -> Saved:
    """`replacing` is the `replaces` of the preview that they were shown."""
    guild_id, now = moderator.guild_id, runtime.now()

    def switch(db: Connection) -> Revision:
        _table.delete(db, _waiting(db, guild_id, upload_id))
        summary = summaries.UPLOADED(count=word_lists.size(db, upload.list_id))
        slot = _slot_for(db, guild_id, upload.name)
        revision = replace(
            slot,
            list_id=upload.list_id,
            edits_id=word_lists.store_edits(db, edits, slot.edits_id),
            options=upload.options,
            summary=summary,
            user_id=moderator.user_id,
        )
        revision = revisions.append(db, revision, now)
        revisions.forget_uploads(db, guild_id, revision.name, keep=_UPLOADS_KEPT_OF_A_LIST)
        return revision

    async with one_at_a_time(guild_id):
        found = await reopen(runtime, guild_id, upload_id)
        if found.replaces not in (0, replacing):
            raise Overtaken
        upload = found.upload
        edits = await runtime.db.read(lambda db: _edits_for(db, upload))
        await changes.check_playable(runtime, guild_id, upload.list_id, edits)
        return await changes.save(runtime, guild_id, switch)


async def cancel(runtime: Runtime, guild_id: int, upload_id: int) -> None:
    def discard(db: Connection) -> None:
        _table.delete(db, _waiting(db, guild_id, upload_id))
        word_lists.drop_unused(db)

    await runtime.db.write(discard)


def previewed_lists(db: Connection) -> list[int]:
    return column(db, "SELECT list_id FROM uploads")


def drop_previews(db: Connection, made_before: float) -> None:
    db.execute("DELETE FROM uploads WHERE made_at < ?", (made_before,))
