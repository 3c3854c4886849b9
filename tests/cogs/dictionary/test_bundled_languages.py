"""Playing on the bundled dictionaries. Nothing here depends on how the replies are worded."""

import json
from functools import cache

from bot.puzzles.game import Puzzle
from bot.puzzles.games import GAMES
from bot.words.bundled import bundled_tier
from tests.support.server import DAY
from tests.support.uploading import upload
from tests.support.words import english

GERMAN = "Deutsch (Doublets)"
tier = cache(bundled_tier)


def in_use(server):
    return server.query("SELECT name FROM revisions ORDER BY number DESC")[0][0]


def languages_of_dailies(server):
    rows = server.query(
        """SELECT spelling FROM puzzles JOIN word_lists AS list
        ON list.id = list_id WHERE series_id > 0 AND game = 'ladder' ORDER BY number"""
    )
    return [json.loads(spelling)["language"] for (spelling,) in rows]


async def accepts(member, word):
    return "✅" in await member.slash("define", word=word)


async def test_each_language_keeps_its_edits_and_an_open_puzzle_its_words(server, alice):
    slash = server.moderator.slash
    await slash("dictionary block", words="gift")
    preview = await slash("queue ladder", date="friday", start="head", end="tail")
    await server.moderator.click(preview, "Queue")
    assert server.query("SELECT count(*) FROM word_lists") == [(1,)]
    reply = await server.configure(language="de")
    assert GERMAN in reply and "9. Januar (Leiter)" in reply
    await alice.slash("ladder", chain="cord card ward warm")
    assert [each["points"] for each in server.export()["results"]] == [100]

    defined = await alice.slash("define", word="HUND")
    assert "Hund" in defined and "de.wiktionary.org/wiki/Hund)" in defined.raw
    assert await accepts(alice, "gift") and "📖" not in await alice.slash("define", word="gift")
    await slash("dictionary block", words="käse")
    assert not await accepts(alice, "KÄSE")
    await slash("dictionary use", name="English")
    await slash("dictionary rollback", version=1)
    assert in_use(server) == GERMAN, "only the setting changes the language"
    assert "English" not in await slash("dictionary list")

    await server.wait(DAY)
    assert languages_of_dailies(server) == ["en", "de"]
    assert {server.today("ladder")[end] for end in ("start", "end")} <= tier("ends", "de")
    await server.configure(language="en")
    assert not await accepts(alice, "gift")
    await slash("dictionary rollback")
    assert in_use(server) == "English" and await accepts(alice, "gift")
    await server.configure(language="de")
    assert not await accepts(alice, "käse")


async def test_an_upload_called_deutsch_stays_in_use_and_keeps_its_name(new_server):
    server, moderator = new_server, new_server.moderator
    words = "\n".join(word for word in sorted(english().ends) if len(word) == 4).encode()
    await moderator.click(await upload(server, words, "Deutsch"), "Use")
    await server.configure(language="de")
    assert in_use(server) == "Deutsch" and GERMAN in await moderator.slash("dictionary list")

    await server.restart()
    await server.wait(DAY)  # Housekeeping drops unused lists, and nothing refers to the pack yet.
    await moderator.slash("dictionary rollback")
    assert in_use(server) == GERMAN and await accepts(moderator, "größe")
    for asked, found in (("deutsch", "Deutsch"), ("German", GERMAN)):
        await moderator.slash("dictionary use", name=asked)
        assert in_use(server) == found


async def test_a_follower_takes_its_languages_daily_and_keeps_its_streaks(new_server, monkeypatch):
    server, alice = await new_server.follow(games="ladder"), new_server.member("Alice")
    await alice.solve("ladder")
    await server.configure(language="es")
    waiting, real = [Puzzle("ladder", "niño", "piña", 2)], GAMES["ladder"].generate

    def generate(lexicon, order, rng):
        is_chosen = lexicon.spelling.language == "es" and waiting
        return waiting.pop() if is_chosen else real(lexicon, order, rng)

    monkeypatch.setattr(GAMES["ladder"], "generate", generate)
    await server.wait(DAY)
    assert languages_of_dailies(server) == ["en", "es"]
    assert server.query("SELECT language FROM series WHERE id < 0 ORDER BY 1") == [("en",), ("es",)]
    await alice.slash("ladder", chain="NIÑA piña")
    assert [each["points"] for each in server.export()["results"]] == [100, 100]
    assert server.query("SELECT number FROM days WHERE series_id > 0") == [(1,), (2,)]


async def test_define_keeps_the_accents_that_were_typed(server, alice):
    await server.configure(language="fr")
    defined = await alice.slash("define", word="Péché")
    assert "**péché**" in defined.raw and "wiki/p%C3%A9ch%C3%A9)" in defined.raw
    assert "**pêche**" in (await alice.slash("define", word="PECHE")).raw


async def test_reviews_and_recaps_give_true_spellings(new_server, monkeypatch):
    server, alice = new_server, new_server.member("Alice")
    ladder = Puzzle("ladder", "tete", "fete", 1)
    monkeypatch.setattr(GAMES["ladder"], "generate", lambda *_: ladder)
    await server.configure(language="fr", games="ladder")
    await server.set_up()
    await alice.slash("ladder", chain="Fête")
    assert "FÊTE" in await alice.review("ladder")
    ladder = Puzzle("ladder", "lune", "dune", 1)
    await server.wait(DAY)
    link = "[FÊTE](https://fr.wiktionary.org/wiki/f%C3%AAte)"
    assert any(link in post.raw for post in server.public())
