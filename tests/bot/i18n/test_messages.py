import pickle
from gettext import GNUTranslations
from io import BytesIO

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo

from bot.errors import Refusal
from bot.i18n import (
    ENGLISH,
    Language,
    Message,
    Plural,
    Template,
    joined,
    layout,
    listed,
    load,
    long_date,
    month_name,
    styled,
)

MOVES = ("{count:,} move", "{count:,} moves")
STORED_MOVES = Template("test.moves", *MOVES)
STORED_NOTE = Template("test.note", "{name} took {moves}: {words}")


@pytest.fixture(scope="module")
def polish():
    catalogue, compiled = Catalog("pl"), BytesIO()
    catalogue.add(MOVES, ("{count:,} ruch", "{count:,} ruchy", "{count:,} ruchów"))
    catalogue.add("{name} took {moves}: {words}", "{words}: {moves} ({name})")
    catalogue.add("{items} and {last}", "{items} i {last}")
    catalogue.add("Hint", "Podpowiedź")
    write_mo(compiled, catalogue)
    return Language("pl", GNUTranslations(BytesIO(compiled.getvalue())))


@pytest.mark.parametrize(
    ("count", "in_english", "in_polish"),
    [
        (0, "0 moves", "0 ruchów"),
        (1, "1 move", "1 ruch"),
        (2, "2 moves", "2 ruchy"),
        (12, "12 moves", "12 ruchów"),
        (22, "22 moves", "22 ruchy"),
        (12345, "12,345 moves", "12\xa0345 ruchów"),
    ],
)
def test_each_language_chooses_its_own_plural(polish, count, in_english, in_polish):
    for message in (Plural(*MOVES, count), load(STORED_MOVES(count=count).dump())):
        assert (message.render(ENGLISH), message.render(polish)) == (in_english, in_polish)


def test_numbers_and_dates_are_written_the_languages_way(polish):
    line = joined(" · ", [layout("{mean:,.1f}", mean=1234.56), None, long_date("2027-01-04")])
    assert line.render(ENGLISH) == "1,234.6 · Monday 4 January"
    assert line.render(polish) == "1\xa0234,6 · poniedziałek 4 stycznia"
    assert month_name("2027-01").render(polish) == "styczeń 2027"


def test_lists_and_styles_are_made_after_translation(polish):
    assert listed(["a", "b", Message("Hint")], 3).render(polish) == "a, b i Podpowiedź"
    assert listed(list("abcde"), 2).render(ENGLISH) == "a, b and 3 more"
    assert styled(Message("Hint"), str.upper).render(polish) == "PODPOWIEDŹ"


def test_a_message_with_no_translation_stays_english(polish):
    assert Message("Give up").render(polish) == "Give up"


def test_braces_in_a_value_are_only_text():
    assert Message("Not {word}.", word="{word.__class__}").render(ENGLISH) == (
        "Not {word.__class__}."
    )


def test_a_stored_message_has_no_language_until_it_is_shown(polish):
    stored = STORED_NOTE(name="Zoë", moves=STORED_MOVES(count=3), words=("kot", "lot")).dump()
    assert "took" not in stored
    assert load(stored).render(ENGLISH) == "Zoë took 3 moves: kot, lot"
    assert load(stored).render(polish) == "kot, lot: 3 ruchy (Zoë)"


def test_a_refusal_comes_back_whole_from_another_process(polish):
    parts = [Plural(*MOVES, 5), STORED_MOVES(count=2), styled(Message("Hint"), str.upper)]
    refusal = pickle.loads(pickle.dumps(Refusal(joined(", ", parts))))
    assert refusal.message.render(polish) == "5 ruchów, 2 ruchy, PODPOWIEDŹ"
    assert str(refusal) == "5 moves, 2 moves, HINT"
