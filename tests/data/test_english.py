"""The committed English lists. These tests need none of the build's source packages."""

import functools
import itertools
import os
import re
from collections import Counter, defaultdict
from pathlib import Path

import networkx as nx
import pytest

from bot.words.importing import ReadOptions, read_list
from data import build, related, sources


@functools.cache
def tier(name: str) -> frozenset[str]:
    return frozenset((build.OUTPUT / f"{name}.txt").read_text(encoding="utf-8").split())


def rank(word: str) -> str:
    """The narrowest list that holds the word."""
    names = ("offensive", "coarse", "ends", "common", "accepted")
    return next((name for name in names if word in tier(name)), "absent")


def related_pairs() -> list[list[str]]:
    lines = (build.OUTPUT / "related.txt").read_text(encoding="utf-8").splitlines()
    return [line.split(" ") for line in lines]


@pytest.mark.parametrize("name", ["accepted", "common", "ends", "offensive", "coarse"])
def test_files_hold_sorted_unique_lower_case_lines(name: str) -> None:
    content = (build.OUTPUT / f"{name}.txt").read_bytes()
    assert re.fullmatch(rb"([a-z]+\n)+", content)
    assert content.decode().split() == sorted(tier(name))


def test_tiers_nest() -> None:
    assert tier("ends") < tier("common") < tier("accepted")
    assert tier("coarse") < tier("accepted") - tier("common")
    assert not tier("offensive") & tier("accepted")


def test_by_frequency_orders_the_common_words() -> None:
    words = (build.OUTPUT / "by-frequency.txt").read_text(encoding="utf-8").split()
    assert sorted(words) == sorted(tier("common"))
    examples = ["the", "good", "cold", "wool", "soot", "gnats"]
    assert sorted(examples, key=words.index) == examples


def test_every_length_from_three_to_eight_is_stocked() -> None:
    assert {len(word) for word in tier("accepted")} == set(range(3, 9))
    for length in range(3, 9):
        assert sum(len(word) == length for word in tier("ends")) >= 200


@pytest.mark.parametrize(
    ("expected", "words"),
    [
        ("ends", "cold warm cord card ward word worm head tail otter"),
        ("common", "cats went mice baked older the selfies"),
        ("accepted", "primp qat adze vlogger john gonna"),
        ("coarse", "ass cock hoe screw screwed damn hell rape"),
        ("coarse", "heroin cocaine opium meth opioid stoned bareback quickie lust seduce suicide"),
        ("offensive", "fuck fucking motherfucker shits cunt kike wop spics retard"),
        ("accepted", "comp diff stat perp tase sesh bae otaku admin intro vocab inspo barcode"),
        ("accepted", "tased tasing seshes baes diffed ganks rebrands unsaw"),
        ("accepted", "stan oscar jedi melba bowie ave mach voip sen cos karen awol fomo"),
        ("accepted", "padel katsu queso doner kimchi falafel churros tikka bao pierogi"),
        ("accepted", "murder killed corpse cancer tumor idiot ugly gay queer rabbi pagan"),
        ("coarse", "chav incel shrooms pegging balled"),
        ("absent", "london nasa dont xyzzy"),
        ("absent", "seahawks tetris dept approx awsome truely agua"),
    ],
)
def test_examples_land_in_the_right_list(expected: str, words: str) -> None:
    assert {word: rank(word) for word in words.split()} == dict.fromkeys(words.split(), expected)


def test_variants_accents_and_modern_words_are_accepted() -> None:
    words = "crate color colour donut snuck melee cafe app bot tech wifi vlog emoji"
    assert set(words.split()) <= tier("accepted")


def test_innocent_lookalikes_stay_common() -> None:
    words = "spice spicy class grape title cocoon raccoon shatter tardy hello analyst"
    assert set(words.split()) <= tier("common")


def test_an_uploaded_english_list_keeps_drugs_and_sex_out_whatever_their_count() -> None:
    counts = b"heroin 900\nbareback 890\nganja 880\nseduce 870\ncold 9\nwarm 10\n"
    assert read_list(counts, ReadOptions(language="en")).words.common == {"cold", "warm"}


