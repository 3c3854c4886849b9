"""The preview of a theme: each day's puzzles, and where the theme falls short."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.features.calendar.themes import Preview
from bot.i18n import Message, Phrase, Plural, Text, joined, layout, listed, long_date
from bot.puzzles.game import DIFFICULTY_NAMES
from bot.puzzles.themes import Slot, Unfit
from bot.puzzles.typed import quoted
from bot.words.importing import Reason
from cogs.calendar.screens import before_queueing, buttons
from cogs.framework.screens.screen import BLUE, GOLD, Screen, card
from cogs.framework.screens.text import clipped, plain

_MOST_NAMED = 15
_LONGEST_FIELD = 300
_WHY = {
    Unfit.LENGTH: Message("Not used: too long or too short"),
    Unfit.NO_PUZZLE: Message("Not used: I found no fair puzzle for them"),
    Unfit.UNKNOWN: Message("Not used: not in the dictionary, and no fair ladder leads to them"),
    Unfit.UNUSUAL: Message("Not used: too unusual for a lock, and no fair ladder leads to them"),
    Unfit.IN_TITLE: Message("Not used: the title would give them away"),
    Unfit.NO_TIME: Message("Not used: I ran out of time to check them"),
    Unfit.BANNED: Message("Not used: offensive or blocked"),
}


def preview(found: Preview) -> Screen:
    slots, title = found.request.slots, found.request.title
    lines: list[Text | None] = [layout("**{title}**", title=plain(title)) if title else None]
    if not found.batch:
        heading = Message("Those words make no puzzle")
        lines.append(Message("Nothing was queued. Try more short, everyday words."))
    else:
        heading = Plural(
            "Queue this themed puzzle?", "Queue these {count} themed puzzles?", len(found.plan.made)
        )
        for day, alike in groupby(slots, lambda slot: slot.date):
            puzzles = [_puzzle(found, slot) for slot in alike]
            lines += [layout("**{date}**", date=long_date(day)), joined(" · ", puzzles)]
        lines += ["", _shortfall(found), *before_queueing(found.batch)]
    if {Unfit.UNKNOWN, Unfit.UNUSUAL} & set(found.plan.unfit.values()):
        lines.append(
            Message("Missing a favourite? /queue ladder also allows routes through unusual words.")
        )
    shown = card(heading, *lines, colour=BLUE if len(found.plan.made) == len(slots) else GOLD)
    shown.fields += [(name, clipped(text, _LONGEST_FIELD)) for name, text in _notes(found)]
    return Screen(shown, buttons(found.batch) if found.batch else [])


def _puzzle(found: Preview, slot: Slot) -> Phrase:
    if slot in found.kept:
        return Message("⚠️ The queued {game} stays", game=slot.game.noun)
    if not (picked := found.plan.made.get(slot)):
        return Message("⚠️ No themed {game}", game=slot.game.noun)
    words = found.spelling.capitals(f"{picked.puzzle.start} → {picked.answer[-1]}")
    if slot.game.bands[slot.difficulty].gap(picked.puzzle.par):
        return Message(
            # Translators: {difficulty} is "easy", "normal" or "hard".
            "{words} (par {par}, not {difficulty})",
            words=words,
            par=picked.puzzle.par,
            difficulty=DIFFICULTY_NAMES[slot.difficulty],
        )
    return Message("{words} (par {par})", words=words, par=picked.puzzle.par)


def _shortfall(found: Preview) -> Phrase:
    missing = len(found.request.slots) - len(found.plan.made) - len(found.kept)
    if not missing:
        return Message("Familiar words reach par in each of these.")
    return Plural(
        "⚠️ The theme fell {count} puzzle short, so I'll make an ordinary one on that day. "
        "More short, everyday words would fill it.",
        "⚠️ The theme fell {count} puzzles short, so I'll make ordinary ones on those days. "
        "More short, everyday words would fill them.",
        missing,
    )


def _notes(found: Preview) -> Iterator[tuple[Text, Text]]:
    def named(words: Sequence[str]) -> Text:
        return listed([quoted(word, found.spelling) for word in words], _MOST_NAMED)

    if found.plan.repeated:
        yield Message("Used more than once, for want of others"), named(found.plan.repeated)
    for reason, heading in _WHY.items():
        if words := [word for word, why in found.plan.unfit.items() if why is reason]:
            count = Plural("{count} word", "{count} words", len(words))
            yield heading, count if reason is Unfit.BANNED else named(words)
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
