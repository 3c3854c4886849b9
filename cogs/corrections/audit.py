"""One member's closed days, for a moderator. It states facts and draws no conclusion."""

import re
from collections.abc import Iterator

from bot.errors import Refusal
from bot.features.corrections.audit import EARLIER_NAMED, Audit, Entry
from bot.i18n import Message, Plural, Text, joined, layout, short_date
from bot.puzzles.games import GAMES
from cogs.corrections.screens import UNBAN, UNVOID, VOID
from cogs.framework.screens import forms
from cogs.framework.screens.forms import Form
from cogs.framework.screens.paging import page_line
from cogs.framework.screens.screen import DANGER, GREY, Screen, Section, back, button, card
from cogs.framework.screens.selects import Option
from cogs.framework.screens.text import (
    against_par,
    move_count,
    players,
    point_count,
    puzzle_name,
    slip_count,
    when,
)
from cogs.panel.members import BACK

_MOST_WORDS = 16
_BY_NUMBER = Message("Void by number")


def audit(found: Audit, who: Text, news: Text | None) -> Screen:
    user_id, page = found.user_id, found.page
    caution = Message(
        "Many puzzles have few good routes, so matches are common. The clock starts at the "
        "first move, so an answer typed whole begins and finishes at once."
    )
    pages = page_line(page, found.pages)
    shown = card(
        Message("Audit · {player}", player=who),
        Message("Banned from the rankings.") if found.banned else None,
        _why_no_facts(found),
        colour=GREY,
        footer=joined("\n", (caution, pages)) if found.any_closed else pages,
    )
    turns = [
        button(label, "audit", user_id, to, disabled=not 0 <= to < found.pages)
        for label, to in ((Message("Later"), page - 1), (Message("Earlier"), page + 1))
        if found.pages > 1
    ]
    ban = button(Message("Ban"), "ban", user_id, "audit", page, style=DANGER)
    changes = [
        button(UNBAN, "unban", user_id, "audit", page) if found.banned else ban,
        button(_BY_NUMBER, "voidday", user_id),
    ]
    sections = [_section(entry, found) for entry in found.entries]
    return Screen(shown, [turns, changes, [BACK]], text=news, v2=True, sections=sections)


def by_number_form(user_id: int) -> Form:
    games = [Option(game.title, key) for key, game in GAMES.items()]
    changes = [Option(VOID, "void"), Option(UNVOID, "unvoid")]
    hint = Message("As on the daily post. Leave it empty for the latest.")
    fields = {
        "game": forms.radio(Message("Game"), games, games[0].value),
        "number": forms.text(Message("Day's number"), hint=hint, required=False, parse=_number),
        "change": forms.radio(Message("What to do"), changes, "void"),
    }
    return Form(_BY_NUMBER, fields, back=back("audit", user_id))


def _number(typed: str) -> int:
    if found := re.fullmatch("#?0*([1-9][0-9]{0,8})", typed):
        return int(found[1])
    raise Refusal("Give a whole number, such as 12.")


def _why_no_facts(found: Audit) -> Text | None:
    if found.hidden:
        return Message(
            "That member keeps their results private, so there is no audit. "
            "Voids and bans still work."
        )
    if not found.any_closed:
        return Message("That member has no result on a day that has closed.")
    return None


def _section(entry: Entry, found: Audit) -> Section:
    puzzle = entry.puzzle
    heading = layout(
        "**{puzzle}** · {date}", puzzle=puzzle_name(puzzle), date=short_date(puzzle.date or "")
    )
    label, change = (UNVOID, "unvoid") if entry.voided else (VOID, "void")
    return Section(
        joined("\n", [heading, *_facts(entry, found)]),
        button(label, change, found.user_id, puzzle.game, puzzle.number, "audit", found.page),
    )


def _facts(entry: Entry, found: Audit) -> Iterator[Text]:
    if entry.voided:
        yield Message("**Voided**, so it doesn't count.")
    if entry.is_open:
        yield Message("Still open, so the details must wait.")
        return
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
