from random import Random

import pytest

from bot.puzzles.typed import typed_word, typed_words
from bot.words.importing import ReadOptions, read_list

LETTERS = {
    "tr": "aıiIİçğşkzâî",
    "de": "aäsSßẞüÖt",
    "el": "ασςΣάΐΰϊΩᾳῆ",
    "he": "אכךמםנןפףצץ\u05bc\u05b8",
    "nl": "ijIJĳĲëéa",
    "hy": "աեւևﬓԱԵ",
    "ka": "აბგᲐᲑⴀႠ",
    "es": "anñÑáü\u0303",
    "ru": "еёЁийЙ\u0301",
    "lt": "iIįjė\u0307\u0300",
    "hr": "dzžǆǅǉǰŉ",
    "hi": "कखक़\u093f\u094d\u093c",
    "vi": "aâấạđĐơ",
}


@pytest.mark.parametrize("code", LETTERS)
def test_whatever_is_printed_is_accepted_when_typed_back(code):
    rng = Random(code)
    entries = ("".join(rng.choices(LETTERS[code], k=rng.randint(3, 6))) for _ in range(150))
    # With counts, no language's frequencies need loading.
    rows = (f"{entry},{9000 - rank}" for rank, entry in enumerate(entries))
    raw = "\n".join(["word,count", *rows]).encode()
    for language in (None, code):
        for fold in (False, True):
            words = read_list(raw, ReadOptions(language, fold, keep_capitalised=True)).words
            spelling = words.spelling
            assert len(words.accepted) > 10
            for word in words.accepted:
                assert len(spelling.capitals(word)) == len(word)
                sized = words.of_length(len(word))
                shown = (spelling.capitals, sized.true_spelling, sized.true_capitals, str)
                for text in (show(word) for show in shown):
                    assert typed_words(text, spelling) == [typed_word(text, spelling)] == [word]
