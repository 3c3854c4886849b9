"""Adding, blocking and checking single words, and asking for one to be added."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.core.days import revisions, suggestions
from bot.core.days.dictionaries import ListState, in_use, one_at_a_time
from bot.core.days.revisions import Revision
from bot.core.lists import word_lists
from bot.core.lists.word_lists import LexiconKey
from bot.core.play.position import PlayContext
from bot.core.runtime import Runtime
from bot.core.servers.members import Member
from bot.db.connection import Connection
from bot.errors import Refusal
from bot.features.dictionary import appeals, changes, summaries
from bot.features.dictionary.changes import Saved
from bot.i18n import Message, Phrase, Plural, joined
from bot.puzzles.meant import spelling_meant
from bot.puzzles.typed import quoted, typed_entries, typed_word
from bot.words.spelling import Spelling, is_letters
from bot.words.wordlist import WORD_LENGTHS

MAX_EDITS = 5000
NO_APPEALS = Message("This puzzle's dictionary is the same for everyone, so words can't be added.")


@dataclass(frozen=True)
class Edited:
    saved: Saved | None
    """None if nothing needed changing."""
    changed: list[str]
    already: list[str]
    unusable: list[str]
    spelling: Spelling


class Standing(Enum):
    """Why a word is accepted, or is not."""

    COMMON = auto()
    ADDED = auto()
    RARE = auto()
    BLOCKED = auto()
    OFFENSIVE = auto()
    REJECTED = auto()
    UNLISTED = auto()


@dataclass(frozen=True)
class Verdict:
    word: str
    spelling: Spelling
    list_name: str
    standing: Standing
    true_spelling: str
    suggestion: str | None

    @property
    def accepted(self) -> bool:
        return self.standing in (Standing.COMMON, Standing.ADDED, Standing.RARE)

    @property
    def banned(self) -> bool:
        return self.standing in (Standing.BLOCKED, Standing.OFFENSIVE)

    @property
    def did_you_mean(self) -> Message | None:
        if not self.suggestion:
            return None
        return Message("Did you mean {word}?", word=self.spelling.capitals(self.suggestion))


def is_playable_word(word: str) -> bool:
    return len(word) in WORD_LENGTHS and is_letters(word)


async def edit(
    runtime: Runtime, moderator: Member, text: str, seen: int | None = None, *, block: bool
) -> Edited:
    guild_id = moderator.guild_id
    async with one_at_a_time(guild_id):
        if seen:
            await runtime.db.read(lambda db: changes.require_same_list(db, guild_id, seen))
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
            "A list can hold {most:,} edits. Export it and upload that under a new name.",
            most=MAX_EDITS,
        )
    if block:
        await changes.check_playable(runtime, guild_id, state.lexicon_key.list_id, edits)

    def store(db: Connection) -> Revision:
        appeals.close(db, guild_id, state.revision.name, changed)
        revision = replace(
            state.revision,
            edits_id=word_lists.store_edits(db, edits, state.revision.edits_id),
            summary=summaries.edited(changed, block=block),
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
        await suggestions.check_spelling(runtime, state, word)
        raise Refusal(_why_unplayable(word, state.spelling))
    lexicon = await runtime.lexicons.lexicon(state.lexicon_key, len(word))
    if lexicon.is_common(word):
        standing = Standing.COMMON
    elif word in lexicon.added:
        standing = Standing.ADDED
    elif lexicon.accepts(word):
        standing = Standing.RARE
    elif word in lexicon.blocked:
        standing = Standing.BLOCKED
    elif lexicon.is_banned(word):
        standing = Standing.OFFENSIVE
    elif await runtime.db.read(lambda db: appeals.is_rejected(db, guild_id, name, word)):
        standing = Standing.REJECTED
    else:
        standing = Standing.UNLISTED
    suggestion = await suggestions.suggestion(runtime, state, word)
    true_spelling = spelling_meant(text, lexicon.words)
    return Verdict(word, state.spelling, name, standing, true_spelling, suggestion)


def _why_unplayable(word: str, spelling: Spelling) -> Phrase:
    shown = quoted(word, spelling)
    fault = (
        Plural(
            "{word} has {count:,} letter, so it is not accepted.",
            "{word} has {count:,} letters, so it is not accepted.",
            len(word),
            word=shown,
        )
        if is_letters(word)
        else Message("{word} isn't all letters, so it is not accepted.", word=shown)
    )
    rule = Message(
        "Words have {shortest} to {longest} letters.",
        shortest=WORD_LENGTHS[0],
        longest=WORD_LENGTHS[-1],
    )
    return joined(" ", [fault, rule])


def has_moderators(context: PlayContext) -> bool:
    """Whether a server's dictionary applies to the puzzle."""
    return isinstance(context.player, Member) and not context.puzzle.is_shared_daily


def can_appeal(context: PlayContext, word: str) -> bool:
    if not has_moderators(context):
        return False
    return is_playable_word(word) and not context.lexicon.is_banned(word)


async def appeal(runtime: Runtime, context: PlayContext, word: str) -> None:
    if not has_moderators(context):
        raise Refusal(NO_APPEALS)
    member = context.member
    guild_id = member.guild_id
    verdict = await check(runtime, guild_id, word)

    def add(db: Connection) -> None:
        name = revisions.name_of_list(db, context.puzzle)
        if name is None:
            raise Refusal("That puzzle's dictionary has been deleted, so it can't take new words.")
        if name != revisions.current(db, guild_id).name:
            raise Refusal("This server has switched to another dictionary since that puzzle.")
        if verdict.accepted:
            raise Refusal("That word has been added, and counts from the next puzzle.")
        if verdict.banned or appeals.is_rejected(db, guild_id, name, word):
            raise Refusal("The moderators have already decided against that word.")
        appeals.add(db, member, name, word, context.now)

    await runtime.db.write(add)


async def decide_appeal(
    runtime: Runtime, moderator: Member, word: str, seen: int, *, accept: bool
) -> bool:
    """False if the word is no longer waiting, as after another moderator's decision."""
    guild_id = moderator.guild_id
    async with one_at_a_time(guild_id):
        await runtime.db.read(lambda db: changes.require_same_list(db, guild_id, seen))
        waiting = await appeals.queue(runtime, guild_id)
        if word not in dict(waiting.words):
            return False
        where = (guild_id, waiting.dictionary.revision.name)
        verdict = await check(runtime, guild_id, word)
        if verdict.accepted or verdict.standing is Standing.BLOCKED:
            # An upload or a rollback has settled it since it was asked for.
            await runtime.db.write(lambda db: appeals.close(db, *where, [word]))
            return accept == verdict.accepted
        if accept:
            await _edit(runtime, moderator, word, block=False)
            await runtime.db.write(lambda db: appeals.close(db, *where, [word]))
        else:
            await runtime.db.write(lambda db: appeals.reject(db, *where, word))
        return True
