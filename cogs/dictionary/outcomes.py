"""What a moderator is told after a change of dictionary."""

from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

from bot.core.days import conditions
from bot.core.days.puzzles import StoredPuzzle
from bot.features.dictionary.changes import Saved
from bot.features.dictionary.editing import Edited
from bot.features.dictionary.rollback import RolledBack
from bot.features.dictionary.summaries import Change
from bot.i18n import Message, Phrase, Plural, Text, layout, listed
from bot.puzzles import modes
from bot.puzzles.games import GAMES
from bot.puzzles.typed import quoted
from bot.words.spelling import Spelling
from bot.words.wordlist import WORD_LENGTHS
from cogs.dictionary.overview import NOT_FOR_SHARED
from cogs.framework import effects
from cogs.framework.effects import Fields, with_effects
from cogs.framework.replies.reply import Reply
from cogs.framework.screens.screen import GREEN, Screen, back, button, card
from cogs.framework.screens.text import plain

Outcome = TypeVar("Outcome")

_FROM_THE_NEXT = Message("It applies from the next puzzle. Daily post can replace an open one.")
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


async def make(reply: Reply, change: Callable[[], Awaitable[Outcome]]) -> tuple[Outcome, Fields]:
    """A change's outcome, and what it does to the server's plans."""
    before = await conditions.of(reply.bot.runtime, reply.guild.id)
    outcome = await change()
    return outcome, await effects.since(reply.bot.runtime, before, reply.as_member)


async def report(
    reply: Reply, change: Callable[[], Awaitable[Outcome]], draw: Callable[[Outcome], Screen]
) -> None:
    outcome, touched = await make(reply, change)
    await reply.go_to(with_effects(draw(outcome), touched))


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
                "You can undo this in History.",
                puzzles=_titles(saved.unanswerable),
            )
        )
    if saved.follows:
        warnings.append(NOT_FOR_SHARED)
    undo = button(Message("Undo"), "rollback", saved.revision.number)
    shown = card(heading, *lines, *warnings, colour=GREEN, footer=_FROM_THE_NEXT)
    return Screen(shown, [[undo, back("dictionary")]])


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
    # No Undo here: it would go a step further back, not reverse the rollback.
    return Screen(_now_using(saved, *lines).card, [[back("history", 0)]])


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
        return Screen(card(Message("Nothing changed"), *lines), [[back("dictionary")]])
    heading = Message("Saved as version {number}", number=outcome.saved.revision.number)
    return _saved(outcome.saved, heading, *lines)
