import pytest

from bot.words.bundled import (
    LANGUAGES,
    bundled,
    bundled_lengths,
    by_frequency,
    frequency_ranks,
    spelling_of,
)
from bot.words.packing import pack, pack_lengths
from bot.words.sorted_words import SortedWords


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_dictionary_read_by_lengths_is_stored_as_its_sets_would_be(code):
    assert pack_lengths(bundled_lengths(code), spelling_of(code)) == pack(bundled(code))


@pytest.mark.parametrize("code", ["en", "de", "pl", None])
def test_ranks_are_places_in_the_order_of_frequency(code):
    places = {word: place for place, word in enumerate(by_frequency(code), 1)}
    words = SortedWords.of({*by_frequency("en")[::7], *by_frequency("de")[::7], "𐌰𐌰𐌰𐌰"}, 4)
    ranks, expected = frequency_ranks(code, 4), [places.get(word, 0) for word in words]
    assert ranks.of_each(words).tolist() == list(map(ranks.of, words)) == expected
