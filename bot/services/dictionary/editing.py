"""Adding, blocking and checking single words."""

from dataclasses import dataclass, replace

from bot.errors import Refusal
from bot.puzzles.typed import quoted, typed_entries, typed_word
from bot.puzzles.wording import counted
from bot.runtime.runtime import Runtime
from bot.services.dictionary import changes
from bot.services.dictionary.changes import Saved
from bot.services.dictionary.dictionaries import ListState, in_use
from bot.storage.connection import Connection
from bot.storage.tables import appeals, revisions, word_lists
from bot.storage.tables.members import Member
from bot.storage.tables.revisions import Revision
from bot.storage.tables.word_lists import LexiconKey
from bot.words.spelling import Spelling, is_letters
from bot.words.wordlist import WORD_LENGTHS

MAX_EDITS = 5000


@dataclass(frozen=True)
class Edited:
    saved: Saved | None
    """None if nothing needed changing."""
    changed: list[str]
    already: list[str]
    unusable: list[str]
    spelling: Spelling


@dataclass(frozen=True)
class Verdict:
    word: str
    spelling: Spelling
    accepted: bool
    banned: bool
    why: str
    """For moderators. It completes a sentence that starts with the word."""


def is_playable_word(word: str) -> bool:
    return len(word) in WORD_LENGTHS and is_letters(word)


async def edit(runtime: Runtime, moderator: Member, text: str, *, block: bool) -> Edited:
    async with changes.one_at_a_time(moderator.guild_id):
        return await _edit(runtime, moderator, text, block=block)


async def _edit(runtime: Runtime, moderator: Member, text: str, *, block: bool) -> Edited:
    guild_id = moderator.guild_id
    state, now = await in_use(runtime, guild_id), runtime.now()
    typed = dict.fromkeys(typed_entries(text, state.spelling))
    if not typed:
        raise Refusal("Type one or more words, with spaces or commas between them.")
    words = list(filter(is_playable_word, typed))
    listed = {word for word in words if await _is_listed(runtime, state, word)}
    accepted = (listed | state.edits.added) - state.edits.blocked
    done = state.edits.blocked if block else accepted
    changed, already = [w for w in words if w not in done], [w for w in words if w in done]
    unusable = [word for word in typed if not is_playable_word(word)]
    if not changed:
        return Edited(None, changed, already, unusable, state.spelling)
    edits = state.edits.blocking(changed) if block else state.edits.adding(changed, listed)
    if len(edits) > MAX_EDITS:
        raise Refusal(
            f"A list can hold {MAX_EDITS:,} edits. Export it and upload that under a new name."
        )
    if block:
        await changes.check_has_puzzles(runtime, guild_id, state.lexicon_key.list_id, edits)
    else:
        await runtime.lexicons.check_density(guild_id, state.lexicon_key.list_id, edits)

    def store(db: Connection) -> Revision:
        appeals.close(db, guild_id, state.revision.name, changed)
        revision = replace(
            state.revision,
            edits_id=word_lists.store_edits(db, edits, state.revision.edits_id),
            summary=f"{'Blocked' if block else 'Added'} {changes.in_brief(changed)}",
            user_id=moderator.user_id,
        )
        return revisions.append(db, revision, now)

    saved = await changes.save(runtime, guild_id, store)
    return Edited(saved, changed, already, unusable, state.spelling)


async def _is_listed(runtime: Runtime, state: ListState, word: str) -> bool:
    return (
        await runtime.lexicons.lexicon(LexiconKey(state.lexicon_key.list_id), len(word))
    ).accepts(word)


async def check(runtime: Runtime, guild_id: int, text: str) -> Verdict:
    state = await in_use(runtime, guild_id)
    word, name = typed_word(text, state.spelling), state.revision.name
    if not is_playable_word(word):
        fault = f"has {counted(len(word), 'letter')}" if is_letters(word) else "isn't all letters"
        raise Refusal(
            f"{quoted(word, state.spelling)} {fault}, so it is not accepted. "
            f"Words have {WORD_LENGTHS[0]} to {WORD_LENGTHS[-1]} letters."
        )
    lexicon = await runtime.lexicons.lexicon(state.lexicon_key, len(word))
    if lexicon.is_common(word):
        why = "is accepted and common, so puzzles and hints may use it."
    elif word in lexicon.added:
        why = "is accepted because a moderator added it. Added words are not common."
    elif lexicon.accepts(word):
        why = "is accepted but not common: it is too rare or too coarse for puzzles and hints."
    elif word in lexicon.blocked:
        why = "is not accepted: a moderator blocked it. /dictionary add brings it back."
    elif lexicon.is_banned(word):
        why = "is not accepted: it is on the offensive list. /dictionary add overrides that."
    elif await runtime.db.read(lambda db: appeals.is_rejected(db, guild_id, name, word)):
        why = f"is not accepted: it isn't in {name}, and an appeal for it was rejected."
    else:
        why = f"is not accepted: it isn't in {name}. /dictionary add puts it in."
    return Verdict(word, state.spelling, lexicon.accepts(word), lexicon.is_banned(word), why)
