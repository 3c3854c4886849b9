"""Reminders' part of the tours that look for untranslated text."""

from unittest.mock import patch

from tests.cogs.tour import press


async def finish(tour):
    post = tour.posted("remindme")
    await tour.server.configure(clear="reminder_role")
    with patch("bot.features.reminders.pings.MOST_MENTIONED", 1):
        await press(tour.ann, post, "remindme")
        waiting = await press(tour.bob, post, "remindme")
        await tour.server.wait(1)
        await press(tour.moderator, await tour.moderator.slash("puzzles status"), "makerole")
    await press(tour.bob, waiting, "stopreminders")
