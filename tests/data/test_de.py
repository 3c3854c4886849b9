"""Right values in the German lists."""

from functools import cache

import pytest

from bot.words.bundled import bundled_tier
from data.packs.build import PACKS


@cache
def tier(name):
    return bundled_tier(name, "de")


@pytest.mark.parametrize(
    ("words", "inside", "outside"),
    [
        ("haus hund fuß größe tür käse", "ends", "coarse"),
        ("häuser ging warf junges", "common", "ends"),
        ("anna peter iris jasmin kai mark august", None, "ends"),
        ("bzw usw abc kita ufo prof", None, "common"),
        ("port hold mars lord city story", "accepted", "common"),
        ("gäbe käme wisse gib nimm esst fangt amtes hofes", "accepted", "common"),
        ("turbo salsa krill padel donuts mojitos cashew ninja", "accepted", "offensive"),
        ("krumm bezwang antun gosst zickt daddeln tiefstes radle", "accepted", "offensive"),
        ("überleg wäret wogte gebeamt kahlste ärmstem rumtoben", "accepted", "common"),
        ("fahle zähem urige ligen hellt stuft raube", "accepted", "common"),
        ("blind taub stumm", "common", "ends"),
        ("balen konnen guteres jungeren kalterer", None, "accepted"),
        ("groß spaß gruß weiß straße masse busse floss muss menü", "accepted", "offensive"),
        ("gross spass gruss weiss heiss strasse fuss scheisse", None, "accepted"),
        ("muß daß naß goß abriß fluß rauh tip menu baer fuer", None, "accepted"),
        ("arsch scheiße nazi", "accepted", "common"),
        ("neger negerin fotze fotzen", "offensive", "accepted"),
    ],
)
def test_words_are_in_their_tiers(words, inside, outside):
    words = set(words.split())
    assert inside is None or words <= tier(inside)
    assert not words & tier(outside)


def test_umlauts_and_sharp_s_make_different_words():
    assert {"schon", "schön", "masse", "maße"} <= tier("common")


def test_nouns_are_shown_with_a_capital():
    shown = set((PACKS / "de/spellings.txt").read_text(encoding="utf-8").split())
    assert {"Haus", "Sonne", "Äste", "Größe", "Tage"} <= shown
    assert not {"Gehen", "Schön", "Aber"} & shown
