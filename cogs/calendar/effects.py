"""What a change of dictionary or settings does to queued puzzles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.core.days.conditions import Change
from bot.core.runtime import Runtime
from bot.features.calendar import forecast, queue
from bot.features.calendar.forecast import Difference, Touched
from bot.features.calendar.queued import Queued
from bot.i18n import Message, Phrase, Plural, Text, layout, listed, long_date
from bot.puzzles.games import GAMES
from cogs.framework.effects import Fields

_MOST_NAMED = 12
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


async def of_change(runtime: Runtime, change: Change) -> Fields:
    return list(_fields(await forecast.touched(runtime, change)))


async def unused_puzzles(runtime: Runtime, guild_id: int) -> list[Text]:
    """Their notice may have met closed DMs, or gone to a moderator who has left."""
    if not (missed := (await queue.listing(runtime, guild_id)).missed):
        return []
    return [
        Plural(
            "{count} queued puzzle wasn't used. The panel's Calendar says why, and clears it.",
            "{count} queued puzzles weren't used. The panel's Calendar says why, and clears them.",
            len(missed),
        )
    ]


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
