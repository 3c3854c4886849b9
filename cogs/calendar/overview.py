"""The queue on the panel: its line on the home, its days in the Calendar, and one day."""

from collections.abc import Sequence
from contextlib import suppress

from bot.errors import Refusal
from bot.features.calendar import queue, viewing
from bot.features.calendar.forecast import Outlook
from bot.features.calendar.queued import Queued
from bot.features.calendar.viewing import View
from bot.i18n import Message, Plural, Text, joined, layout, listed, long_date
from bot.puzzles.games import GAMES
from cogs.calendar import screens
from cogs.framework.replies.reply import Reply
from cogs.framework.screens import selects
from cogs.framework.screens.confirming import confirmation
from cogs.framework.screens.paging import page_line, page_of, pager
from cogs.framework.screens.screen import (
    DANGER,
    GOLD,
    PRIMARY,
    Button,
    Screen,
    Section,
    back,
    button,
    card,
)
from cogs.framework.screens.selects import Option
from cogs.framework.screens.text import plain
from cogs.panel import calendar, parts

DAYS_ON_A_PAGE = 7
_MOST_NAMED = 3
_NOTHING = Message("Nothing is queued")
PICKS = {"ladder": Message("Pick a ladder"), "shift": Message("Pick a lock")}
THEME = Message("Themed week")


async def summary(reply: Reply) -> parts.Part:
    found = await queue.listing(reply.bot.runtime, reply.guild.id)
    waiting = []
    # A search that is turned away must not keep a moderator from the rest of the panel.
    with suppress(Refusal):
        if at_risk := await viewing.days_at_risk(reply.bot.runtime, found):
            warning = Plural(
                "⚠️ {count} queued day is at risk: {dates}.",
                "⚠️ {count} queued days are at risk: {dates}.",
                len(at_risk),
                dates=listed([long_date(day) for day in at_risk], _MOST_NAMED),
            )
            page = found.dates.index(at_risk[0]) // DAYS_ON_A_PAGE
            waiting.append(Section(warning, button(Message("See why"), "calendar", page)))
    count = len({each.date for each in found.waiting})
    state = Plural("{count} day is queued", "{count} days are queued", count)
    return calendar.part(state if count else _NOTHING, waiting)


async def plans(reply: Reply, number: int) -> calendar.Plans:
    found = await queue.listing(reply.bot.runtime, reply.guild.id)
    page = page_of(found.dates, number, DAYS_ON_A_PAGE)
    entries = [each for day in page.items for each in found.on(day)]
    view = await viewing.of(reply.bot.runtime, reply.as_member, entries)
    lines: list[Text | None] = [screens.why_nothing_posts(found.guild)]
    options = []
    for day in page.items:
        outlooks = [each for each in view.outlooks if each.entry.date == day]
        lines += [_heading(outlooks), *_puzzles(outlooks, view)]
        flag = "⚠️ " if any(each.risk or each.entry.cause for each in outlooks) else ""
        options.append(Option(layout("{flag}{date}", flag=flag, date=long_date(day)), day))
    if not options:
        lines.append(Message("Nothing is queued, so I make each day's puzzles myself."))
    small_print = Message(
        "{queued} of {most} places used · Dates are in {zone}",
        queued=len(found.waiting),
        most=queue.MOST_QUEUED,
        zone="UTC" if found.guild.follows else found.guild.timezone,
    )
    note = joined(" · ", (small_print, page_line(page.number, page.count)))
    rows = [
        [selects.one_of(Message("Show or remove a day…"), options, "queuedday")] if options else [],
        pager("calendar", page=page.number, pages=page.count),
        [button(THEME, "theme", style=PRIMARY)],
        [button(label, "handpick", game) for game, label in PICKS.items()],
    ]
    return calendar.Plans(joined("\n", (*lines, layout("-# {note}", note=note))), rows)


def _heading(outlooks: Sequence[Outlook]) -> Text:
    titles = dict.fromkeys(each.entry.title for each in outlooks)
    day = layout("**{date}**", date=long_date(outlooks[0].entry.date))
    return joined(" · ", (day, *(plain(title) for title in titles if title)))


def _puzzles(outlooks: Sequence[Outlook], view: View) -> list[Text | None]:
    return [
        line
        for each in outlooks
        for line in (
            screens.puzzle(each.entry, each.entry.id in view.seen, view.spelling),
            screens.warning(each),
        )
    ]


def one_day(view: View, notice: Text | None = None) -> Screen:
    entries = [each.entry for each in view.outlooks]
    day, games = entries[0].date, {each.game: screens.kind(each.game) for each in entries}
    # A date may have been missed more than once. The next gets a button once this one is seen.
    unseen = {each.game: each.id for each in entries if each.id not in view.seen}
    rows = [
        [
            button(Message("Show: {game}", game=games[game]), "peek", entry_id)
            for game, entry_id in unseen.items()
        ],
        [
            button(Message("Remove: {game}", game=kind), "dropday", day, game)
            for game, kind in games.items()
        ],
        [button(Message("Remove the day"), "dropday", day, "")] if len(games) > 1 else [],
        [calendar.BACK],
    ]
    lines = _heading(view.outlooks), *_puzzles(view.outlooks, view)
    return Screen(card(Message("The queue"), *lines), rows, notice)


def _to_day(day: str) -> Button:
    return back("queuedday", day)


def confirm_removal(view: View, game: str) -> Screen:
    entries = [each.entry for each in view.outlooks]
    day = entries[0].date
    what = joined(" · ", (long_date(day), screens.kind(game) if game else None))
    # Translators: {what} is a date, perhaps with a game.
    yes = Message("Remove {what}", what=what)
    return confirmation(
        Message("Remove {what}?", what=what),
        *_puzzles(view.outlooks, view),
        yes=button(yes, "dropit", day, game, queue.fingerprint(entries)),
        no=_to_day(day),
    )


def confirm_reveal(entry: Queued) -> Screen:
    cost = Message(
        "If you see its words, you'll keep your streak by playing it, but won't rank on it."
    )
    label = Message(
        # Translators: a button, as in "Show shift of Friday 9 January". At most 80 characters.
        "Show {game} of {date}",
        game=GAMES[entry.game].noun,
        date=long_date(entry.date),
    )
    choices = [button(label, "reveal", entry.id, style=DANGER), _to_day(entry.date)]
    shown = card(Message("See this puzzle?"), screens.place(entry), cost, colour=GOLD)
    return Screen(shown, [choices])
