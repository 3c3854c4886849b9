"""The catalogues in data/locales."""

from datetime import date

import pytest
from babel.messages import Message as Entry

from bot.core.dates.date_words import in_english
from bot.core.dates.dates import parse_date
from bot.errors import Refusal
from bot.i18n import Message, Plural, catalogues, labelled, listed, long_date
from bot.words.bundled import LANGUAGES, spelling_of
from cogs.pictures.canvas import can_letter
from data.catalogue import CATALOGUE, update
from tests.support.translations import faults, read


def keys(catalogue):
    return {(each.context, each.id, *each.auto_comments) for each in catalogue if each.id}


def test_every_bundled_dictionary_has_its_messages():
    assert set(LANGUAGES) <= set(catalogues.codes())


def test_the_font_has_every_bundled_letter():
    for spelling in map(spelling_of, LANGUAGES):
        assert all(map(can_letter, spelling.capitals(spelling.alphabet)))


def test_every_catalogue_is_complete_and_sound():
    wanted, found = keys(read(CATALOGUE)), []
    for code in catalogues.codes()[1:]:
        catalogue = read(catalogues.path_of(code))
        assert keys(catalogue) == wanted, f"Run `make catalogue` for {code}."
        for entry in filter(lambda each: each.id, catalogue):
            found += (f"{code}: {entry.id!r} {fault}" for fault in faults(entry, code))
            if any("/pictures/" in place for place, _ in entry.locations):
                drawn = "".join(entry.string).replace("\N{NO-BREAK SPACE}", " ")
                assert all(map(can_letter, drawn)), f"The font lacks a letter of {drawn}"
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        (Entry("Hello", ""), "is not translated"),
        (Entry(("{count} day", "{count} days"), ("{count} Tag", "")), "is not translated"),
        (Entry("Hello", "Hallo", flags=["fuzzy"]), "is fuzzy"),
        (Entry("Hi {name}", "Hallo {Name}"), "placeholders"),
        (Entry("{count:,} days", "{count} Tage"), "placeholders"),
        (Entry("Hi {name}", "Hallo {name"), "stray brace"),
        (Entry("Try /help.", "Nimm /hilfe."), "/commands"),
        (Entry("Play", "Spielen", auto_comments=["At most 6 characters."]), "over 6"),
        (Entry("cord card ward", "haus maus hund"), "changes one letter"),
    ],
)
def test_a_fault_is_found(entry, fault):
    [found] = faults(entry, "de")
    assert fault in found


def test_updating_keeps_a_translation_and_marks_one_whose_english_changed(tmp_path, monkeypatch):
    path, template = tmp_path / "doublets.po", tmp_path / "doublets.pot"
    path.write_text(
        'msgid "Undo"\nmsgstr "Zurück"\n\nmsgid "Give up"\nmsgstr "Aufgeben"\n', "utf-8"
    )
    template.write_text('msgid "Undo"\nmsgstr ""\n\nmsgid "Give up!"\nmsgstr ""\n')
    monkeypatch.setattr("data.catalogue.CATALOGUE", template)
    update(path)
    entries = [(each.id, each.string, each.fuzzy) for each in read(path) if each.id]
    assert entries == [("Undo", "Zurück", False), ("Give up!", "Aufgeben", True)]


@pytest.mark.parametrize(
    ("locale", "code"), [("es-ES", "es"), ("es-419", "es"), ("pt-BR", "pt"), ("en-GB", "en")]
)
def test_each_of_discords_regions_has_its_language(locale, code):
    assert catalogues.code_for(locale) == code


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_posts_date_can_be_typed_back_unless_its_weekday_is_wrong(code):
    language, today = catalogues.language(code), date(2027, 3, 1)
    for day in (date(2027, 3, number) for number in range(1, 8)):
        typed = in_english(long_date(day.isoformat()).render(language), language)
        assert parse_date(typed, today, "ahead") == day
        with pytest.raises(Refusal):
            parse_date(typed, date(2028, 1, 1), "ahead")


def test_french_writes_only_the_first_of_a_month_as_an_ordinal():
    french = catalogues.language("fr")
    written = [long_date(f"2027-05-{day}").render(french) for day in ("01", "11", "21")]
    assert written == ["samedi 1er mai", "mardi 11 mai", "vendredi 21 mai"]
    assert french.date_to_type(date(2031, 1, 1)) == "1er janvier 2031"


def test_portuguese_writes_only_the_first_of_a_month_as_an_ordinal():
    portuguese = catalogues.language("pt")
    written = [long_date(f"2027-05-{day}").render(portuguese) for day in ("01", "11")]
    assert written == ["sábado, 1º de maio", "terça-feira, 11 de maio"]


def test_french_has_a_space_before_a_colon():
    assert labelled("A", "B").render(catalogues.language("fr")) == "A\N{NO-BREAK SPACE}: B"


def test_the_rest_of_a_list_has_a_singular_and_a_plural():
    french = catalogues.language("fr")
    assert listed(["A", "B"], 1).render(french) == "A et 1 autre"
    assert listed(["A", "B", "C"], 1).render(french) == "A et 2 autres"


def test_numbers_and_dates_are_written_the_local_way():
    german = catalogues.language("de")
    numbers = Message("{a:,} {b:.1f} {c:.0%}", a=1234, b=0.5, c=0.25)
    assert numbers.render(german) == "1.234 0,5 25\N{NO-BREAK SPACE}%"
    assert long_date("2027-01-04").render(german).replace(",", "") == "Montag 4. Januar"


@pytest.mark.parametrize(
    ("code", "typed", "english"),
    [
        ("de", "morgen", "tomorrow"),
        ("de", "24.12.", "24 December"),
        ("de", "3. März", "3 March"),
        ("de", "friday", "friday"),
        ("es", "manana", "tomorrow"),
        ("es", "4 de enero", "4 January"),
        ("es", "mar", "Tuesday"),
        ("es", "4 mar", "4 March"),
        ("fr", "aujourd’hui", "today"),
        ("fr", "1er août", "1 August"),
        ("pt", "sexta", "Friday"),
        ("pt", "25 de dezembro", "25 December"),
        ("pt", "2027-01-04", "2027-01-04"),
    ],
)
def test_a_typed_date_is_understood(code, typed, english):
    assert in_english(typed, catalogues.language(code)).strip() == english


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_date_in_a_message_can_be_typed_back(code):
    language = catalogues.language(code)
    for day in (date(2027, month, number) for month in range(1, 13) for number in (1, 24)):
        shown = Message("{day}", day=day).render(language)
        assert (shown == day.isoformat()) == (code == "en")
        assert parse_date(in_english(shown, language), date(2020, 1, 1), "ahead") == day


def test_none_is_plural_in_brazil():
    points = (Plural("{count:,} point", "{count:,} points", count) for count in (0, 1))
    assert [each.render(catalogues.language("pt")) for each in points] == ["0 pontos", "1 ponto"]
