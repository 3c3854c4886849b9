"""Wherever a German word is typed without its umlaut or ß, the refusal says how to spell it."""

import pytest

from bot.puzzles.game import Puzzle
from bot.puzzles.games import GAMES
from bot.words.bundled import spelling_of
from bot.words.respelling import respellings


@pytest.fixture
async def german(new_server, monkeypatch):
    for puzzle in (Puzzle("ladder", "kohl", "fahl", 2), Puzzle("shift", "menu", None, 1)):
        monkeypatch.setattr(GAMES[puzzle.game], "generate", lambda *_, made=puzzle: made)
    monkeypatch.setattr("bot.puzzles.dailies.lengths_to_try", lambda *_: [4])
    await new_server.set_up(language="de")
    return new_server


async def test_a_player_is_told_the_spelling_and_no_more(german):
    alice = german.member("Alice")
    assert "Meintest du KÜHL?" in await alice.slash("ladder", chain="kuehl")
    assert "Meintest du GRUß?" in await alice.slash("shift", word="gruss")
    assert "Meintest du KUSS?" in await alice.slash("ladder", chain="kuß")
    assert "Meintest" not in await alice.slash("ladder", chain="moese")

    lock = await alice.slash("shift", word="menu")
    assert "MENU steht nicht" in lock and "MENÜ" not in lock and "Eszett" in lock

    for typed, meant in (("groesse", "GRÖßE"), ("kuehlende", "KÜHLENDE"), ("baer", "BÄR")):
        assert f"Meintest du {meant}?" in await alice.slash("define", word=typed)
    assert "Meintest" not in await alice.slash("define", word="masse")
    assert "Meintest du BÄR?" in await alice.slash("solve", start="baer", end="bad")
    refused = await alice.slash("challenge", start="baer", end="bad")
    assert "ae, oe, ue" in refused and "BÄR" not in refused
    german.speak("de")
    zoe = german.stranger("Zoe")
    await zoe.slash("ladder")
    assert "Meintest du KÜHL?" in await zoe.chat("kuehl")

    await german.moderator.slash("dictionary block", words="bär")
    assert "Meintest" not in await alice.slash("define", word="baer")


async def test_the_queue_takes_no_stand_in_silently(german):
    mod = german.moderator
    assert "Meintest du BÄR?" in await mod.slash("queue shift", date="tomorrow", word="baer")
    refused = await mod.slash("queue ladder", date="tomorrow", start="bier", end="baer")
    assert "Meintest du BÄR?" in refused
    preview = await mod.slash("queue theme", first="tomorrow", last="tomorrow", words="baer hanz")
    assert "BAER → BÄR" in preview and "→ BAER" not in preview
    preview = await mod.slash("queue theme", first="tomorrow", last="tomorrow", words="hanz")
    assert "nur im eigenen Rätsel" in preview


def test_only_a_dictionary_with_the_letter_has_respellings():
    assert set(respellings("suess", spelling_of("de"))) == {"sueß", "süss", "süß"}
    assert not set(respellings("suess", spelling_of("en")))
    assert "schließe" in set(respellings("schliesse", spelling_of("de")))
