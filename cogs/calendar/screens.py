"""What moderators see of their queue."""

from collections.abc import Sequence, Set

from bot.core.servers.guilds import Guild
from bot.features.calendar.forecast import Outlook
from bot.features.calendar.picking import Preview
from bot.features.calendar.queue import Batch, Removed, fingerprint
from bot.features.calendar.queued import Queued
from bot.i18n import Message, Phrase, Plural, Text, joined, layout, listed, long_date
from bot.puzzles.game import DIFFICULTY_NAMES
from bot.puzzles.games import GAMES
from bot.words.spelling import Spelling
from cogs.calendar.effects import RISKS, learnt
from cogs.framework.screens.screen import GOLD, GREEN, SUCCESS, Button, Screen, button, card
from cogs.framework.screens.text import name, plain
from cogs.panel.calendar import BACK

_MOST_IN_A_NOTICE = 10
_MOST_NAMED = 6
# Translators: a puzzle of the shift game.
_KINDS = {"shift": Message("Lock")}
_NO_RANK = Message("You'll keep your streak by playing what you queue, but won't rank on it.")
_CAUSES = {
    "skipped": Message("No puzzles were posted on that date."),
    "game_off": Message("That game was turned off."),
    "following": Message("The server was following the shared daily."),
    "blocked": Message("One of its words is now blocked, so I made a puzzle in its place."),
    "unlisted": Message(
        "The dictionary in use lacks one of its words, so I made a puzzle in its place."
    ),
    "unsolvable": Message(
        "It no longer works with the dictionary in use, so I made a puzzle in its place."
    ),
}


def _words(entry: Queued, spelling: Spelling) -> str:
    return spelling.capitals(f"{entry.start} → {entry.goal or entry.word}")


def kind(game: str) -> Text:
    return _KINDS.get(game, GAMES[game].title)


def place(entry: Queued) -> Phrase:
    return layout("**{date}** · {game}", date=long_date(entry.date), game=kind(entry.game))


def puzzle(entry: Queued, is_seen: bool, spelling: Spelling) -> Phrase:
    """A ladder's ends are as good as its answer, since /solve takes them until its day."""
    # Translators: in place of a queued puzzle's words.
    words = _words(entry, spelling) if is_seen else Message("words hidden")
    return joined(" · ", (kind(entry.game), words, Message("Par {par}", par=entry.par)))


def _line(entry: Queued, is_seen: bool, spelling: Spelling) -> Phrase:
    day, title = layout("**{date}**", date=long_date(entry.date)), entry.title
    return joined(" · ", (day, puzzle(entry, is_seen, spelling), title and plain(title)))


def _lines(entries: Sequence[Queued], seen: Set[int], spelling: Spelling) -> list[Text]:
    lines: list[Text] = [_line(each, each.id in seen, spelling) for each in entries[:_MOST_NAMED]]
    return lines + _more(len(entries) - _MOST_NAMED)


def warning(outlook: Outlook) -> Phrase | None:
    if outlook.entry.cause:
        return Message("⚠️ Not used. {why}", why=_CAUSES[outlook.entry.cause])
    if outlook.risk:
        return Message("⚠️ At risk. {why}.", why=RISKS[outlook.risk])
    return Message("⚠️ Par needs unusual words.") if outlook.unusual_par else None


def _more(count: int) -> list[Text]:
    return [Plural("And {count} more.", "And {count} more.", count)] if count > 0 else []


def why_nothing_posts(guild: Guild) -> Phrase | None:
    if not guild.channel_id:
        return Message("⚠️ Nothing is posted until you set up the daily post.")
    if guild.paused:
        return Message("⚠️ The daily posts are paused. Resume them in time, under Daily post.")
    if guild.follows:
        return Message(
            "⚠️ This server follows the shared daily, so the queue isn't used. "
            "Change that in time, under Daily post."
        )
    return None


def buttons(batch: Batch) -> list[list[Button]]:
    queue = button(
        Message("Queue"), "enqueue", batch.id, fingerprint(batch.replaces), style=SUCCESS
    )
    return [[queue, button(Message("Cancel"), "unqueue", batch.id), BACK]]


def before_queueing(batch: Batch) -> list[Text | None]:
    """What to know before pressing Queue."""
    lines: list[Text | None] = [why_nothing_posts(batch.guild), _NO_RANK]
    if batch.replaces:
        lines += [
            "",
            Message("⚠️ This will replace:"),
            *_lines(batch.replaces, batch.seen, batch.spelling),
        ]
    return lines


