"""What moderators see of their dictionaries."""

from bot.puzzles.typed import quoted
from bot.puzzles.wording import counted
from bot.services.appeals import Queue
from bot.services.dictionaries import Shelved
from bot.services.editing import Edited
from bot.services.uploads import Preview
from bot.storage.revisions import Revision
from bot.words.wordlist import WORD_LENGTHS
from cogs.ui.screen import BLUE, DANGER, GREEN, RED, SUCCESS, Screen, button, card
from cogs.ui.text import clipped, linked, listed, plain, when

_FROM_THE_NEXT = "It applies from the next puzzle. /puzzles replace swaps an open one."
# Seven fields of this size fit the 6,000 characters of an embed.
_LONGEST_FIELD = 800
_APPEALS_SHOWN = 5
_WORDS_NAMED = 25


def preview(upload: Preview) -> Screen:
    if upload.upload_id is None:
        lead = "This list can make no puzzle, so it can't be switched on. It needs more words."
    elif upload.replaces:
        lead = "**Use** updates your list of this name and switches to it. Your edits stay."
    else:
        lead = "Check that this looks right. Nothing changes until you press **Use**."
    embed = card(f"Preview of {plain(upload.name)}", lead, colour=BLUE if upload.upload_id else RED)
    for heading, lines in upload.survey.facts.items():
        text = clipped("\n".join(map(plain, lines)), _LONGEST_FIELD)
        embed.add_field(name=heading, value=text, inline=False)
    if upload.upload_id is None:
        return Screen(embed)
    use = button("Use", "upload", upload.upload_id, "use", style=SUCCESS)
    return Screen(embed, [[use, button("Cancel", "upload", upload.upload_id, "cancel")]])


def switched(revision: Revision) -> Screen:
    heading = f"Now using {plain(revision.name)}"
    line = f"Version {revision.number}: {plain(revision.summary)}."
    return Screen(card(heading, line, colour=GREEN, footer=_FROM_THE_NEXT))


def edited(outcome: Edited, on_show: set[str], *, block: bool) -> Screen:
    groups = {
        "Blocked" if block else "Added": outcome.changed,
        "Already blocked" if block else "Already accepted": outcome.already,
        f"Skipped, as not {WORD_LENGTHS[0]} to {WORD_LENGTHS[-1]} letters": outcome.unusable,
        "⚠️ Still on today's post": [word for word in outcome.changed if word in on_show],
    }
    lines = (
        f"**{label}:** {listed([plain(quoted(w, outcome.spelling)) for w in words], _WORDS_NAMED)}"
        for label, words in groups.items()
        if words
    )
    if not outcome.revision:
        return Screen(card("Nothing changed", *lines))
    heading = f"Saved as version {outcome.revision.number}"
    return Screen(card(heading, *lines, colour=GREEN, footer=_FROM_THE_NEXT))


def lists(states: list[Shelved]) -> Screen:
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
        gone = " (list deleted)" if revision.deleted else ""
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
