"""How a server's puzzles are going, for its moderators."""

from functools import partial

from bot.features.insights.insights import Insights
from bot.i18n import Language, Message, Plural
from cogs.framework.screens.screen import Screen, card
from cogs.insights import charts


def insights(found: Insights, language: Language) -> Screen:
    days = found.days
    title = Plural("📊 The last {count} day", "📊 The last {count} days", len(days))
    if not (began := sum(day.began for day in days)):
        return Screen(card(title, Message("Nobody has played in this time, so there's no chart.")))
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
    return Screen(summary, sketch=picture)
