import pytest

from bot.puzzles.typed import typed_entries, typed_word, typed_words
from bot.words.spelling import Spelling

READERS = [typed_words, typed_entries]


@pytest.mark.parametrize(
    "text",
    [
        *("cord?", "'cord'", "‘cord’", "„cord“", "«cord»", "cord。", "「cord」", "¿Cord?", "cord…"),
        *("\u200ecord", "co\u00adrd", "\ufeffc\u2060ord\u200d", "cord\ufe0f", "\u3164cord"),
        *("ＣＯＲＤ！", "ⓒⓞⓡⓓ", "𝐜𝐨𝐫𝐝", "cord™", "´cord´", "||**cord**||", "1. cord", "1️⃣ cord"),
        *("cord 👍🏽", "cord <:party:123456789012345678>", "\u0301cord", "co\u200brd"),
    ],
)
def test_what_surrounds_a_word_is_no_part_of_it(text):
    assert typed_words(text, Spelling()) == typed_entries(text, Spelling()) == ["cord"]
    assert typed_word(text, Spelling()) == "cord"


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize(
    "between", ["\u200b", "、", " ➜ ", "⟶", "➡️", "->", "，", "\n", "','", "/", "،"]
)
def test_any_sign_parts_two_words(read, between):
    assert read(f"cord{between}card", Spelling()) == ["cord", "card"]


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize("word", ["किताब", "น้ําแข็ง", "தமிழ்", "コーヒー", "don't", "don’t"])
def test_marks_and_inner_apostrophes_stay_in_the_word(read, word):
    assert read(f"“{word}”", Spelling()) == [word]


def test_a_hyphen_or_digit_parts_a_chain_but_not_an_entry():
    assert typed_words("1cord-card", Spelling()) == ["cord", "card"]
    assert typed_entries("half-wit, mp3 42", Spelling()) == ["half-wit", "mp3"]


@pytest.mark.parametrize("text", ["ice cream", "123", "???", "\u200e"])
def test_several_words_or_none_are_not_one_word(text):
    assert not typed_word(text, Spelling()).isalpha()


def test_an_endless_run_of_marks_is_cut_before_it_is_sorted():
    [word] = typed_words("x" + "\u0316\u0301" * 5000, Spelling())
    assert len(word) == 9
