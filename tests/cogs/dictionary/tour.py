"""The panel's Dictionary, in the tours that look for untranslated text."""

from tests.cogs.tour import ALPHABET, cyrillic, press
from tests.support.server import prefilled


async def finish(tour):
    mod = tour.moderator

    async def submit(seen, action, *answers):
        form = await press(mod, seen, action)
        return await mod.fill(form, dict(zip(prefilled(form), answers, strict=False)))

    async def choose(seen, place):
        return await mod.choose(seen, seen.selects[0].options[place].label)

    async def start():
        return await press(mod, await mod.slash("dictionary appeals"), "dictionary")

    await submit(await start(), "editwords", "12")
    await submit(await start(), "editwords", "ыыы")
    edited = await press(mod, await submit(await start(), "checkword", "ыыы"), "editword")
    file = ("список", "\n".join(map(cyrillic, sorted(tour.words))).encode())
    preview = await submit(await start(), "uploadlist", file, "Ещё")
    preview = await press(mod, await press(mod, preview, "dictionary"), "uploadpreview")
    form = await press(mod, preview, "uploadoptions")
    alphabet = list(prefilled(form))[3]
    await press(mod, await mod.fill(form, {alphabet: ALPHABET}), "upload")
    history = await press(mod, edited, "rollback")
    await press(mod, await choose(history, 0), "rollback")
    unused = await choose(await press(mod, await start(), "wordlists"), 1)
    await press(mod, await press(mod, unused, "wordlist", -1), "wordlist")
