"""How a server's puzzles are going, as charts and as a spreadsheet."""

from dataclasses import replace
from datetime import date
from functools import partial

from bot.errors import Refusal
from bot.features.insights.insights import Insights
from bot.features.insights.spreadsheet import Request
from bot.i18n import Language, Message, Plural
from cogs.framework.screens import forms
from cogs.framework.screens.forms import Form
from cogs.framework.screens.screen import Screen, card, download
from cogs.insights import charts
from cogs.panel.members import BACK


def insights(found: Insights, language: Language) -> Screen:
    days = found.days
    title = Plural("📊 The last {count} day", "📊 The last {count} days", len(days))
    if not (began := sum(day.began for day in days)):
        nobody = Message("Nobody has played in this time, so there's no chart.")
        return Screen(card(title, nobody), [[BACK]])
    summary = card(
        title,
        Message("**Players a day** {average:,.1f}", average=began / len(days)),
        Message("**New players** {new:,}", new=sum(day.new for day in days)),
        Message(
            "**Finished a puzzle** {share:.0%} of those who began",
            share=sum(day.finished for day in days) / began,
        ),
        footer=Message("A player is anyone who began a daily. Results count closed days only."),
    )
    picture = (
        Message("insights.png"),
        partial(charts.draw, found, language),
        charts.alt_text(found),
    )
    return Screen(summary, [[BACK]], sketch=picture)


def export_form() -> Form:
    hint = Message("Such as 4 Jan or friday. Leave it empty for no limit.")
    fields = {
        "first": forms.text(Message("First day"), hint=hint, required=False),
        "last": forms.text(Message("Last day"), hint=hint, required=False),
    }
    return Form(Message("Results as a spreadsheet"), fields, back=BACK)


def spreadsheet(request: Request, sheet: bytes, language: Language) -> Screen:
    try:
        file = download(
            _caption(request.since, request.until), Message("results.csv"), sheet, language
        )
    except Refusal:
        raise Refusal(
            "That is too large for Discord, even zipped. "
            "Export fewer days at a time with `first` and `last`."
        ) from None
    return replace(file, rows=[[BACK]])


def _caption(first: date, last: date) -> Message:
    if first > date.min and last < date.max:
        return Message(
            "Every result from the closed days from {first} up to {last}.", first=first, last=last
        )
    if first > date.min:
        return Message("Every result from the closed days from {first}.", first=first)
    if last < date.max:
        return Message("Every result from the closed days up to {last}.", last=last)
    return Message("Every result from the closed days.")
