"""The forms that queue puzzles. Their fields are named as the commands' options are."""

from datetime import timedelta

from bot.features.calendar.queue import LONGEST_TITLE, Calendar
from bot.i18n import Message
from cogs.calendar.overview import PICKS, THEME
from cogs.framework.screens import forms
from cogs.framework.screens.forms import Field, Form
from cogs.panel.calendar import BACK

_A_DATE = Message("The day, such as friday, 25 Dec or 2027-01-04")
_TITLE = forms.text(
    Message("Title"),
    longest=LONGEST_TITLE,
    hint=Message("Shown on the daily post, in up to 60 characters"),
    required=False,
)
WORDS: dict[str, dict[str, Field]] = {
    "ladder": {
        "start": forms.text(Message("The first word")),
        "end": forms.text(Message("The last word")),
    },
    "shift": {"word": forms.text(Message("The word that opens the lock"))},
}


def pick(game: str, dates: Calendar) -> Form:
    day = forms.text(Message("Day"), dates.first.isoformat(), hint=_A_DATE)
    return Form(PICKS[game], {"date": day, **WORDS[game], "title": _TITLE}, back=BACK)


def theme(dates: Calendar) -> Form:
    fields = {
        "first": forms.text(Message("First day"), dates.first.isoformat(), hint=_A_DATE),
        "last": forms.text(
            Message("Last day"),
            (dates.first + timedelta(6)).isoformat(),
            hint=Message("The last day, for a theme of up to 25 days"),
        ),
        "words": forms.paragraph(
            Message("Words"),
            hint=Message("Up to 200 words. Short, everyday ones work best"),
            required=False,
        ),
        "file": forms.upload(
            Message("File"), hint=Message("The words as a file, instead or as well"), required=False
        ),
        "title": _TITLE,
    }
    return Form(THEME, fields, back=BACK)
