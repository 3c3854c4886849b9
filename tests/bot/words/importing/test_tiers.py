import sys
from itertools import islice, product

import pytest

from bot.i18n import ENGLISH
from bot.words.bundled import bundled_tier
from bot.words.importing import CommonSource, Reading, ReadOptions, read_list
from bot.words.importing.layouts.counts import read_numbers

INVENTED = ["".join(letters) for letters in islice(product("bdgkqz", repeat=5), 1200)]
GERMAN = "haus\nkalt\ngroß\ngrün\nzwirl\n"


def read(text: str, **options) -> Reading:
    return read_list(text.encode(), ReadOptions(**options))


def table(header: str, *columns) -> str:
    return "\n".join([header, *(",".join(map(str, row)) for row in zip(*columns, strict=False))])


@pytest.mark.parametrize("header", ["", "rank,word,count", "Nr,Wort,Häufigkeit"])
def test_counts_beat_the_rank_beside_them_and_the_language(header):
    counts = [10**9 // rank**2 for rank in range(1, 1201)]
    reading = read(table(header, range(1, 1201), INVENTED, counts), language="de")
    assert reading.common_source is CommonSource.COUNTS
    assert set(INVENTED[:500]) < reading.words.common < set(INVENTED[:700])
    assert reading.words.ends == set(INVENTED[: len(reading.words.ends)]) != reading.words.common


@pytest.mark.parametrize(
    ("header", "numbers"),
    [
        ("", range(1, 1201)),
        ("", range(1200, 0, -1)),
        ("", range(5, 9000, 7)),
        ("", [n * 7919 % 5003 for n in range(1200)]),
        ("", [5] * 1200),
        ("word,frequency rank", [n**3 % 997 for n in range(1200)]),
    ],
)
def test_ranks_numbering_and_lengths_are_not_counts(header, numbers):
    reading = read(table(header, INVENTED, numbers))
    assert reading.words.common == set(INVENTED)
    assert reading.common_source is not CommonSource.COUNTS
    assert any("don't look like counts" in note.render(ENGLISH) for note in reading.notes)


@pytest.mark.parametrize(
    "text",
    [
        "word,count\ncold,12,000\nwarm,9,500\ncard,800\nzarf,2",
        "word;zipf\ncold;5,1\nwarm;4,8\ncard;5\nzarf;1,2",
        "cold 9000\nwarm 8000\nzarf 2\ncard 7000",
        "cold: 9000\nwarm: 8000\nzarf: 2\ncard: 7000",
        '{"cold": 9000, "warm": 8000, "zarf": 2, "card": 7000}',
        "word,count\ncold,900\nwarm,800\ncard,700\nzarf,n/a",
    ],
)
def test_counts_in_other_forms(text):
    reading = read(text)
    assert reading.common_source is CommonSource.COUNTS
    assert reading.words.common == {"cold", "warm", "card"}


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234", "1.234.567", "1 234", "900"], [1234, 1234567, 1234, 900]),
        (["1.234", "0.5", "1,000.25"], [1.234, 0.5, 1000.25]),
        (["1,234", "2,5", "1.000,25"], [1.234, 2.5, 1000.25]),
        (["9.0E+02", "１２", "NaN", "inf", "-3", ""], [900, 12, 0, 0, 0, 0]),
    ],
)
def test_numbers_in_any_locale(cells, numbers):
    assert read_numbers(cells) == numbers


@pytest.mark.parametrize(("fold", "common"), [(False, "groß grün"), (True, "gross grun")])
def test_wordfreq_serves_a_given_language(fold, common):
    pytest.importorskip("wordfreq")
    reading = read(GERMAN, language="German", fold_accents=fold)
    assert reading.words.common == {"haus", "kalt", *common.split()}
    assert reading.common_source is CommonSource.WORDFREQ


def test_a_language_that_wordfreq_lacks():
    pytest.importorskip("wordfreq")
    reading = read("aqua\nterra", language="Latin")
    assert reading.words.common == {"aqua", "terra"}
    assert any("no frequencies for Latin" in note.render(ENGLISH) for note in reading.notes)


def test_without_wordfreq(monkeypatch):
    monkeypatch.setitem(sys.modules, "wordfreq", None)
    reading = read(GERMAN, language="nl")
    assert reading.words.common == reading.words.accepted
    assert any("not installed" in note.render(ENGLISH) for note in reading.notes)
    reading = read(GERMAN, language="de")
    assert reading.words.accepted - reading.words.common == {"zwirl"}
    assert reading.common_source is CommonSource.BUNDLED
    assert read("cold\nwarm", language="en").common_source is CommonSource.BUNDLED


