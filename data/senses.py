"""WordNet's senses of each word, with their usage counts and glosses."""

import re
from collections import Counter, defaultdict
from collections.abc import Set
from typing import NamedTuple

from data import sources

_LONGEST_GLOSS = 200
_LONGEST_WITH_ASIDES = 80

_PARTS_BY_NUMBER = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
# The usage domains "ethnic slur", "obscenity" and "disparagement".
_COARSE_MARK = re.compile(r";u (06718862|07124340|06717170) n")
# An instance of something, or in the usage domains "trade name" and "trademark".
_NAME_MARK = re.compile(r" @i |;u (06845599|06851742) n")
_UNFIT = re.compile(
    r"sex(?!t)|erotic|prostitut|promiscu|copulat|genital|intercourse|masturbat|pornograph|lascivi"
    r"|excrement|defecat|urinat|marijuana|street names?|effemina|retard(ed|ation)|negro|subnormal"
    r"|derogat|disparag|pejorativ|\bslur\b|offensive (term|name|word)|(term|terms) of abuse"
    r"|(ugly|unattractive|unpleasant|loose|immoral|disreputable|dirty|fat)\b.*\b(woman|girl)"
    r"|(malicious|shameless|scheming|seductive|attractive)\b.*\bwoman|insane person"
    r"|informal (or slang )?terms|uncomplimentary|dismissive|mentally (irregular|deficient)"
    r"|trade ?(name|mark)|\bsavages\b|dark-skinned|(black|white|colored) (person|people|man|woman)"
)
_ASIDE = re.compile(r"\s*\([^()]*\)")
_PREAMBLE = re.compile(r"primarily \w+ senses?|quantifier|used of [\w ]+")
_EXAMPLES = re.compile(r'(?:[;:]\s*|[,(]? ?(?:e\.g\.,?|as in(?: the \w+)?|such as|for example) )"')
_UNFINISHED = re.compile(r'\b(an?|the|and|or|but|such as|especially|usually|e\.g)$|"')
# WordNet's files of animals, artifacts, parts of the body, foods and plants.
_THINGS = {"05", "06", "08", "13", "20"}
# A synset lists its usual words first: DOUGHNUT is only the fourth name for a ring.
_USUAL_NAMES = 2


class Sense(NamedTuple):
    part: str
    gloss: str | None
    """None if the sense is coarse, and empty if it has no whole clause that fits."""
    uses: int = 0
    is_thing: bool = False
    is_general: bool = True
    """It belongs to no special subject, and the word is a usual name for it."""


def first_clause(definition: str) -> str:
    """The first clause, whole or not at all: any shorter cut can leave half a phrase."""
    text = re.sub(r"\([^()]*;[^()]*\)", "", definition).replace("`", "'")
    clauses = (each for each in text.split(";") if _ASIDE.sub("", each).strip())
    text = next((each for each in clauses if not _PREAMBLE.fullmatch(each)), "")
    text = " ".join(text.split()).replace("( ", "(")
    if len(text) > _LONGEST_WITH_ASIDES:
        text = _ASIDE.sub("", text)
    text = text.strip(" ,.:")
    whole = text.count("(") == text.count(")") and not _UNFINISHED.search(text)
    return text if whole and len(text) <= _LONGEST_GLOSS else ""


def is_clean(text: str, unfit: Set[str]) -> bool:
    text = text.lower()
    return unfit.isdisjoint(re.findall("[a-z]+", text)) and not _UNFIT.search(text)


def _usage_counts() -> Counter[tuple[str, str, int]]:
    counts = Counter[tuple[str, str, int]]()
    for line in sources.wordnet("cntlist.rev"):
        key, number, uses = line.split()
        word, _, kind = key.partition("%")
        counts[word, _PARTS_BY_NUMBER[kind[0]], int(number)] += int(uses)
    return counts


def read_senses(words: Set[str], unfit: Set[str]) -> dict[str, list[Sense]]:
    """The senses that aren't names, in WordNet's order for each part of speech."""
    counts, senses = _usage_counts(), defaultdict(list)
    for part in sources.PARTS_OF_SPEECH:
        synsets = {line[:8]: line for line in sources.wordnet(f"data.{part}")}
        for entry in sources.wordnet(f"index.{part}"):
            word, _, total, *rest = entry.split()
            if word not in words:
                continue
            for number, offset in enumerate(rest[-int(total) :], 1):
                line = synsets[offset]
                synonyms = sources.synset_words(line)
                if word not in synonyms or _NAME_MARK.search(line):
                    continue
                definition = _EXAMPLES.split(line.partition("| ")[2])[0]
                # One coarse synonym may be a double meaning, as ERECT is beside BUILD.
                coarse = _COARSE_MARK.search(line) or len(synonyms & unfit) > 1
                clean = not coarse and is_clean(definition, unfit)
                gloss = first_clause(definition) if clean else None
                fields = line.split()
                usual = [name.partition("(")[0] for name in fields[4::2][:_USUAL_NAMES]]
                general = word in usual and " ;c " not in line
                uses = counts[word, part, number]
                senses[word].append(Sense(part, gloss, uses, fields[1] in _THINGS, general))
    return dict(senses)
