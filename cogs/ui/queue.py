"""What moderators see of their queue."""

from collections.abc import Sequence
from math import ceil

from bot.i18n import Message, Phrase, Plural, Text, joined, layout, listed, long_date
from bot.puzzles.games import GAMES
from bot.services.calendar.picking import Preview
from bot.services.calendar.queue import MOST_QUEUED, Batch, Listing
from bot.storage.tables.guilds import Guild
from bot.storage.tables.queued import Queued
from bot.words.spelling import Spelling
from cogs.ui.posts import DIFFICULTY_NAMES
from cogs.ui.screen import GOLD, GREEN, SUCCESS, Button, Screen, button, card
from cogs.ui.text import name, plain

_PAGE = 10
_MOST_NAMED = 6
_NO_RANK = Message("You'll keep your streak by playing what you queue, but won't rank on it.")
_CAUSES = {
    "skipped": Message("No puzzles were posted on that date."),
    "game_off": Message("That game was turned off."),
    "following": Message("The server was following the shared daily."),
    "blocked": Message("One of its words is now blocked, so I made a puzzle in its place."),
    "unsolvable": Message(
        "It no longer works with the dictionary in use, so I made a puzzle in its place."
    ),
}


def _words(entry: Queued, spelling: Spelling) -> str:
    return spelling.capitals(f"{entry.start} → {entry.goal or entry.word}")


def _place(entry: Queued) -> Phrase:
    return layout("**{date}** · {game}", date=long_date(entry.date), game=GAMES[entry.game].title)


def _line(entry: Queued, spelling: Spelling) -> Phrase:
    par, title = Message("Par {par}", par=entry.par), entry.title and plain(entry.title)
    return joined(" · ", (_place(entry), _words(entry, spelling), par, title))


def _lines(entries: Sequence[Queued], spelling: Spelling) -> list[Text]:
    lines: list[Text] = [_line(each, spelling) for each in entries[:_MOST_NAMED]]
    return lines + _more(len(entries) - _MOST_NAMED)


def _more(count: int) -> list[Text]:
    return [Plural("And {count} more.", "And {count} more.", count)] if count > 0 else []


def _why_nothing_posts(guild: Guild) -> Phrase | None:
    if not guild.channel_id:
        return Message("⚠️ Nothing is posted until you run `/puzzles setup`.")
    if guild.paused:
        return Message("⚠️ The daily posts are paused. Run `/puzzles resume` in time.")
    if guild.follows:
        return Message(
            "⚠️ This server follows the shared daily, so the queue isn't used. "
            "Run `/puzzles settings source:own` in time."
        )
    return None


def buttons(batch: Batch) -> list[list[Button]]:
    queue = button(Message("Queue"), "enqueue", batch.id, style=SUCCESS)
    return [[queue, button(Message("Cancel"), "unqueue", batch.id)]]


def before_queueing(batch: Batch) -> list[Text | None]:
    """What to know before pressing Queue."""
    lines: list[Text | None] = [_why_nothing_posts(batch.guild), _NO_RANK]
    if batch.replaces:
        lines += ["", Message("⚠️ This will replace:"), *_lines(batch.replaces, batch.spelling)]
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
        lines.append(Message("I've left out the route, as it could spoil today's shared ladder."))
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
    if found.spoils:
        lines.append(
            Message(
                "⚠️ A queued ladder or title would give away the lock's word for {dates}.",
                dates=listed([long_date(each) for each in found.spoils], _MOST_NAMED),
            )
        )
    heading = Message("Queue this for {date}?", date=long_date(entry.date))
    return Screen(card(heading, *lines, "", *before_queueing(batch)), buttons(batch))


def confirmed(batch: Batch) -> Screen:
    lines = _lines(batch.entries, batch.spelling)
    if batch.replaces:
        lines += ["", Message("It replaced:"), *_lines(batch.replaces, batch.spelling)]
    heading = Plural("Queued {count} puzzle", "Queued {count} puzzles", len(batch.entries))
    footer = Message("/queue list shows the whole queue.")
    return Screen(
        card(heading, *lines, "", _why_nothing_posts(batch.guild), colour=GREEN, footer=footer)
    )


def cancelled() -> Screen:
    return Screen(text=Message("Cancelled. Nothing was queued."))


def removed(entries: Sequence[Queued], spelling: Spelling) -> Screen:
    return Screen(card(Message("Removed from the queue"), *_lines(entries, spelling)))


def listing(found: Listing, page: int) -> Screen:
    entries = found.waiting + found.missed
    if not entries:
        return Screen(
            text=Message(
                "Nothing is queued. Choose a day's puzzles with `/queue ladder`, "
                "`/queue shift` or `/queue theme`."
            )
        )
    pages = ceil(len(entries) / _PAGE)
    page = min(page, pages - 1)
    lines: list[Text | None] = [_why_nothing_posts(found.guild)]
    for entry in entries[page * _PAGE : (page + 1) * _PAGE]:
        lines.append(_line(entry, found.spelling))
        if entry.cause:
            lines.append(Message("⚠️ Not used. {why}", why=_CAUSES[entry.cause]))
    footer = Message(
        "{queued} of {most} places used · Dates are in {zone} · Page {page} of {pages}",
        queued=len(found.waiting),
        most=MOST_QUEUED,
        zone=found.guild.timezone,
        page=page + 1,
        pages=pages,
    )
    turns = [
        button(Message("Previous"), "queued", page - 1, disabled=page == 0),
        button(Message("Next"), "queued", page + 1, disabled=page == pages - 1),
    ]
    return Screen(card(Message("The queue"), *lines, footer=footer), [turns] if pages > 1 else [])


def missed_notice(server: str, entries: Sequence[Queued]) -> Screen:
    """It has no word or title, since the puzzle may be queued again."""
    lines = [joined(" · ", (_place(each), _CAUSES[each.cause])) for each in entries if each.cause]
    return Screen(
        card(
            Plural(
                "{count} queued puzzle wasn't used",
                "{count} queued puzzles weren't used",
                len(lines),
            ),
            Message("For the moderators of {server}:", server=name(server)),
            *lines[:_PAGE],
            *_more(len(lines) - _PAGE),
            "",
            Message("`/queue list` has the words, if you'd like to queue them for another day."),
            colour=GOLD,
        )
    )
