"""What a change of dictionary or settings does to queued days and tournaments."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.features.calendar.forecast import Difference, Touched
from bot.features.calendar.queued import Queued
from bot.i18n import Message, Phrase, Text, joined, layout, listed, long_date
from bot.puzzles.games import GAMES
from cogs.framework.screens.screen import GOLD, Screen, card
from cogs.framework.screens.text import clipped
from cogs.tournaments.screens import PAUSED, headline

_MOST_NAMED = 12
_LONGEST_FIELD = 1000
RISKS = {
    "skipped": Message("Not posted if the pause lasts until then"),
    "game_off": Message("Won't be posted, as the game is turned off"),
    "following": Message("Won't be posted, as this server follows the shared daily"),
    "blocked": Message("Won't be posted, as one of its words is blocked"),
    "unlisted": Message("Won't be posted, as the dictionary in use lacks one of its words"),
    "unsolvable": Message("Won't be posted, as it doesn't work with the dictionary in use"),
}
# Translators: this and the next are headings, above the dates of queued puzzles.
_BACK = Message("Will be posted after all")
_CHANGED = Message("Will be posted with a change")


def with_touched(screen: Screen, touched: Touched | None) -> Screen:
    """It names no word, since moderators play too."""
    fields = [(name, clipped(text, _LONGEST_FIELD)) for name, text in _fields(touched or Touched())]
    if not fields:
        return screen
    shown = screen.card or card(Message("The calendar"), colour=GOLD)
    return replace(screen, card=replace(shown, fields=[*shown.fields, *fields]))


def learnt(entries: Sequence[Queued]) -> Phrase:
    return Message(
        "You can now tell the lock's word for {dates}, so you won't rank on it.",
        dates=listed([long_date(each.date) for each in entries], _MOST_NAMED),
    )


def _fields(touched: Touched) -> Iterator[tuple[Text, Text]]:
    groups: defaultdict[str, list[Text]] = defaultdict(list)
    for each in touched.days:
        before, after = each
        if before.risk == after.risk:
            groups["changed"].append(_change(each))
        else:
            groups[after.risk or "back"].append(_day(after.entry))
    headings = {**RISKS, "back": _BACK, "changed": _CHANGED}
    for kind, days in groups.items():
        yield _queued(headings[kind]), listed(days, _MOST_NAMED)
    if touched.retimed:
        dates = dict.fromkeys(each.date for each in touched.retimed)
        heading = Message("Same dates, at the new time")
        yield _queued(heading), listed(list(map(long_date, dates)), _MOST_NAMED)
    if touched.learnt:
        yield Message("Your rank"), learnt(touched.learnt)
    if touched.tournaments:
        lines = (*_for_tournaments(touched), *map(headline, touched.tournaments))
        yield Message("🏆 Tournaments"), joined("\n", lines)


def _queued(heading: Text) -> Phrase:
    # Translators: {what} is such as "Won't be posted, as the game is turned off".
    return Message("📌 Queued · {what}", what=heading)


def _day(entry: Queued) -> Phrase:
    return layout("{date} ({game})", date=long_date(entry.date), game=GAMES[entry.game].noun)


def _change(difference: Difference) -> Phrase:
    old, new = (each.entry for each in difference)
    if old.par != new.par:
        what = Message("par {old} → {new}", old=old.par, new=new.par)
    elif old.start != new.start:
        what = Message("new starting letters")
    elif difference.after.unusual_par:
        what = Message("par now needs unusual words")
    else:
        what = Message("familiar words now reach par")
    game = GAMES[new.game].noun
    return layout("{date} ({game}, {what})", date=long_date(new.date), game=game, what=what)


def _for_tournaments(touched: Touched) -> Iterator[Text]:
    if touched.paused:
        yield PAUSED
    elif touched.paused is not None:
        yield Message("The days that are left count again.")
    if touched.new_times:
        yield Message("The coming days keep their dates, and turn at the new time.")
    if touched.new_puzzles:
        yield Message("The coming days' puzzles follow this change. Points already scored stay.")
