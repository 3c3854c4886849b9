"""Playing on uploaded lists whose letters need care."""

from urllib.parse import quote

import pytest

from bot.puzzles.game import Puzzle
from bot.puzzles.games import GAMES
from bot.puzzles.survey import survey
from bot.words.importing import Reading
from bot.words.packing import PackedList, pack
from bot.words.spelling import Spelling
from bot.words.wordlist import WordList
from tests.support.uploading import SMALL, exported, switch_to


async def open_ladder(server, monkeypatch, *ladder):
    def generate(lexicon, *_):
        return Puzzle("ladder", *ladder) if lexicon.length == len(ladder[0]) else None

    monkeypatch.setattr(GAMES["ladder"], "generate", generate)
    await server.configure(games="ladder")
    await server.set_up()


@pytest.mark.parametrize(
    ("entry", "options", "typed", "link"),
    [
        ("Hund", {"capitalised": "keep"}, "HUND", "en.wiktionary.org/wiki/Hund"),
        ("hund", {"language": "de"}, "HUND", "de.wiktionary.org/wiki/Hund"),
        ("forêt", {"language": "fr"}, "FORET", "fr.wiktionary.org/wiki/forêt"),
    ],
)
async def test_links_use_the_true_spelling(new_server, entry, options, typed, link):
    ladder = "kalt halt hall fall fell feld geld gold mare mire dire dure pure".replace(" ", "\n")
    await switch_to(new_server, SMALL + f"{ladder}\n{entry}".encode(), **options)
    assert f"{quote(link)})" in (await new_server.moderator.slash("define", word=typed)).raw


async def test_a_turkish_goal_is_accepted_as_printed(new_server, monkeypatch):
    await switch_to(new_server, "kız kaz kar kir bir bin bil dil".replace(" ", "\n").encode())
    await open_ladder(new_server, monkeypatch, "bir", "kız", 4)
    assert "BİR" in new_server.dailies()[-1] and "KIZ" in new_server.dailies()[-1]
    assert "100 points" in await new_server.member("Alice").slash("ladder", chain="KİR KAR KAZ KIZ")


async def test_a_list_stored_by_the_first_release_keeps_its_words_and_par(new_server, monkeypatch):
    words = frozenset(["מלך", "מלח", "מלא", "כלא", "כלב", "כאב", "זאב"])
    stored = WordList(words, words, words, spelling=Spelling("אבזחךכלמ"))
    first_release = '{"alphabet": "אבזחךכלמ", "fold_accents": false, "language": null}'
    packed = pack(stored)

    async def read_as_then(*_, **__):
        old = PackedList(packed.digest, first_release, packed.size, packed.by_length)
        return old, survey(Reading(stored))

    with monkeypatch.context() as patch:
        patch.setattr("bot.workers.pool.run", read_as_then)
        await switch_to(new_server, b"stored")
    await open_ladder(new_server, monkeypatch, "כאב", "מלך", 4)
    await new_server.restart()
    assert set(await exported(new_server)) == words
    assert "100 points" in await new_server.member("Alice").slash("ladder", chain="כלב כלא מלא מלך")
