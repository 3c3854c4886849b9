"""The daily post's part of the translation tour."""

from tests.cogs.tour import press


async def play(tour):
    moderator = tour.moderator
    await press(moderator, await moderator.slash("puzzles panel"), "dailypost")
    for page in ("settings", "advanced"):
        shown = await press(moderator, await moderator.slash("puzzles status"), page)
        for index, _ in enumerate(shown.sections):
            await press(moderator, shown, "editsettings", index)
    paused = await press(moderator, await moderator.slash("puzzles status"), "pause")
    await press(moderator, paused, "resume")


async def with_english_words(tour):
    new = await tour.server.another()
    await press(new.moderator, await new.moderator.slash("puzzles panel"), "setup")
    await new.configure(games="ladder")
    await new.set_up()
    await new.moderator.slash("puzzles pause")
    await new.public()[-1].message.delete()
    await press(new.moderator, await new.moderator.slash("puzzles panel"), "postagain")
