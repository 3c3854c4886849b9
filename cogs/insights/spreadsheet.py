"""The spreadsheet of results, as a download."""

from datetime import date

from bot.errors import Refusal
from bot.features.insights.spreadsheet import Request
from bot.i18n import Language, Message
from cogs.framework.screens.screen import Screen, download


def spreadsheet(request: Request, sheet: bytes, language: Language) -> Screen:
    try:
        return download(
            _caption(request.since, request.until), Message("results.csv"), sheet, language
        )
    except Refusal:
        raise Refusal(
            "That is too large for Discord, even zipped. "
            "Export fewer days at a time with `first` and `last`."
        ) from None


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
