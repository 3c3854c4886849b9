"""What moderators see of their dictionaries."""

from collections.abc import Iterable

from bot.core.days.dictionaries import ListState
from bot.core.days.puzzles import StoredPuzzle
from bot.core.days.revisions import Revision
from bot.core.play.position import PlayContext
from bot.features.dictionary.appeals import Queue
from bot.features.dictionary.changes import Saved
from bot.features.dictionary.editing import (
    NO_APPEALS,
    Edited,
    Standing,
    Verdict,
    can_appeal,
    has_moderators,
)
from bot.features.dictionary.rollback import RolledBack
from bot.features.dictionary.summaries import Change
from bot.features.dictionary.uploads import Preview
from bot.i18n import Message, Phrase, Plural, Text, joined, labelled, layout, listed
from bot.puzzles import modes
from bot.puzzles.games import GAMES
from bot.puzzles.survey_report import sections
from bot.puzzles.typed import quoted
from bot.words.spelling import Spelling
from bot.words.wordlist import WORD_LENGTHS, WordList
from cogs.framework.screens.screen import (
    BLUE,
    DANGER,
    GREEN,
    RED,
    SUCCESS,
    Button,
    Screen,
    button,
    card,
)
from cogs.framework.screens.text import clipped, linked, plain, when
from cogs.play.boards import Remedy

_FROM_THE_NEXT = Message("It applies from the next puzzle. /puzzles replace swaps an open one.")
_NOT_FOR_SHARED = Message(
    "🌍 This server follows the shared daily, so its dictionary and edits don't apply to the "
    "daily puzzles. If a blocked word would be on the post, you get a puzzle of your own instead."
)
# Seven fields of this size and the lines above them fit the 6,000 characters of an embed.
_LONGEST_FIELD = 780
_LONGEST_OPTIONS = 200
_APPEALS_SHOWN = 5
_WORDS_NAMED = 25
_PUZZLES_NAMED = 4
_CHANGES = {
    # Translators: heads a list of words.
    Change.ADDED: Message("Added"),
    # Translators: heads a list of words.
    Change.REMOVED: Message("Removed"),
    # Translators: heads a list of words.
    Change.BLOCKED: Message("Blocked"),
    # Translators: heads a list of words.
    Change.UNBLOCKED: Message("Unblocked"),
}


def preview(upload: Preview) -> Screen:
    if upload.upload_id is None:
        lead = Message(
            "This list can make no puzzle, so it can't be switched on. It needs more words."
        )
    elif upload.replaces:
        lead = Message(
            "**Use** updates your list of this name and switches to it. Your edits stay."
        )
    else:
        lead = Message("Check that this looks right. Nothing changes until you press **Use**.")
    lines = [lead]
    if upload.kept:
        options = ", ".join(f"{option}: {value}" for option, value in upload.kept.items())
        options = clipped(plain(options), _LONGEST_OPTIONS)
        lines.append(Message("Kept from its last upload: {options}.", options=options))
    title = Message("Preview of {name}", name=plain(upload.name))
    embed = card(title, *lines, colour=BLUE if upload.upload_id else RED)
    for heading, findings in sections(upload.survey):
        text = joined("\n", [plain(each) for each in findings])
        embed.fields.append((heading, clipped(text, _LONGEST_FIELD)))
    if upload.upload_id is None:
        return Screen(embed)
    use = button(Message("Use"), "upload", upload.upload_id, "use", style=SUCCESS)
    return Screen(embed, [[use, button(Message("Cancel"), "upload", upload.upload_id, "cancel")]])


