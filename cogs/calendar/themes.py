"""The preview of a theme: each day's puzzles, and where the theme falls short."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.features.calendar.queue import Batch
from bot.features.calendar.queued import Queued
from bot.features.calendar.themes import Preview
from bot.i18n import Message, Phrase, Plural, Text, joined, layout, listed, long_date
from bot.puzzles.game import DIFFICULTY_NAMES
from bot.puzzles.themes import Slot, Unfit
from bot.puzzles.typed import quoted
from bot.words.importing import Reason
from cogs.calendar.overview import DAYS_ON_A_PAGE
from cogs.calendar.screens import before_queueing, buttons, puzzle
from cogs.framework.screens import selects
from cogs.framework.screens.paging import page_line, page_of, pager
from cogs.framework.screens.screen import BLUE, GOLD, Screen, card
from cogs.framework.screens.selects import Option
from cogs.framework.screens.text import clipped, plain

_MOST_NAMED = 15
_LONGEST_FIELD = 200
_WHY = {
    Unfit.LENGTH: Message("Not used: too long or too short"),
    Unfit.NO_PUZZLE: Message("Not used: I found no fair puzzle for them"),
    Unfit.UNKNOWN: Message("Not used: not in the dictionary, and no fair ladder leads to them"),
    Unfit.UNUSUAL: Message("Not used: too unusual for a lock, and no fair ladder leads to them"),
    Unfit.IN_TITLE: Message("Not used: the title would give them away"),
    Unfit.NO_TIME: Message("Not used: I ran out of time to check them"),
    Unfit.BANNED: Message("Not used: offensive or blocked"),
}


def preview(found: Preview, number: int = 0, notice: Text | None = None) -> Screen:
    batch = found.batch
    assert batch
    made, title = {each.place: each for each in batch.entries}, batch.entries[0].title
    page = page_of(found.days, number, DAYS_ON_A_PAGE)
    lines: list[Text | None] = [layout("**{title}**", title=plain(title)) if title else None]
    for day in page.items:
        lines.append(layout("**{date}**", date=long_date(day)))
        slots = (slot for slot in found.slots if slot.date == day)
        lines += [_puzzle(found, slot, made.get((day, slot.game.name))) for slot in slots]
    unmade = {(slot.date, slot.game.name) for slot in found.slots} - made.keys()
    lines += ["", _shortfall(len(unmade.difference(found.taken))), *before_queueing(batch)]
    if {Unfit.UNKNOWN, Unfit.UNUSUAL} & set(found.unfit.values()):
        lines.append(
            Message("Missing a favourite? A ladder that you pick may go through unusual words.")
        )
    heading = Plural("Queue this themed puzzle?", "Queue these {count} themed puzzles?", len(made))
    footer = page_line(page.number, page.count)
    shown = card(heading, *lines, colour=GOLD if unmade else BLUE, footer=footer)
    notes = (*_unlisted(found, batch), *_repeated(found, batch), *_unfit(found), *_skipped(found))
    shown.fields += [(name, clipped(text, _LONGEST_FIELD)) for name, text in notes]
    days = [Option(long_date(day), day) for day in page.items]
    rows = [
        [selects.one_of(Message("Reroll a day…"), days, "reroll", batch.id)],
        pager("themepage", batch.id, page=page.number, pages=page.count),
        *buttons(batch),
    ]
    return Screen(shown, rows, notice)


def rerolled(found: Preview, day: str, is_new: bool) -> Screen:
    if is_new:
        notice = Message("Rerolled {date}.", date=long_date(day))
    else:
        notice = Message("These words make nothing new for {date}.", date=long_date(day))
    return preview(found, found.days.index(day) // DAYS_ON_A_PAGE, notice)


def no_puzzle(found: Preview) -> Phrase:
    why = (layout("{why}: {words}", why=why, words=words) for why, words in _unfit(found))
    advice = Message("Nothing was queued. Try more short, everyday words.")
    return joined(". ", (Message("Those words make no puzzle"), *why, advice))


def _puzzle(found: Preview, slot: Slot, entry: Queued | None) -> Phrase:
    if not entry:
        if (slot.date, slot.game.name) in found.taken:
            return Message("⚠️ The queued {game} stays", game=slot.game.noun)
        return Message("⚠️ No themed {game}", game=slot.game.noun)
    line = puzzle(entry, True, found.spelling)
    if slot.game.bands[slot.difficulty].gap(entry.par):
        # Translators: {difficulty} is "easy", "normal" or "hard".
        return Message(
            "{puzzle} (not {difficulty})", puzzle=line, difficulty=DIFFICULTY_NAMES[slot.difficulty]
        )
    return line


def _shortfall(missing: int) -> Phrase:
    if not missing:
        return Message("Familiar words reach par in each of these.")
    return Plural(
        "⚠️ The theme fell {count} puzzle short, so I'll make an ordinary one on that day. "
        "More short, everyday words would fill it.",
        "⚠️ The theme fell {count} puzzles short, so I'll make ordinary ones on those days. "
        "More short, everyday words would fill them.",
        missing,
    )


def _named(found: Preview, words: Sequence[str]) -> Text:
    return listed([quoted(word, found.spelling) for word in words], _MOST_NAMED)


def _unlisted(found: Preview, batch: Batch) -> Iterator[tuple[Text, Text]]:
    if found.respelt:
        pairs = [" → ".join(map(found.spelling.capitals, each)) for each in found.respelt.items()]
        yield Message("Spelt as the dictionary does"), listed(pairs, _MOST_NAMED)
    if added := sorted({word for each in batch.entries for word in each.added}):
        heading = Message("Not in the dictionary, so accepted for their puzzles alone")
        yield heading, _named(found, added)


def _repeated(found: Preview, batch: Batch) -> Iterator[tuple[Text, Text]]:
    uses = Counter(word for each in batch.entries for word in each.chosen)
    if words := [word for word in found.theme.words if uses[word] > 1]:
        yield Message("Used more than once, for want of others"), _named(found, words)


def _unfit(found: Preview) -> Iterator[tuple[Text, Text]]:
    for reason, heading in _WHY.items():
        if words := [word for word, why in found.unfit.items() if why is reason]:
            count = Plural("{count} word", "{count} words", len(words))
            yield heading, count if reason is Unfit.BANNED else _named(found, words)


def _skipped(found: Preview) -> Iterator[tuple[Text, Text]]:
    for each in found.skipped:
        if each.reason is not Reason.HEADING:
            heading = Message(
                "Skipped: {reason} ({count:,})", reason=each.reason.label, count=each.count
            )
            yield (
                heading,
                listed([plain(text) for text in each.examples], _MOST_NAMED)
                if each.examples
                else "—",
            )
