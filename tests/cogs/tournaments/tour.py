"""Tournaments' part of the tours that look for untranslated text."""

from tests.cogs.tour import press
from tests.cogs.tournaments.support import create, table


async def plan(tour, team):
    for name in ("Кубок", "Второй"):
        await create(tour.server, name, last="tomorrow", team_1=team)


async def play(tour):
    moderator = tour.moderator
    await table(tour.owl)
    await create(tour.server, "Весна", "1 Mar", "7 Mar")
    which = await moderator.slash("tournament end")
    shown = await press(moderator, await press(moderator, which, "endwhich"), "tourney")
    saved = await moderator.fill(await press(moderator, shown, "retourney"))
    await press(moderator, await press(moderator, saved, "calendar"), "newtourney")


async def finish(tour):
    await press(tour.moderator, await tour.moderator.slash("tournament end"), "endit")


async def plan_while_following(tour, team):
    await create(tour.server, "Кубок", team_1=team)
