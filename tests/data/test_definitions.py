import re

import pytest

from bot.words.bundled import bundled_tier
from bot.words.meanings import least_known, meaning_of
from bot.words.spelling import Spelling
from data.build import CURATED, OUTPUT

ENGLISH = Spelling(language="en")


@pytest.fixture(scope="module")
def definitions():
    lines = (OUTPUT / "definitions.txt").read_text(encoding="utf-8").splitlines()
    return {word: text for word, _, text in (line.split("\t") for line in lines)}


def test_nearly_every_common_word_has_a_short_clean_definition(definitions):
    common, unfit = bundled_tier("common"), bundled_tier("coarse") | bundled_tier("offensive")
    assert len(common & definitions.keys()) >= 0.97 * len(common)
    assert definitions.keys() <= bundled_tier("accepted") - unfit
    assert not unfit.intersection(re.findall("[a-z]+", " ".join(definitions.values()).lower()))
    assert all(0 < len(text) <= 140 for text in definitions.values())


def test_the_build_is_up_to_date_with_our_own_definitions(definitions):
    lines = (CURATED / "definitions.txt").read_text(encoding="utf-8").splitlines()
    entries = [line.split(" ", 2) for line in reversed(lines) if not line.startswith("#")]
    accepted = bundled_tier("accepted")
    first = {word: text for word, _, text in entries if word in accepted}
    assert first.items() <= definitions.items()


def test_senses_are_everyday_ones_and_inflections_name_their_headword(definitions):
    for word, part in {"frank": "direct", "china": "porcelain", "tuna": "fish"}.items():
        assert part in definitions[word]
    assert definitions["mice"] == f"plural of mouse: {definitions['mouse']}"
    assert definitions["hoped"].startswith("past form of hope: ")
    assert definitions["hopped"].startswith("past form of hop: ")


def test_lookup_agrees_with_the_file(definitions):
    words = list(definitions)
    for word in (*words[::97], words[-1]):
        assert meaning_of(word, ENGLISH).definition == definitions[word]
    assert not any(meaning_of(text, ENGLISH) for text in ("", "a", "colx", "zzzzzzzzz", "cörd"))


def test_other_languages_and_blocked_words_get_no_meaning():
    assert not any(meaning_of("gift", Spelling(language=code)) for code in ("de", None))
    assert not any(meaning_of(word, ENGLISH, {"cord"}) for word in ("cord", "cords"))


def test_the_rarest_words_are_explained_once_each_in_order():
    found = least_known(["good", "goad", "gold", "goad", "xqxq", "gild"], ENGLISH, set(), 2)
    assert [each.word for each in found] == ["goad", "gild"]
