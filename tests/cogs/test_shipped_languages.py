"""A short visit in each real translation. SimCord and the schema hold it to Discord's limits."""

from bot.i18n import Message, catalogues
from bot.puzzles.game import Puzzle
from bot.puzzles.games import GAMES
from tests.cogs.tour import press

LONGEST_COMMAND = 8000


def size(part):
    """As Discord counts it: each text at its longest, with every option and choice."""
    own = (
        max(map(len, [str(part.get(key, "")), *(part.get(f"{key}_localizations") or {}).values()]))
        for key in ("name", "description", "value")
    )
    return sum(own) + sum(map(size, [*part.get("options", ()), *part.get("choices", ())]))


async def test_no_command_is_too_long_with_its_translations(new_server):
    bot = new_server.bot
    commands = await bot.http.get_global_commands(bot.application_id)
    assert max(map(size, commands)) <= LONGEST_COMMAND
    [puzzles] = (each for each in commands if each["name"] == "puzzles")
    assert {"de", "es-ES", "es-419", "fr", "pt-BR"} <= set(puzzles["description_localizations"])


async def test_a_day_can_be_played_in_each_language(server):
    for code in catalogues.codes()[1:]:
        language, member = catalogues.language(code), server.member(code)
        server.bot.language = language  # The words stay English, so no other pack is loaded.
        assert (await member.slash("help")).title == Message("How to play Doublets").render(
            language
        )
        for game in GAMES:
            await member.slash("hint", game=game)
            await press(member, await member.slash(game), "type")
            solved = await member.solve(game)
            if game == "ladder":  # The other game joins its card.
                await press(member, solved, "share")
            await member.review(game)
        for command in ("leaderboard", "privacy delete"):
            await member.slash(command)
        for command in ("puzzles settings", "puzzles status", "queue list", "dictionary list"):
            await server.moderator.slash(command)


async def test_one_command_gives_a_german_game(new_server, monkeypatch):
    server, alice = new_server, new_server.member("Alice")
    monkeypatch.setattr(GAMES["ladder"], "generate", lambda *_: Puzzle("ladder", "maße", "buße", 2))
    assert "Deutsch" in await server.set_up(language="de")
    [post] = server.public()
    assert "MAßE → BUßE" in post and "Leiter" in post
    assert "Drehscheibe" in post and "Das Rad" not in post
    await alice.slash("ladder", chain="MUẞE")
    await server.configure(language="es")
    assert "Escalera" in await alice.slash("ladder", chain="Buße")
    assert [each["points"] for each in server.export()["results"]] == [100]
    assert sum("Doublets #1" in each for each in server.public()) == 1


async def test_the_language_buttons_are_each_in_their_own(new_server):
    new_server.speak("fr")
    zoe = new_server.stranger("Zoe")
    shown = await zoe.click(await zoe.slash("help"), index=-1)
    labels = {each.label for each in shown.buttons}
    assert {"English", "Deutsch", "Español", "Français", "Português"} <= labels
