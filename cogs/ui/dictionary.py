"""What moderators see of their dictionaries."""

from bot.i18n import joined
from bot.puzzles.typed import quoted
from bot.puzzles.wording import counted
from bot.services.dictionary.appeals import Queue
from bot.services.dictionary.changes import Saved
from bot.services.dictionary.dictionaries import ListState
from bot.services.dictionary.editing import Edited
from bot.services.dictionary.rollback import RolledBack
from bot.services.dictionary.uploads import Preview
from bot.storage.tables.puzzles import StoredPuzzle
from bot.storage.tables.revisions import Revision
from bot.words.spelling import Spelling
from bot.words.wordlist import WORD_LENGTHS
from cogs.ui.screen import BLUE, DANGER, GREEN, RED, SUCCESS, Screen, button, card
from cogs.ui.survey import sections
from cogs.ui.text import clipped, linked, listed, plain, when

_FROM_THE_NEXT = "It applies from the next puzzle. /puzzles replace swaps an open one."
# Seven fields of this size and the lines above them fit the 6,000 characters of an embed.
_LONGEST_FIELD = 780
_LONGEST_OPTIONS = 200
_APPEALS_SHOWN = 5
_WORDS_NAMED = 25
_PUZZLES_NAMED = 4


def preview(upload: Preview) -> Screen:
    if upload.upload_id is None:
        lead = "This list can make no puzzle, so it can't be switched on. It needs more words."
    elif upload.replaces:
        lead = "**Use** updates your list of this name and switches to it. Your edits stay."
    else:
        lead = "Check that this looks right. Nothing changes until you press **Use**."
    if upload.kept:
        kept = clipped(plain(", ".join(upload.kept)), _LONGEST_OPTIONS)
        lead += f"\nKept from its last upload: {kept}."
    embed = card(f"Preview of {plain(upload.name)}", lead, colour=BLUE if upload.upload_id else RED)
    for heading, lines in sections(upload.survey):
        text = clipped(joined("\n", map(plain, lines)), _LONGEST_FIELD)
        embed.fields.append((heading, text))
    if upload.upload_id is None:
        return Screen(embed)
    use = button("Use", "upload", upload.upload_id, "use", style=SUCCESS)
    return Screen(embed, [[use, button("Cancel", "upload", upload.upload_id, "cancel")]])


def _named(groups: dict[str, list[str]], spelling: Spelling) -> list[str]:
    return [
        f"**{label}:** {listed([plain(quoted(word, spelling)) for word in words], _WORDS_NAMED)}"
        for label, words in groups.items()
        if words
    ]


def _titles(puzzles: list[StoredPuzzle]) -> str:
    names = {"daily": "today's {}", "coop": "a co-op", "race": "a race", "challenge": "a challenge"}
    return listed([names[each.mode.name].format(each.game) for each in puzzles], _PUZZLES_NAMED)


def _saved(saved: Saved, heading: str, *lines: str) -> Screen:
    """The warnings never say which word was an answer: moderators play too."""
    warnings = _named({"⚠️ Still on today's post": saved.on_show}, saved.spelling)
    if saved.closed:
        warnings.append(f"⚠️ **Closed, for showing a blocked word:** {_titles(saved.closed)}")
    if saved.unanswerable:
        warnings.append(
            f"⚠️ **Every fair way to par in {_titles(saved.unanswerable)} now has a blocked "
            "word.** Those words still score there, but hints and solutions can't show them. "
            "/dictionary rollback undoes this."
        )
    return Screen(card(heading, *lines, *warnings, colour=GREEN, footer=_FROM_THE_NEXT))


def switched(saved: Saved) -> Screen:
    revision = saved.revision
    line = f"Version {revision.number}: {plain(revision.summary)}."
    return _saved(saved, f"Now using {plain(revision.name)}", line)


def rolled_back(outcome: RolledBack) -> Screen:
    saved, name = outcome.saved, plain(outcome.saved.revision.name)
    target = outcome.lists[-1].target
    lines = [f"Version {saved.revision.number}: Rolled back to version {target.number}."]
    if outcome.was_using != saved.revision.name:
        lines.append(f"Switched from {plain(outcome.was_using)} to {name}.")
    for each in outcome.lists:
        own = plain(each.target.name)
        if each.upload:
            lines.append(f"{own} is {each.upload}.")
        where = "" if own == name else f" in {own}"
        lines += _named({what + where: words for what, words in each.words.items()}, saved.spelling)
    return _saved(saved, f"Now using {name}", *lines)


def edited(outcome: Edited, *, block: bool) -> Screen:
    groups = {
        "Blocked" if block else "Added": outcome.changed,
        "Already blocked" if block else "Already accepted": outcome.already,
        f"Skipped, as not {WORD_LENGTHS[0]} to {WORD_LENGTHS[-1]} letters": outcome.unusable,
    }
    lines = _named(groups, outcome.spelling)
    if not outcome.saved:
        return Screen(card("Nothing changed", *lines))
    return _saved(outcome.saved, f"Saved as version {outcome.saved.revision.number}", *lines)


def lists(states: list[ListState]) -> Screen:
    newest = max(state.revision.number for state in states)
    lines = []
    for state in states:
        facts = [counted(state.size, "word"), "bundled" if state.revision.list_id is None else ""]
        if state.edits:
            facts.append(f"{len(state.edits.added):,} added, {len(state.edits.blocked):,} blocked")
        facts.append("✅ in use" if state.revision.number == newest else "")
        lines.append(" · ".join([f"**{plain(state.revision.name)}**", *filter(None, facts)]))
    return Screen(card("This server's dictionaries", *lines))


def history(revisions: list[Revision], page: int) -> Screen:
    lines = []
    for revision in revisions:
        who = f" by <@{revision.user_id}>" if revision.user_id else ""
        at = f", {when(revision.made_at, 'f')}" if revision.made_at else ""
        gone = " (upload deleted)" if revision.deleted else ""
        what = f"**{plain(revision.name)}**{gone}: {plain(revision.summary)}"
        lines.append(f"`{revision.number}` {what}{who}{at}")
    embed = card("Dictionary history", *lines, footer="/dictionary rollback restores a version.")
    newer = [button("Newer", "history", page - 1)] if page else []
    older = [button("Older", "history", page + 1)] if revisions[-1].number > 1 else []
    return Screen(embed, [newer + older])


def appeals(queue: Queue, news: str | None = None) -> Screen:
    spelling, shown = queue.dictionary.spelling, queue.words[:_APPEALS_SHOWN]
    lines = [f"{linked(word, spelling)} · {counted(asked, 'request')}" for word, asked in shown]
    if more := len(queue.words) - len(shown):
        lines.append(f"and {more:,} more")
    embed = card(
        f"Appeals for {plain(queue.dictionary.revision.name)}",
        news and f"{news}\n",
        *lines or ["No words are waiting."],
        footer="Accepted words count from the next puzzle.",
    )
    rows = [
        [
            button(f"Accept {spelling.capitals(word)}", "decide", word, "accept", style=SUCCESS),
            button(f"Reject {spelling.capitals(word)}", "decide", word, "reject", style=DANGER),
        ]
        for word, _ in shown
    ]
    return Screen(embed, rows)
