"""Right values in the Spanish lists."""

from functools import cache

import pytest

from bot.words.bundled import bundled_tier
from data.packs.build import PACKS
from data.packs.es.verbs import tense_and_person


@cache
def tier(name):
    return bundled_tier(name, "es")


@pytest.mark.parametrize(
    ("words", "inside", "outside"),
    [
        ("casa casas arbol niño año", "ends", "coarse"),
        ("tiene tienes pero acepto", "common", "ends"),
        ("martin victor comeis", None, "common"),
        ("come comen comes como comio comido comiendo dijo puse gatas", "common", "coarse"),
        ("pasee obre coman mirad hazlo amara tuviera fuese cantais", "accepted", "common"),
        ("serlo darle haberse dandole", "accepted", "common"),
        ("ende oidas basas fletes adictos tumores necia", "accepted", "common"),
        ("martes somos mientras pares gafas hacha", "common", "coarse"),
        ("wrap buffet bullying trekking gouda", "accepted", "common"),
        ("judio gitana cancer matar", "accepted", "common"),
        ("ninja ninjas padel donut donuts krill selfie podcast router", "accepted", "coarse"),
        ("risotto falafel kimono origami internet darle", "accepted", "coarse"),
        ("dcha izqdo pag amour people", None, "accepted"),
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


@pytest.mark.parametrize(
    ("infinitive", "forms", "expected"),
    [
        ("pasar", "pase pases pasen pasemos", "subjunctive"),
        ("comer", "coma comas coman comamos", "subjunctive"),
        ("pasar", "pasara pasase pasaren pasáramos", "past subjunctive"),
        ("tener", "tuviera tuviese", "past subjunctive"),
        ("tener", "tendrá tendría", "future or conditional"),
        ("vivir", "vivís vivid vivíais", "vosotros"),
        ("pasar", "pasarse pasándose", "with pronoun"),
        ("poner", "puso", "preterite 3s"),
        # Stems that look like an ending.
        ("mandar", "mando", "present 1s"),
        ("parar", "para", "present 3s"),
        ("querer", "quiere", "present 3s"),
        ("confiar", "confía", "present 3s"),
        ("insistir", "insiste", "present 3s"),
    ],
)
def test_a_verb_form_is_told_by_its_ending(infinitive, forms, expected):
    assert {tense_and_person(infinitive, form) for form in forms.split()} == {expected}
