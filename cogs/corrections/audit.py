"""One member's closed days, for a moderator. It states facts and draws no conclusion."""

from collections.abc import Iterator

from bot.features.corrections.audit import EARLIER_NAMED, Audit, Entry
from bot.i18n import Message, Plural, Text, joined, long_date
from cogs.framework.screens.screen import GREY, Screen, button, card
from cogs.framework.screens.text import (
    against_par,
    move_count,
    name,
    players,
    point_count,
    puzzle_name,
    slip_count,
    when,
)

_MOST_WORDS = 16


def audit(found: Audit) -> Screen:
    page = Message("Page {page} of {pages}", page=found.page + 1, pages=found.pages)
    caution = Message(
        "Many puzzles have few good routes, so matches are common. The clock starts at the "
        "first move, so an answer typed whole begins and finishes at once."
    )
    shown = card(
        Message("Audit · {player}", player=name(found.public_names[found.user_id])),
        Message("Banned from the rankings.") if found.banned else None,
        colour=GREY,
        footer=joined("\n", (caution, page if found.pages > 1 else None)),
    )
    for entry in found.entries:
        heading = joined(" · ", (puzzle_name(entry.puzzle), long_date(entry.puzzle.date or "")))
        shown.fields.append((heading, joined("\n", list(_facts(entry, found)))))
    turns = [
        button(label, "audit", found.user_id, to, disabled=not 0 <= to < found.pages)
        for label, to in ((Message("Later"), found.page - 1), (Message("Earlier"), found.page + 1))
        if found.pages > 1
    ]
    return Screen(shown, [turns])


def _facts(entry: Entry, found: Audit) -> Iterator[Text]:
    if entry.voided:
        yield Message("**Voided**, so it doesn't count.")
    if entry.result.seen_answer:
        yield Message("They had been shown the answer, so it isn't ranked.")
    if entry.result.moves:
        yield _route(entry)
    yield _score(entry)
    yield _times(entry)
    if entry.result.moves:
        yield from _company(entry, found)


def _route(entry: Entry) -> Text:
    if entry.withheld:
        return Message("The route is withheld, as it would help with a puzzle that is open.")
    words = list(entry.result.route)
    if len(words) > _MOST_WORDS:
        words[_MOST_WORDS // 2 : -_MOST_WORDS // 2] = ["…"]
    return entry.spelling.capitals(" → ".join(words))


def _score(entry: Entry) -> Text:
    result = entry.result
    hints = Plural("{count:,} hint", "{count:,} hints", result.hints)
    if not result.moves:
        return joined(" · ", (Message("Gave up"), hints))
    moves = joined(", ", (move_count(result.moves), against_par(result.moves, entry.puzzle.par)))
    return joined(" · ", (moves, point_count(result.points), slip_count(result.slips), hints))


def _times(entry: Entry) -> Text:
    began, ended = entry.result.began_at, entry.result.finished_at
    if began is None or ended is None:
        return Message("Its times aren't on record.")
    return Message("Began {began} · ended {ended}", began=when(began, "T"), ended=when(ended, "T"))


def _company(entry: Entry, found: Audit) -> Iterator[Text]:
    if not entry.alike:
        yield Message("Nobody else had this route.")
        return
    yield Plural(
        "{count:,} other player had this route.",
        "{count:,} other players had this route.",
        entry.alike,
    )
    if entry.earlier:
        first = [found.public_names[each] for each in entry.earlier[:EARLIER_NAMED]]
        yield Message("Earlier: {names}", names=players(first, EARLIER_NAMED, len(entry.earlier)))
    if entry.untimed or entry.result.finished_at is None:
        yield Message("Some times weren't kept, so the full order isn't known.")
    elif not entry.earlier:
        yield Message("Nobody had it earlier.")
