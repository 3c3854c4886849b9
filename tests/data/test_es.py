"""Right values in the Spanish lists."""

from functools import cache

import pytest

from bot.words.bundled import bundled_tier
from data.packs.build import PACKS


@cache
def tier(name):
    return bundled_tier(name, "es")


@pytest.mark.parametrize(
    ("words", "inside", "outside"),
    [
        ("casa arbol niño año", "ends", "coarse"),
        ("casas tiene pero acepto", "common", "ends"),
        ("martin victor comeis", None, "common"),
        ("ano polla coger concha pija pico chupar", "accepted", "common"),
        ("puta putos coño verga pendejo maricon", "offensive", "accepted"),
    ],
)
def test_words_are_in_their_tiers(words, inside, outside):
    words = set(words.split())
    assert inside is None or words <= tier(inside)
    assert not words & tier(outside)


def test_a_rude_word_does_not_take_its_innocent_neighbour_with_it():
    assert {"cono", "año", "pollo", "follaje"} <= tier("accepted") - tier("coarse")


def test_accents_are_shown():
    shown = set((PACKS / "es/spellings.txt").read_text(encoding="utf-8").split())
    assert {"árbol", "limón", "cañón"} <= shown
