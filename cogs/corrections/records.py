"""The ways to a member: by choosing, by searching, or from the lists of bans and voids."""

from collections.abc import Mapping

from bot.core.results.names import PublicName
from bot.features.corrections import records
from bot.features.corrections.voids import Void
from bot.i18n import Message, Plural, Text, joined
from bot.puzzles import modes
from bot.puzzles.games import GAMES
from cogs.corrections.screens import UNBAN, UNVOID, called
from cogs.framework.replies.reply import Reply
from cogs.framework.screens import forms, selects
from cogs.framework.screens.forms import Form
from cogs.framework.screens.paging import Page, page_line, pager
from cogs.framework.screens.screen import Screen, Section, button, card
from cogs.framework.screens.selects import Option
from cogs.panel import members

PAGE_SIZE = 6
_FIND = Message("Find a player")
_CHOOSE = Message("Choose a member")

Names = Mapping[int, PublicName]


async def offer(reply: Reply) -> members.Offer:
    found = await records.of_server(reply.bot.runtime, reply.guild.id)
    bans = Plural("{count:,} member is banned", "{count:,} members are banned", len(found.banned))
    voids = Plural("{count:,} result is void", "{count:,} results are void", len(found.voided))
    lists = (
        (found.banned, Section(bans, button(Message("Bans"), "bans"))),
        (found.voided, Section(voids, button(Message("Voids"), "voids"))),
    )
    how = Message("To audit, void or ban, choose a member below. If they have left, search.")
    sections = [section for any_, section in lists if any_]
    sections.append(Section(how, button(_FIND, "findplayer")))
    return members.Offer(2, sections, [[selects.user(_CHOOSE, "audit")]])


def search_form() -> Form:
    hint = Message("Part of a name is enough. Players who have left are found too.")
    field = forms.text(Message("Name or user id"), hint=hint)
    return Form(_FIND, {"name": field}, back=members.BACK)


def matches(found: Mapping[int, str]) -> Screen:
    options = [Option(name, str(user_id), str(user_id)) for user_id, name in found.items()]
    advice = Message("Several players match. If yours isn't here, type more of their name.")
    rows = [
        [selects.one_of(_CHOOSE, options, "audit")],
        [button(_FIND, "findplayer"), members.BACK],
    ]
    return Screen(card(_FIND, advice), rows, v2=True)


def banned(page: Page[int], names: Names, news: Text | None) -> Screen:
    sections = [
        Section(called(each, names), button(UNBAN, "unban", each, "bans", page.number))
        for each in page.items
    ]
    empty = None if sections else Message("Nobody is banned.")
    return _listing(Message("Bans"), empty, "bans", page, sections, news)


def voided(page: Page[Void], names: Names, news: Text | None) -> Screen:
    sections = [
        Section(
            joined(" · ", (called(each.user_id, names), _puzzle_name(each))),
            button(UNVOID, "unvoid", each.user_id, each.game, each.number, "voids", page.number),
        )
        for each in page.items
    ]
    empty = None if sections else Message("No result is void.")
    return _listing(Message("Voids"), empty, "voids", page, sections, news)


def _puzzle_name(void: Void) -> Text:
    return modes.title(modes.DAILY, GAMES[void.game].title, void.number)


def _listing(
    title: Text,
    empty: Text | None,
    action: str,
    page: Page[int] | Page[Void],
    sections: list[Section],
    news: Text | None,
) -> Screen:
    rows = [pager(action, page=page.number, pages=page.count), [members.BACK]]
    shown = card(title, empty, footer=page_line(page.number, page.count))
    return Screen(shown, rows, text=news, v2=True, sections=sections)
