"""WordNet's senses of each word, with their usage counts and short glosses."""

import re
from collections import Counter, defaultdict
from collections.abc import Set
from typing import NamedTuple

from data import sources

LONGEST_GLOSS = 110
_SHORTEST_CUT = 30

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
# Where a gloss can stop and still be true.
_CLAUSE = re.compile(
    r"(?<!\band)(?<!\bor)(?<!\bbut),? (?=(especially|usually|typically|often|sometimes|such as"
    r"|as in|used|having|which|that|consisting|including|characterized|marked by|with|in order"
    r"|so as|so that|found in|native to|resulting|but|for|containing|when|where|while)\b)"
)
_DANGLING = re.compile(
    r"\b(a|an|the|and|or|but|of|to|in|on|by|as|is|are|be|so|such|that|which|not|with|for|from"
    r"|\w+ly|\w+ed|often|sometimes|made)$"
)


class Sense(NamedTuple):
    part: str
    gloss: str | None
    """None if the sense is coarse."""
    uses: int


def shortened(definition: str) -> str:
    """The first clause or clauses, within LONGEST_GLOSS."""
    text = re.sub(r"\([^()]*;[^()]*\)", "", definition).replace("`", "'")
    parts = [part for part in text.split(";") if _ASIDE.sub("", part).strip()]
    text = next((part for part in parts if not _PREAMBLE.fullmatch(part)), "")
    text = " ".join(re.split(r"(?: used)? \(?e\.g\.|(?: by)?:", text)[0].split()).strip(" ,.")
    text = text.replace("( ", "(")
    if len(text) > LONGEST_GLOSS - _SHORTEST_CUT or text.count("(") != text.count(")"):
        text = _ASIDE.sub("", text).partition("(")[0].strip(" ,")
    if len(text) <= LONGEST_GLOSS:
        return text
    cuts = [text[: at.start()] for at in _CLAUSE.finditer(text, _SHORTEST_CUT)]
    whole = [cut for cut in cuts if len(cut) <= LONGEST_GLOSS and not _DANGLING.search(cut)]
    return whole[-1] if whole else text[:LONGEST_GLOSS].rpartition(" ")[0].rstrip(",") + "…"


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
                definition = line.partition("| ")[2].partition('"')[0]
                # One coarse synonym may be a double meaning, as ERECT is beside BUILD.
                coarse = _COARSE_MARK.search(line) or len(synonyms & unfit) > 1
                clean = not coarse and is_clean(definition, unfit)
                gloss = shortened(definition) if clean else None
                senses[word].append(Sense(part, gloss, counts[word, part, number]))
    return dict(senses)
