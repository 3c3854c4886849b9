"""Right values in the French lists."""

from functools import cache

import pytest

from bot.words.bundled import bundled_tier
from data.packs.build import PACKS


@cache
def tier(name):
    return bundled_tier(name, "fr")


@pytest.mark.parametrize(
    ("words", "inside", "outside"),
    [
        ("foret coeur porte maman metre", "ends", "coarse"),
        ("chats aimez yeux avec", "common", "ends"),
        ("aimai aimat robert black", "accepted", "common"),
        ("fasse soyez aille tuons niait lirai fors pais taule", "accepted", "common"),
        ("menes dotes boas pies apre marre", "accepted", "common"),
        ("caid laid pendu puant", "accepted", "common"),
        ("sourd muet mourir guerre suisse", "common", "ends"),
        ("tshirt spinoff cringe mocktail riads", "accepted", "coarse"),
        ("juif arabe turcs cancer otage tuer", "accepted", "common"),
        ("padel donuts ramen wraps emojis sushi krill wifi", "accepted", "coarse"),
        ("merde chiez conne biesse tabarnak crisse", "coarse", "common"),
        ("pute enculez negres plotte", "offensive", "accepted"),
        ("avr janv univ", None, "accepted"),
    ],
)
def test_words_are_in_their_tiers(words, inside, outside):
    words = set(words.split())
    assert inside is None or words <= tier(inside)
    assert not words & tier(outside)


def test_a_rude_verb_does_not_take_its_innocent_twins_with_it():
    assert {"bande", "fous", "gerbe", "violent", "violons"} <= tier("common")


def test_accents_and_ligatures_are_shown():
    shown = set((PACKS / "fr/spellings.txt").read_text(encoding="utf-8").split())
    assert {"forêt", "cœur", "île", "maître", "élève", "soûl"} <= shown


def test_a_form_that_needs_je_after_it_is_no_spelling():
    others = set((PACKS / "fr/other-spellings.txt").read_text(encoding="utf-8").split())
    assert "péché" in others
    assert not others & {"péchè", "aimè", "puissé"}
