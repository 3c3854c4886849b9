import re

import pytest

from tests.support.words import english


async def test_solve_waits_at_the_dailys_length_whatever_the_words(alice):
    pairs = [("cold", "warm"), ("cord", "ward"), ("head", "tail"), ("xxxx", "warm")]
    [refusal] = {(await alice.slash("solve", start=a, end=b)).text for a, b in pairs}
    assert "once your score is final" in refusal
    assert "3 moves, the fewest" in await alice.slash("solve", start="Cat", end="DOG")
    await alice.solve("ladder")
    assert "final" in await alice.slash("solve", start="head", end="tail")
    await alice.review("ladder")
    solved = await alice.slash("solve", start="head", end="tail")
    route = re.search(r"HEAD( → [A-Z]+){2,}", solved.text)[0].lower().split(" → ")
    assert solved.private and set(route) <= english().common and route[-1] == "tail"


@pytest.mark.parametrize(
    ("start", "end", "cause"),
    [
        ("cat", "horse", "same length"),
        ("cat", "xqx", "XQX isn't in"),
        ("sushi", "house", "No ladder"),
    ],
)
async def test_solve_names_what_is_wrong(alice, start, end, cause):
    assert cause in await alice.slash("solve", start=start, end=end)


async def test_define_says_whether_a_word_counts_and_links_it(server, alice):
    known = await alice.slash("define", word="Cord")
    assert known.private and "✅" in known and "https://en.wiktionary.org/wiki/cord" in known
    assert "thick string" in known
    assert "plural of cord: thick string" in await alice.slash("define", word="cords")
    assert "❌" in await alice.slash("define", word="colx")
    await server.moderator.slash("dictionary block", words="cord")
    blocked = await alice.slash("define", word="cord")
    assert "not today's" in blocked and "wiktionary" not in blocked and "📖" not in blocked
    assert "📖" not in await alice.slash("define", word="cords")