def test_a_plainly_english_list_takes_the_bundled_tiers():
    four = {word for word in bundled_tier("accepted") if len(word) == 4}
    words = read("\n".join(sorted(four))).words
    assert words.spelling.language == "en"
    assert words.common == four & bundled_tier("common")
    assert words.ends == four & bundled_tier("ends")


def test_coarse_words_are_never_common_whatever_their_count():
    words = read("damn,900\ncold,800\nwarm,750").words
    assert "damn" in words.accepted
    assert words.common == {"cold", "warm"}


@pytest.mark.parametrize("options", [{}, {"language": "en"}, {"language": "fr"}])
def test_a_tiny_list_of_rare_words_is_all_common(options):
    words = read("zarf\nqoph\nxyst", **options).words
    assert words.accepted == words.common == words.ends


def test_another_language_is_not_taken_for_english():
    assert read(GERMAN).words.spelling.language is None


@pytest.mark.parametrize("code", ["en", "de", "es", "fr", "pt"])
def test_a_list_without_inflections_is_warned_of(code, monkeypatch):
    monkeypatch.setitem(sys.modules, "wordfreq", None)
    monkeypatch.setattr("bot.words.importing.known.true_forms", lambda _: [])

    def is_warned(tier):
        words = sorted(word for word in bundled_tier(tier, code) if len(word) == 5)
        notes = read("\n".join(words), language=code).notes
        return any("few plurals" in note.render(ENGLISH) for note in notes)

    assert is_warned("ends") and not is_warned("common")


@pytest.mark.parametrize(
    ("language", "everyday", "names"),
    [
        (None, "cold jury bury bill mark warm", "carl bert burt frodo"),
        ("de", "haus kalt grün hund", "hans bert paris"),
        ("es", "casa gato mesa luna", "paco juan madrid"),
        (None, "casa gato mesa luna perro queso", "paco juan madrid"),
        ("fr", "lune chat pain rouge", "paul lyon marcel"),
        ("pt", "casa gato mesa lua", "joao paulo lisboa"),
    ],
)
def test_counted_names_are_accepted_but_not_common(language, everyday, names):
    entries = f"{names} {everyday}".split()
    words = read(table("word,count", entries, range(900, 0, -9)), language=language).words
    assert words.accepted == set(entries)
    assert words.common == words.ends == set(everyday.split())


@pytest.mark.parametrize(
    ("language", "text", "common"),
    [
        ("it", "casa gatto luna Roma mare", "casa gatto luna mare"),
        (None, "дом вода кот Иван река", "дом вода кот река"),
        (None, "Haus Hund kalt grün", "haus hund kalt grün"),
        ("en", "Carl Bert Burt Kurt", "carl bert burt kurt"),
    ],
)
def test_kept_capitals_mark_names_unless_they_are_the_rule(language, text, common):
    rows = table("word,count", text.split(), range(900, 0, -9))
    words = read(rows, language=language, keep_capitalised=True).words
    assert words.accepted == set(text.lower().split())
    assert words.common == set(common.split())


def test_a_blank_count_is_judged_by_the_language_and_reported():
    reading = read("word,count\ncold,900\ncord,800\nward,700\nwarm,\nzarf,\ncard,0")
    assert reading.words.common == {"cold", "cord", "ward", "warm"}
    assert any("no count: 2" in note.render(ENGLISH) for note in reading.notes)


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize(
    ("language", "clean", "coarse"),
    [
        ("ru", "дом кекс сектор", "секс сексом жопу сука ебарь"),
        ("tr", "kapı sık kız", "sik göt amcik boktan"),
        ("it", "casa luna", "cazzo cazzi merda"),
        ("pl", "dom woda", "kurwa dupy gowno"),
        ("fr", "lune forêt", "merde pénis"),
        ("uk", "дім вода", "секс"),
    ],
)
def test_coarse_words_and_their_forms_are_not_common(language, clean, coarse, named):
    rows = table("word,count", f"{coarse} {clean}".split(), range(900, 0, -9))
    words = read(rows, language=language if named else None, fold_accents=False).words
    assert words.common == set(clean.split())