def checked(verdict: Verdict) -> Phrase:
    word, name = verdict.spelling.capitals(verdict.word), plain(verdict.list_name)
    return {
        Standing.COMMON: Message(
            "**{word}** is accepted and common, so puzzles and hints may use it.", word=word
        ),
        Standing.ADDED: Message(
            "**{word}** is accepted because a moderator added it. Added words are not common.",
            word=word,
        ),
        Standing.RARE: Message(
            "**{word}** is accepted but not common: "
            "it is too rare or too coarse for puzzles and hints.",
            word=word,
        ),
        Standing.BLOCKED: Message(
            "**{word}** is not accepted: a moderator blocked it. /dictionary add brings it back.",
            word=word,
        ),
        Standing.OFFENSIVE: Message(
            "**{word}** is not accepted: it is on the offensive list. "
            "/dictionary add overrides that.",
            word=word,
        ),
        Standing.REJECTED: Message(
            "**{word}** is not accepted: it isn't in {name}, and an appeal for it was rejected.",
            word=word,
            name=name,
        ),
        Standing.UNLISTED: Message(
            "**{word}** is not accepted: it isn't in {name}. /dictionary add puts it in.",
            word=word,
            name=name,
        ),
    }[verdict.standing]


def _named(groups: Iterable[tuple[Text, list[str]]], spelling: Spelling) -> list[Phrase]:
    return [
        layout(
            "**{label}:** {words}",
            label=label,
            words=listed([plain(quoted(word, spelling)) for word in words], _WORDS_NAMED),
        )
        for label, words in groups
        if words
    ]


def _titles(puzzles: list[StoredPuzzle]) -> Text:
    return listed(
        [modes.noun(each.mode, GAMES[each.game].noun) for each in puzzles], _PUZZLES_NAMED
    )


def _saved(saved: Saved, heading: Phrase, *lines: Phrase) -> Screen:
    """The warnings never say which word was an answer: moderators play too."""
    warnings = _named([(Message("⚠️ Still on today's post"), saved.on_show)], saved.spelling)
    if saved.closed:
        warnings.append(
            Message(
                "⚠️ **Closed, for showing a blocked word:** {puzzles}", puzzles=_titles(saved.closed)
            )
        )
    if saved.unanswerable:
        warnings.append(
            Message(
                "⚠️ **Every fair way to par in {puzzles} now has a blocked word.** "
                "Those words still score there, but hints and solutions can't show them. "
                "/dictionary rollback undoes this.",
                puzzles=_titles(saved.unanswerable),
            )
        )
    if saved.follows:
        warnings.append(_NOT_FOR_SHARED)
    return Screen(card(heading, *lines, *warnings, colour=GREEN, footer=_FROM_THE_NEXT))


def _now_using(saved: Saved, *lines: Phrase) -> Screen:
    return _saved(saved, Message("Now using {name}", name=plain(saved.revision.name)), *lines)


def switched(saved: Saved) -> Screen:
    number, summary = saved.revision.number, plain(saved.revision.summary)
    return _now_using(
        saved, Message("Version {number}: {summary}.", number=number, summary=summary)
    )


def rolled_back(outcome: RolledBack) -> Screen:
    saved, name = outcome.saved, plain(outcome.saved.revision.name)
    lines: list[Phrase] = [
        Message(
            "Version {number}: Rolled back to version {earlier}.",
            number=saved.revision.number,
            earlier=outcome.lists[-1].target.number,
        )
    ]
    if outcome.was_using != saved.revision.name:
        lines.append(
            Message("Switched from {old} to {new}.", old=plain(outcome.was_using), new=name)
        )
    for each in outcome.lists:
        own = plain(each.target.name)
        if each.upload_size is not None:
            lines.append(
                Plural(
                    "{name} is back to its upload of {count:,} word.",
                    "{name} is back to its upload of {count:,} words.",
                    each.upload_size,
                    name=own,
                )
            )
        labels = _CHANGES if own == name else _changes_in(own)
        lines += _named(
            [(labels[what], words) for what, words in each.words.items()], saved.spelling
        )
    return _now_using(saved, *lines)


def _changes_in(name: str) -> dict[Change, Message]:
    return {
        Change.ADDED: Message("Added in {name}", name=name),
        Change.REMOVED: Message("Removed in {name}", name=name),
        Change.BLOCKED: Message("Blocked in {name}", name=name),
        Change.UNBLOCKED: Message("Unblocked in {name}", name=name),
    }