def test_plurals_of_offensive_words_are_refused() -> None:
    assert not {f"{word}s" for word in tier("offensive")} & tier("accepted")


def test_output_is_rebuilt_after_a_curated_list_changes() -> None:
    assert build.curated("offensive") == tier("offensive")
    assert {w for w in build.curated("coarse") if len(w) in build.LENGTHS} == tier("coarse")
    assert build.curated("accepted-extra") <= tier("accepted")
    assert build.curated("common-extra") <= tier("common")
    assert build.curated("ends-extra") <= tier("ends")
    assert not build.curated("not-words") & tier("accepted")
    assert sorted(build.curated_lines("related")) == related_pairs()
    assert not build.curated("not-common") & tier("common")
    assert build.curated("unkind") <= tier("accepted") - tier("common")
    assert not build.curated("not-ends") & tier("ends")


def ladder_graph(words):
    families = defaultdict(list)
    for word in words:
        if len(word) <= 5:
            for place in range(len(word)):
                families[word[:place], word[place + 1 :]].append(word)
    return nx.Graph(link for each in families.values() for link in itertools.combinations(each, 2))


def test_related_pairs_are_many_varied_and_fair() -> None:
    pairs = related_pairs()
    assert len({frozenset(pair) for pair in pairs}) == len(pairs) >= 400
    assert max(Counter(itertools.chain(*pairs)).values()) <= 4
    accepted, common = ladder_graph(tier("accepted")), ladder_graph(tier("common"))
    pars = Counter()
    for pair in pairs:
        par = nx.shortest_path_length(accepted, *pair)
        assert nx.shortest_path_length(common, *pair) == par, pair
        pars[par] += 1
    assert set(pars) == set(range(3, 10))
    assert min(pars[3] + pars[4], pars[5] + pars[6], pars[7] + pars[8] + pars[9]) >= 100


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("cold", "not two common words"),
        ("cold wold", "not two common words"),
        ("dog cat", "given twice"),
        ("cold lord", "no par from 3 to 9"),
        ("cold cat", "no par from 3 to 9"),
        ("cold ward", "needs a rare word to reach par 3"),
        ("cat cot, cat cog, cat cold, cat cord", "in over 4 pairs"),
    ],
)
def test_the_build_refuses_a_bad_pair(line: str, fault: str) -> None:
    common = {"cat", "cot", "cog", "dog", "cold", "cord", "lord", "lard", "ward"}
    accepted = common | {"wold", "word"}
    related.check_pairs([["cat", "dog"]], accepted, common)
    pairs = [["cat", "dog"], *(pair.split() for pair in line.split(","))]
    with pytest.raises(sources.BuildError, match=fault):
        related.check_pairs(pairs, accepted, common)


def test_a_flagged_word_needs_exactly_one_label() -> None:
    with pytest.raises(sources.BuildError, match=r"flagged word.*: darn"):
        build.check_labels({"coarse": {"heck"}, "innocent": set()}, {"darn", "heck"})
    with pytest.raises(sources.BuildError, match=r"In both.*: heck"):
        build.check_labels({"coarse": {"heck"}, "innocent": {"heck"}}, set())


def test_a_missing_source_names_its_package(
    monkeypatch: pytest.MonkeyPatch, tmp_path: Path
) -> None:
    monkeypatch.setattr(sources, "SCOWL", tmp_path)
    with pytest.raises(sources.BuildError, match="apt-get install scowl"):
        sources.scowl(["english"], 10)


def test_accepted_covers_enable() -> None:
    folder = os.environ.get("DOUBLETS_TEST_WORDLISTS")
    if not folder:
        pytest.skip("DOUBLETS_TEST_WORDLISTS is not set")
    entries = (Path(folder) / "enable1.txt").read_text(encoding="utf-8").split()
    enable = {word for word in entries if len(word) in build.LENGTHS}
    assert len(enable & tier("accepted")) / len(enable) >= 0.995
