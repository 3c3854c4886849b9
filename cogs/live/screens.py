"""The part of the daily post that follows the day's play."""

from bot.features.live.progress import Lead, Progress
from bot.i18n import Plural, Text, joined, layout
from cogs.framework.screens.text import players, point_count
from cogs.games import VIEWS

# Discord refuses a field with no text.
_BLANK = "\u200b"


def fields(progress: Progress) -> list[tuple[Text, Text]]:
    if not progress.players:
        return []
    # Translators: on the daily post, of people.
    heading = Plural("{count:,} has played", "{count:,} have played", progress.players)
    lines = [_line(lead, progress) for lead in progress.leads]
    return [(heading, joined("\n", lines) if lines else _BLANK)]


def _line(lead: Lead, progress: Progress) -> Text:
    called = [progress.called[each] for each in lead.user_ids]
    score = "⭐" if lead.ace else layout("{points} ·", points=point_count(lead.points))
    return joined(" ", (VIEWS[lead.game].icon, score, players(called, len(called), lead.tied)))
