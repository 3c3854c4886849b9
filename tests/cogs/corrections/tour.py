"""The panel's Members, for the translation tour."""

from tests.cogs.tour import press
from tests.support.server import prefilled


async def _fill(moderator, form, place, text):
    return await moderator.fill(form, {list(prefilled(form))[place]: text})


async def finish(tour):
    mod = tour.moderator

    async def go(*actions):
        seen = await mod.slash("puzzles panel")
        for action in actions:
            seen = await press(mod, seen, action)
        return seen

    audit = await mod.choose(await go("members"), tour.owl)
    await press(mod, await press(mod, audit, "ban"), "void")
    await _fill(mod, await press(mod, audit, "voidday"), 1, "ой")
    await go("members", "voids", "unvoid")
    await go("members", "bans", "unban")
    for typed in ("я", "щщщ"):
        await _fill(mod, await go("members", "findplayer"), 0, typed)
    await go("members", "insights")
    await _fill(mod, await go("members", "resultsfile"), 0, "2026-01-01")
    await go("dailypost", "replacing", "askreplace", "replace")