def preview(found: Preview) -> Screen:
    batch, picked, (entry,) = found.batch, found.picked, found.batch.entries
    capitals = batch.spelling.capitals
    lines: list[Text | None] = [
        layout("**{title}**", title=plain(entry.title)) if entry.title else None,
        layout("## {words}", words=_words(entry, batch.spelling)),
        Message(
            "**{game}** · Par {par} · {difficulty}",
            game=GAMES[entry.game].title,
            par=entry.par,
            difficulty=DIFFICULTY_NAMES[entry.difficulty],
        ),
    ]
    if picked.fair:
        lines.append(Message("Familiar words reach par."))
    elif found.familiar:
        lines.append(
            Plural(
                "⚠️ Par needs unusual words. Familiar words, and so hints, take {count} move.",
                "⚠️ Par needs unusual words. Familiar words, and so hints, take {count} moves.",
                len(found.familiar) - 1,
            )
        )
    else:
        lines.append(
            Message(
                "⚠️ Every route needs unusual words. Few will finish, hints won't get them "
                "started, and the recap will show no answer."
            )
        )
    if found.withheld:
        lines.append(Message("I've left out the route, as it could spoil a ladder that is open."))
    elif entry.goal:
        lines.append(layout("||{route}||", route=capitals(" → ".join(picked.answer))))
    if picked.added:
        lines.append(
            Message(
                "Not in the dictionary, so accepted for this puzzle alone: {words}.",
                words=listed([capitals(each) for each in sorted(picked.added)], _MOST_NAMED),
            )
        )
    if found.repeats:
        lines.append(Message("⚠️ This server has had this puzzle, or has it queued already."))
    elif found.overlaps:
        lines.append(
            Message("⚠️ Its route shares four or more words with a daily within 30 days of it.")
            if entry.goal
            else Message("⚠️ Another daily within 30 days of this one has the same answer.")
        )
    if found.spoils:
        lines.append(
            Message(
                "⚠️ A queued ladder or title would give away the lock's word for {dates}.",
                dates=listed([long_date(each) for each in found.spoils], _MOST_NAMED),
            )
        )
    if found.learnt:
        lines.append(learnt(found.learnt))
    if found.on_show:
        lines.append(Message("⚠️ A puzzle that is open now would give away this lock's word."))
    heading = Message("Queue this for {date}?", date=long_date(entry.date))
    return Screen(card(heading, *lines, "", *before_queueing(batch)), buttons(batch))


def confirmed(batch: Batch, outlooks: Sequence[Outlook]) -> Screen:
    """The dictionary may have changed since the preview, so any at risk come first."""
    shown = sorted(outlooks, key=lambda each: not each.risk)[:_MOST_NAMED]
    lines: list[Text | None] = [
        line for each in shown for line in (_line(each.entry, True, batch.spelling), warning(each))
    ]
    lines += _more(len(outlooks) - _MOST_NAMED)
    if batch.replaces:
        lines += ["", Message("It replaced:"), *_lines(batch.replaces, batch.seen, batch.spelling)]
    heading = Plural("Queued {count} puzzle", "Queued {count} puzzles", len(batch.entries))
    return Screen(card(heading, *lines, "", why_nothing_posts(batch.guild), colour=GREEN), [[BACK]])


def overtaken(batch: Batch) -> Screen:
    """Another puzzle was queued for one of its days after the preview was drawn."""
    heading = Message("The queue has changed. Queue it anyway?")
    lines = _lines(batch.entries, {each.id for each in batch.entries}, batch.spelling)
    return Screen(card(heading, *lines, "", *before_queueing(batch), colour=GOLD), buttons(batch))


def removed(gone: Removed) -> Screen:
    lines = _lines(gone.entries, gone.seen, gone.spelling)
    return Screen(card(Message("Removed from the queue"), *lines), [[BACK]])


def missed_notice(server: str, entries: Sequence[Queued]) -> Screen:
    """It has no word or title, since the puzzle may be queued again."""
    lines = [joined(" · ", (place(each), _CAUSES[each.cause])) for each in entries if each.cause]
    return Screen(
        card(
            Plural(
                "{count} queued puzzle wasn't used",
                "{count} queued puzzles weren't used",
                len(lines),
            ),
            Message("For the moderators of {server}:", server=name(server)),
            *lines[:_MOST_IN_A_NOTICE],
            *_more(len(lines) - _MOST_IN_A_NOTICE),
            "",
            Message("The panel's Calendar can show the words, if you'd like to queue them again."),
            colour=GOLD,
        )
    )
