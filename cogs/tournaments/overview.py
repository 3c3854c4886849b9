"""Tournaments on the panel: their line on the home, their part of the Calendar, and their forms."""

from collections.abc import Sequence

from bot.core.setup import settings
from bot.features.tournaments import organising
from bot.features.tournaments.organising import LONGEST_NAME, MOST_TEAMS, Unfinished
from bot.features.tournaments.tournaments import Tournament
from bot.i18n import Message, Plural, Text, joined, layout
from cogs.framework.replies.reply import Reply
from cogs.framework.screens import forms, selects
from cogs.framework.screens.forms import Field, Form
from cogs.framework.screens.screen import back, button
from cogs.framework.screens.selects import Option
from cogs.panel import calendar, parts
from cogs.tournaments import screens

_IN_THE_CALENDAR = 3
_NEW = Message("New tournament")


def _soonest(found: Sequence[Unfinished], most: int) -> list[Text]:
    lines, more = [screens.summary(each) for each in found[:most]], len(found) - most
    return [*lines, Plural("And {count} more.", "And {count} more.", more)] if more > 0 else lines


async def summary(reply: Reply) -> parts.Part:
    found = await organising.unfinished(reply.bot.runtime, reply.guild.id)
    lines = joined("\n", _soonest(found, 1))
    return calendar.part(layout("🏆 {lines}", lines=lines) if found else None)


async def plans(reply: Reply, _page: int) -> calendar.Plans:
    """Every page has them, since the menu holds all that can be planned at once."""
    found = await organising.unfinished(reply.bot.runtime, reply.guild.id)
    guild = await settings.get(reply.bot.runtime, reply.guild.id)
    lines = (
        layout("**{heading}**", heading=screens.HEADING),
        screens.PAUSED if found and guild.paused else None,
        *(_soonest(found, _IN_THE_CALENDAR) or [Message("No tournament is under way or planned.")]),
    )
    options = [
        Option(each.name, str(each.id), screens.dates(each))
        for each in (each.tournament for each in found)
    ]
    menu = [selects.one_of(Message("Change or end a tournament…"), options, "tourney")]
    return calendar.Plans(
        joined("\n", lines), [menu if found else [], [button(_NEW, "newtourney")]]
    )


def _fields(name: str, first: str, last: str, role_ids: Sequence[int]) -> dict[str, Field]:
    return {
        "name": forms.text(Message("Name"), name, longest=LONGEST_NAME),
        "first": forms.text(
            Message("First day"),
            first,
            hint=Message("Its first day, such as today, friday or 4 Jan"),
        ),
        "last": forms.text(
            Message("Last day"), last, hint=Message("Its last day. It can run for up to 31 days")
        ),
        "teams": forms.roles(
            Message("Teams"),
            role_ids,
            most=MOST_TEAMS,
            hint=Message("The members of each role play as a team"),
            required=False,
        ),
    }


def new_form() -> Form:
    return Form(_NEW, _fields("", "", "", ()), back=calendar.BACK)


def change_form(tournament: Tournament, role_ids: Sequence[int], *, has_begun: bool) -> Form:
    fields = _fields(tournament.name, tournament.first, tournament.last, role_ids)
    if has_begun:
        del fields["first"], fields["teams"]
    return Form(tournament.name, fields, back=back("tourney", tournament.id))
