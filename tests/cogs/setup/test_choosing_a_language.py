"""Who reads what in which language. Every catalogue here is the made-up one, in Greek letters."""

import json
import re

import pytest

from bot.core.servers.guilds import Guild
from bot.core.setup import settings
from bot.i18n import catalogues
from cogs.chat import typed_buttons
from cogs.framework.commands import translator
from tests.cogs.tour import press
from tests.support.pseudo import disguised, pseudo_catalogue
from tests.support.server import HOUR

NOT_A_WORD = "is not a word"


def forget_catalogues():
    for name in ("codes", "code_for", "language"):
        getattr(catalogues, name).cache_clear()
    typed_buttons.ways_to_say.cache_clear()


@pytest.fixture(scope="module", autouse=True)
def locales(tmp_path_factory):
    """Greek has a catalogue and nothing else, as a language that someone has just added."""
    folder = tmp_path_factory.mktemp("locales")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(catalogues, "LOCALES", folder)
        for code in ("de", "el"):
            (folder / code).mkdir()
            catalogues.path_of(code).write_bytes(pseudo_catalogue())
        forget_catalogues()
        yield folder
    forget_catalogues()


def is_translated(seen):
    return bool(re.search("[α-ω]", seen.text))


async def test_with_none_set_private_replies_follow_the_app_and_posts_are_english(server, alice):
    server.speak("el", alice.id)
    assert disguised(NOT_A_WORD) in await alice.slash("ladder", chain="colx")
    assert NOT_A_WORD in await server.member("Bob").slash("ladder", chain="colx")
    await press(alice, await alice.solve("ladder"), "share")
    await alice.slash("stats")
    await alice.slash("coop")
    await server.next_day()
    assert len(server.public()) >= 6
    assert not any(map(is_translated, server.public()))


async def test_a_servers_language_is_everyones_until_it_is_cleared(server, alice):
    assert is_translated(await server.configure(language="de"))
    await server.restart()
    assert is_translated(await alice.slash("help"))
    assert is_translated(await alice.chat("help"))
    assert not is_translated(await alice.in_dm().slash("help"))
    await server.next_day()
    assert is_translated(server.public()[-1])
    assert "Dienstag" in server.public()[-1].title

    assert "not set" in await server.configure(clear="language")
    assert not is_translated(await alice.slash("help"))
    server.speak("el", alice.id)
    assert is_translated(await alice.slash("help"))


async def test_a_language_with_no_dictionary_has_english_puzzles(server, alice):
    # Not by command, since its choices were fixed before this folder was made.
    await settings.change(server.bot.runtime, server.guild.id, Guild.language.to("el"))
    await server.next_day()
    assert is_translated(server.public()[-1])
    await alice.solve("ladder")
    assert [each["points"] for each in server.export()["results"]] == [100]


async def test_a_server_that_chose_english_keeps_it(server, alice):
    await server.configure(language="en")
    server.speak("de")
    assert not is_translated(await alice.slash("help"))


async def test_setting_up_again_in_another_language_posts_nothing_twice(server):
    await server.set_up(language="de")
    await server.restart()
    await server.wait(HOUR)
    assert len(server.public()) == 1


async def test_plain_and_daily_dms_are_in_the_language_last_seen_until_it_is_deleted(new_server):
    zoe = new_server.stranger("Zoe")
    new_server.speak("el", zoe.id)
    await zoe.slash("remind")
    await new_server.next_day()
    await new_server.wait(HOUR)
    await zoe.chat("help")
    assert [*map(is_translated, zoe.messages())] == [True] * 3

    exported = json.loads(await (await zoe.slash("privacy export")).attachment())
    assert '"messages": "el"' in json.dumps(exported)
    await press(zoe, await zoe.slash("privacy delete"), "erase")
    assert not new_server.query("SELECT * FROM player_languages")


async def test_a_new_player_gets_the_daily_of_their_language_and_an_old_one_keeps_theirs(
    new_server,
):
    old, new = map(new_server.stranger, ("Old", "New"))
    await old.solve("ladder")
    english = new_server.shared_today("ladder")["end"].upper()
    new_server.speak("de")
    assert english in await old.slash("ladder")
    assert english not in await new.slash("ladder")

    await press(new, await press(new, await new.slash("help"), "help", -1), "daily", 0)
    assert english in await new.slash("ladder")


async def test_descriptions_and_choices_are_registered_again_when_a_catalogue_changes(new_server):
    async def registered():
        bot = new_server.bot
        return await bot.http.get_global_commands(bot.application_id)

    commands = await registered()
    for _, part, key in translator.texts(commands):
        assert part[f"{key}_localizations"] == dict.fromkeys(("de", "el"), disguised(part[key]))
    assert not any(each.get("name_localizations") for each in commands)

    before = disguised("See who is ahead").encode()
    catalogues.path_of("el").write_bytes(pseudo_catalogue().replace(before, "Ποιος".encode()))
    catalogues.compiled_file.cache_clear()  # As a new process would begin.
    await new_server.restart()
    [table] = (each for each in await registered() if each["name"] == "leaderboard")
    assert table["description_localizations"]["el"] == "Ποιος"
