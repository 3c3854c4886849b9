"""How a list's language and letters decide the way it is read."""

import io
import sys
from pathlib import Path

import pytest

TURKISH = ["kız", "kaz", "kar", "kir", "kır", "hız", "iz", "jet", "ılık"]
HEBREW = ["שלום", "מלך", "מלכה", "כסף", "ארץ", "גפן", "נפש", "צמח"]


@pytest.fixture(autouse=True)
def no_frequencies(monkeypatch):
    """They are slow to load, and decide nothing here."""
    monkeypatch.setitem(sys.modules, "wordfreq", None)


def listed(words):
    Path("list.txt").write_text("\n".join(words), "utf-8")
    return "list.txt"


@pytest.fixture
def words_of(doublets):
    return lambda words, *flags: doublets("dictionary", "words", listed(words), *flags).out.split()


@pytest.fixture
def preview(doublets):
    def inspect(words, *flags):
        return doublets("dictionary", "inspect", listed(words), "--json", *flags).json[0]

    return inspect


@pytest.mark.parametrize(
    ("code", "words", "read", "dial", "rude"),
    [
        ("de", "groß käse", "groß käse", "aäbcdefghijklmnoöpqrsßtuüvwxyz", "fotze"),
        ("es", "año ano árbol", "ano arbol año", "abcdefghijklmnñopqrstuvwxyz", "maricón"),
        ("fr", "forêt cœur", "coeur foret", "abcdefghijklmnopqrstuvwxyz", "enculé"),
        ("pt", "maçã pão", "maca pao", "abcdefghijklmnopqrstuvwxyz", "buceta"),
    ],
)
def test_a_bundled_language_lends_its_rules(words_of, preview, code, words, read, dial, rude):
    assert words_of(words.split(), "--language", code) == read.split()
    found = preview([*words.split(), rude], "--language", code)
    assert found["alphabet"] == dial and found["skipped"] == {"offensive": 1}


def test_kept_accents_do_not_hide_an_offensive_word(preview):
    found = preview(["árbol", "maricón"], "--language", "es", "--accents", "keep")
    assert "á" in found["alphabet"] and found["skipped"] == {"offensive": 1}


def test_keeping_capitals_takes_nouns_and_skips_abbreviations(words_of):
    words = ["Haus", "UKW", "GmbH", "kalt", "IJssel"]
    assert words_of(words, "--capitalised", "keep") == ["haus", "ijssel", "kalt"]
    assert words_of(["HAUS", "KALT"], "--capitalised", "keep") == ["haus", "kalt"]


def test_folding_spares_the_letters_of_the_alphabet(preview):
    words, fold = ["får", "far", "idé", "ide"], ("--accents", "fold")
    assert preview(words, *fold)["words"] == 2
    found = preview(words, *fold, "--alphabet", "ADEFIRÅ")
    assert (found["words"], found["alphabet"]) == (3, "adefirå")


@pytest.mark.parametrize("words", [TURKISH, ["KIZ", "KAZ", "KAR", "KİR", "HIZ", "JET"]])
def test_turkish_needs_no_language(doublets, preview, words):
    assert "hıij" in preview(words)["alphabet"]
    solved = doublets("solve", "KİR", "KIZ", "-d", listed(words), "--json")
    assert solved.status == 0 and "kız" in solved.json[0].values()


def test_a_missing_route_is_named_as_it_can_be_typed(doublets):
    assert "KİR to JET" in doublets("solve", "kir", "jet", "-d", listed(TURKISH)).err


def test_hebrew_finals_are_no_extra_letters(doublets, preview):
    assert preview(HEBREW)["alphabet"] == "אגהוחכלמנספצרש"
    defined = doublets("define", "מלך", "מלכ", "-d", listed(HEBREW)).out.splitlines()
    assert [line.partition(",")[0] for line in defined] == ["מלך: (accepted"] * 2


def test_words_are_printed_in_utf8_whatever_the_locale(doublets, monkeypatch):
    output = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    monkeypatch.setattr(sys, "stdout", output)
    doublets("dictionary", "words", listed(["groß"]))
    assert output.buffer.getvalue().decode().split() == ["groß"]
