from itertools import product
from string import ascii_lowercase

import pytest

from bot.errors import Refusal
from bot.i18n import ENGLISH
from bot.words.alphabet import alphabet_of
from bot.words.importing import ReadOptions, read_list


@pytest.mark.parametrize(
    "alphabet",
    [
        ascii_lowercase,
        "aäbcdefghijklmnoöpqrsßtuüvwxyz",
        "aąbcćdeęfghijklłmnńoópqrsśtuvwxyzźż",
        "абвгдеёжзийклмнопрстуфхцчшщъыьэюя",
        "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя",
        "абвгдђежзијклљмнњопрстћуфхцчџш",
        "αάβγδεέζηθικλμνξοπρστυφχψω",
        "ابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی",
    ],
)
def test_letters_come_in_their_usual_order(alphabet):
    assert alphabet_of(sorted(alphabet, reverse=True)) == alphabet


def test_a_latin_list_always_has_a_to_z():
    assert alphabet_of(["año"]) == "abcdefghijklmnñopqrstuvwxyz"


def made_up(count: int, letters: str = "bdfgkqxz") -> list[str]:
    return ["".join(word) for word in product(letters, repeat=4)][:count]


def test_an_english_list_gets_a_to_z_and_keeps_its_loan_words():
    words = read_list("cold\ncard\nwarm\nword\ncafé".encode(), ReadOptions()).words
    assert words.spelling.alphabet == ascii_lowercase
    assert "café" in words.accepted


@pytest.mark.parametrize("own", ["äöüß", "ñ"])
def test_rare_accented_letters_stay_off_the_dial(own):
    native = [letter + word for letter in own for word in made_up(30)]
    text = "\n".join([*made_up(4000), *native, "café", "crêpe", "søren"])
    words = read_list(text.encode(), ReadOptions()).words
    assert set(words.spelling.alphabet) == set(ascii_lowercase + own)
    assert "crêpe" in words.accepted


def test_a_small_list_keeps_its_accented_letters():
    assert "é" in alphabet_of([*made_up(500), "café"])


def test_a_rare_letter_without_an_accent_stays_on_the_dial():
    assert "ъ" in alphabet_of([*made_up(4000, "абвгдежз"), "въезд"])


def test_stray_words_in_another_script_stay_off_the_dial():
    assert alphabet_of(["вода", "дом", "web"]) == "авдмо"


@pytest.mark.parametrize("alphabet", ["tacö", "T A C Ö", "t, a, c, o\u0308"])
def test_the_option_sets_the_dial_exactly(alphabet):
    reading = read_list(b"cat\nact\ndog", ReadOptions(alphabet=alphabet))
    assert reading.words.spelling.alphabet == "tacö"
    assert "dog" in reading.words.accepted
    assert any("not on the dial (d g o)" in note.render(ENGLISH) for note in reading.notes)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (ReadOptions(alphabet="abcA"), "“a” more than once"),
        (ReadOptions(alphabet="a-z"), "not an alphabet"),
        (ReadOptions(alphabet="a"), "not an alphabet"),
    ],
)
def test_bad_alphabets_are_refused(options, cause):
    with pytest.raises(Refusal, match=cause):
        read_list(b"cat", options)


TURKISH = "abcçdefgğhıijklmnoöprsştuüvyz"


@pytest.mark.parametrize(
    ("text", "options", "dial"),
    [
        ("kız\nçay\nkapı\nweb", {"language": "tr"}, TURKISH),
        ("\n".join([*(c + "ılık" for c in TURKISH * 2), "wifi"]), {}, TURKISH),
        ("hus\nbåt", {"language": "sv"}, ascii_lowercase + "åäö"),
        ("hus\nidé", {"language": "sv"}, "abcdeéfghijklmnopqrstuvwxyzåäö"),
        ("hus\nbåt", {"language": "sv", "fold_accents": True}, ascii_lowercase),
        ("дом\nёлка", {"language": "ru"}, "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"),
        ("φως\nναι", {"language": "el"}, "αβγδεζηθικλμνξοπρστυφχψω"),
        ("שלום\nבית", {"language": "he"}, "אבגדהוזחטיכלמנסעפצקרשת"),
        ("voda\nkuća", {"language": "sr"}, "abcćdefghijklmnopqrstuvwxyz"),
    ],
)
def test_a_dial_has_the_languages_own_letters(text, options, dial):
    words = read_list(text.encode(), ReadOptions(**options)).words
    assert words.spelling.alphabet == dial
    assert len(words.accepted) == len(set(text.split()))
