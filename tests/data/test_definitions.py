import re

import pytest

from bot.words.bundled import bundled_tier
from bot.words.meanings import Band, least_known, meaning_of
from bot.words.spelling import Spelling
from data import definitions as recipe
from data import sources
from data.build import CURATED, OUTPUT, curated
from data.senses import first_clause

ENGLISH = Spelling(language="en")


@pytest.fixture(scope="module")
def definitions():
    lines = (OUTPUT / "definitions.txt").read_text(encoding="utf-8").splitlines()
    return {word: text for word, _, text in (line.split("\t") for line in lines)}


def test_every_common_word_has_a_short_clean_definition(definitions):
    unfit = bundled_tier("coarse") | bundled_tier("offensive")
    familiar = bundled_tier("common") | (curated("unkind") & bundled_tier("accepted") - unfit)
    assert [word for word in familiar if not 0 < len(definitions.get(word, "")) <= 140] == []
    assert definitions.keys() <= bundled_tier("accepted") - unfit
    assert not unfit.intersection(re.findall("[a-z]+", " ".join(definitions.values()).lower()))


def test_no_definition_is_cut_off(definitions):
    cut = re.compile(r"(…|[,:(]| (an?|the|and|or|such as|e\.g\.?))$")
    assert [text for text in definitions.values() if cut.search(text)] == []
    whole = "kept cool by e.g. ice, in a box which " + "is very " * 12 + "large"
    assert first_clause(f"{whole}; chilled") == whole
    assert first_clause(whole * 2) == first_clause("a tool such as") == ""


def test_the_build_stops_at_a_common_word_without_a_definition(monkeypatch):
    tiers = {"accepted": {"hammer", "zorp", "zarf"}, "common": {"hammer", "zorp"}}
    monkeypatch.setattr(recipe, "_tier", lambda name: tiers.get(name, set()))
    monkeypatch.setattr(sources, "wordnet", lambda _: [])
    monkeypatch.setattr(sources, "zipf_scale", lambda: len)
    with pytest.raises(sources.BuildError, match=r": zorp$"):
        recipe.build()


def test_the_build_is_up_to_date_with_our_own_definitions(definitions):
    lines = (CURATED / "definitions.txt").read_text(encoding="utf-8").splitlines()
    for word, kind, text in (line.split(" ", 2) for line in lines if not line.startswith("#")):
        if kind == "=":
            assert f" of {text.split()[0]}: " in definitions[word]
        elif not kind.startswith("+"):
            assert definitions[word] == text


def test_senses_are_everyday_ones_and_inflections_name_their_headword(definitions):
    senses = {
        "frank": "direct",
        "china": "porcelain",
        "tuna": "fish",
        "hammer": "tool",
        "doughnut": "fried",
        "shepherd": "sheep",
        "pepper": "spice",
        "cold": "temperature",
        "bed": "furniture",
        "bored": "interest",
        "building": "roof",
        "leaves": "plural of leaf: ",
        "partied": "past form of party: ",
    }
    for word, part in senses.items():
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


def test_about_a_fifteenth_of_the_common_words_are_unusual():
    sample = sorted(bundled_tier("common"))[::10]
    unusual = [word for word in sample if meaning_of(word, ENGLISH).band <= Band.UNUSUAL]
    assert 0.03 < len(unusual) / len(sample) < 0.08
