"""A count is never glued to a plural noun, and nobody is told of old releases."""

import re
from functools import cache

from data.catalogue import ROOT, messages_in

# Limits, and numbers that are quoted for being over one, are never 1.
NEVER_ONE = {"most", "longest", "length", "letters", "words", "n"}
NAMES = {"game", "language"}
NOUNS = {"days", "letters", "members", "moves", "players", "points", "puzzles", "rows", "words"}
NO_NOUNS = {"has", "was", "is", "this", "its", "as", "holds", "closes", "counts", "stands"}
CONSTANTS = ("More than {count} players", "A team's day is the sum of its best {count} players")
COUNTED = re.compile(r"\{(\w+)(:,)?\}\**(?: [a-z]+)?? ([a-z]+s)\b")


@cache
def keys():
    sources = (*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py"))
    return [key for path in sources for key, _ in messages_in(path.read_text("utf-8"))]


def says_one_things(text):
    return any(
        (grouped or name == "count" or (noun in NOUNS and name not in NAMES))
        and name not in NEVER_ONE
        and noun not in NO_NOUNS
        for name, grouped, noun in COUNTED.findall(text)
    )


def test_the_check_knows_the_fault():
    assert says_one_things("{count:,} words kept") and says_one_things("**{left:,}** fair puzzles")
    assert says_one_things("{left} days to go")
    assert not says_one_things("{count:,} word kept") and not says_one_things("{most:,} words")


def test_no_message_can_say_1_words():
    singulars = (key if isinstance(key, str) else key[0] for key in keys())
    wrong = [each for each in singulars if says_one_things(each) or "(s)" in each]
    assert not [each for each in wrong if not each.startswith(CONSTANTS)]


def test_no_count_is_put_before_a_label_that_cannot_agree():
    plain = (key for key in keys() if isinstance(key, str))
    assert not [key for key in plain if re.search(r"\{count(:,)?\} \{", key)]


def test_no_message_names_a_release():
    assert not [key for key in keys() if re.search(r"\b[Rr]elease \d|\b1\.0\b", str(key))]
