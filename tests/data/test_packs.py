"""What every language's committed lists must satisfy."""

import zlib
from functools import cache
from pathlib import Path

import pytest

from bot.puzzles.games import GAMES
from bot.words.bundled import LANGUAGES, bundled_tier, by_frequency, spelling_of
from bot.words.wordlist import WORD_LENGTHS
from data.packs import build
from data.sources import BuildError

TIERS = ("accepted", "common", "ends", "offensive", "coarse")
DEBIAN_LISTS = {
    "ngerman": "de",
    "spanish": "es",
    "french": "fr",
    "brazilian": "pt",
    "portuguese": "pt",
}
each_pack = pytest.mark.parametrize("code", build.CODES)
tier = cache(bundled_tier)


def lines(code, name):
    return (build.PACKS / code / f"{name}.txt").read_text(encoding="utf-8").splitlines()


@each_pack
def test_tiers_are_sorted_nested_stocked_and_on_the_dial(code):
    for name in TIERS:
        assert lines(code, name) == sorted(tier(name, code))
        assert set("".join(tier(name, code))) <= set(spelling_of(code).alphabet)
    accepted, common, ends, offensive, coarse = (tier(name, code) for name in TIERS)
    assert ends < common < accepted and coarse < accepted - common
    assert coarse and offensive and not offensive & accepted
    assert set(map(len, accepted)) == set(map(len, common)) == set(WORD_LENGTHS)
    assert set(map(len, ends)) >= set(GAMES["ladder"].lengths)
    assert sorted(by_frequency(code)) == sorted(common)


@each_pack
def test_the_lists_were_rebuilt_after_their_labels_changed(code):
    def listed(name):
        return build.playable(code, build.curated(code, name)).keys()

    assert listed("offensive") == tier("offensive", code)
    assert listed("coarse") - listed("not-words") == tier("coarse", code)
    for label, name in (("not-words", "accepted"), ("not-common", "common"), ("not-ends", "ends")):
        assert not listed(label) & tier(name, code)


@each_pack
def test_each_true_spelling_types_back_as_its_own_accepted_word(code):
    forms = lines(code, "spellings")
    words = set(map(spelling_of(code).normalise, forms))
    assert len(words) == len(forms) and words <= tier("accepted", code)
    assert words.isdisjoint(forms)


@each_pack
def test_a_pack_is_small_and_carries_its_notices(code):
    folder = build.PACKS / code
    assert sum(len(zlib.compress(file.read_bytes(), 1)) for file in folder.glob("*.txt")) < 2**21
    assert list(folder.glob("licences/*"))
    assert "model-labelled" in (folder / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(("name", "code"), DEBIAN_LISTS.items())
def test_nearly_all_of_debians_short_words_are_accepted(name, code):
    path = Path("/usr/share/dict") / name
    if not path.exists():
        pytest.skip(f"needs Debian's w{name}")
    entries = path.read_text(encoding="utf-8").split()
    short = [each for each in entries if 4 <= len(each) <= 6 and each.isalpha() and each.islower()]
    accepted = sum(spelling_of(code).normalise(each) in tier("accepted", code) for each in short)
    assert accepted / len(short) >= 0.95


def test_each_language_spells_by_its_own_rule():
    typed = {"en": "Café", "de": "GRÖẞE", "es": "Ñandú", "fr": "Cœur", "pt": "Maçã"}
    read = [spelling_of(code).normalise(typed[code]) for code in LANGUAGES]
    assert read == ["cafe", "größe", "ñandu", "coeur", "maca"]
    assert [len(spelling_of(code).alphabet) for code in LANGUAGES] == [26, 30, 27, 26, 26]


def test_the_builder_lets_labels_overrule_the_sources(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "PACKS", tmp_path)
    monkeypatch.setattr(build, "zipf_scale", lambda _: lambda form: {"côté": 5}.get(form, 1))
    monkeypatch.setattr(build, "NAUGHTY_WORDS", tmp_path)
    (tmp_path / "fr.json").write_text('["Tache"]')
    words = ["cote", "côte", "côté", "forêt", "zut", "pis", "ou", "c'est", "tâche"]
    nominees = build.Nominees([*words, "tache"], words, ["forêt", "zut"], flagged=["zut"])
    with pytest.raises(BuildError, match=r"tache.*zut"):
        build.build("fr", nominees)
    (labels := tmp_path / "fr/curated").mkdir(parents=True)
    (labels / "coarse.txt").write_text("zut # and no more")
    (labels / "offensive.txt").write_text("pis")
    (labels / "innocent.txt").write_text("tâche", encoding="utf-8")
    assert build.build("fr", nominees) == {
        "accepted": ["cote", "foret", "tache", "zut"],
        "common": ["cote", "foret"],
        "ends": ["foret"],
        "offensive": ["pis"],
        "coarse": ["zut"],
        "by-frequency": ["cote", "foret"],
        "spellings": ["côté", "forêt", "tâche"],
        "other-spellings": ["côte"],
    }