def edited(outcome: Edited, *, block: bool) -> Screen:
    skipped = Message(
        "Skipped, as not {shortest} to {longest} letters",
        shortest=WORD_LENGTHS[0],
        longest=WORD_LENGTHS[-1],
    )
    groups = [
        (_CHANGES[Change.BLOCKED if block else Change.ADDED], outcome.changed),
        (Message("Already blocked") if block else Message("Already accepted"), outcome.already),
        (skipped, outcome.unusable),
    ]
    lines = _named(groups, outcome.spelling)
    if not outcome.saved:
        return Screen(card(Message("Nothing changed"), *lines))
    heading = Message("Saved as version {number}", number=outcome.saved.revision.number)
    return _saved(outcome.saved, heading, *lines)


def lists(states: list[ListState]) -> Screen:
    newest = max(state.revision.number for state in states)
    lines = []
    for state in states:
        added, blocked = len(state.edits.added), len(state.edits.blocked)
        edits = Message("{added:,} added, {blocked:,} blocked", added=added, blocked=blocked)
        parts: list[Text | None] = [
            f"**{plain(state.revision.name)}**",
            Plural("{count:,} word", "{count:,} words", state.size),
            # Translators: marks the dictionary that comes with the bot.
            Message("bundled") if state.revision.list_id is None else None,
            edits if state.edits else None,
            Message("✅ in use") if state.revision.number == newest else None,
        ]
        lines.append(joined(" · ", parts))
    return Screen(card(Message("This server's dictionaries"), *lines))


def history(revisions: list[Revision], page: int) -> Screen:
    embed = card(
        Message("Dictionary history"),
        *map(_history_line, revisions),
        footer=Message("/dictionary rollback restores a version."),
    )
    newer = [button(Message("Newer"), "history", page - 1)] if page else []
    older = [button(Message("Older"), "history", page + 1)] if revisions[-1].number > 1 else []
    return Screen(embed, [newer + older])


def _history_line(revision: Revision) -> Phrase:
    name: Text = f"**{plain(revision.name)}**"
    if revision.deleted:
        name = Message("{name} (upload deleted)", name=name)
    summary = plain(revision.summary)
    if revision.user_id:
        # Translators: a change of dictionary, and who made it.
        summary = Message("{summary} by {who}", summary=summary, who=f"<@{revision.user_id}>")
    line = labelled(layout("`{number}` {name}", number=revision.number, name=name), summary)
    return joined(", ", [line, when(revision.made_at, "f") if revision.made_at else None])


def appeals(queue: Queue, news: Phrase | None = None) -> Screen:
    spelling, shown = queue.dictionary.spelling, queue.words[:_APPEALS_SHOWN]
    # No spelling is known for a word that the list lacks.
    unlisted = WordList(frozenset(), frozenset(), frozenset(), spelling=spelling).of_length
    lines = [
        joined(
            " · ",
            [
                linked(word, unlisted(len(word))),
                Plural("{count:,} request", "{count:,} requests", n),
            ],
        )
        for word, n in shown
    ]
    if more := len(queue.words) - len(shown):
        # Translators: below a list of words.
        lines.append(Plural("and {count:,} more", "and {count:,} more", more))
    embed = card(
        Message("Appeals for {name}", name=plain(queue.dictionary.revision.name)),
        news and layout("{news}\n", news=news),
        *lines or [Message("No words are waiting.")],
        footer=Message("Accepted words count from the next puzzle."),
    )
    return Screen(embed, [_decisions(word, spelling.capitals(word)) for word, _ in shown])


def _decisions(word: str, shown: str) -> list[Button]:
    return [
        button(Message("Accept {word}", word=shown), "decide", word, "accept", style=SUCCESS),
        button(Message("Reject {word}", word=shown), "decide", word, "reject", style=DANGER),
    ]


def offer_appeal(context: PlayContext, word: str) -> Remedy:
    if can_appeal(context, word):
        return Remedy(button(Message("This is a word"), "appeal", context.puzzle.id, word))
    return Remedy(why_none=None if has_moderators(context) else NO_APPEALS)
