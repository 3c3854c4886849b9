"""Find the loanwords that Spanish dictionaries are slow to list: ROUTER, PODCAST, RISOTTO."""

from pathlib import Path

from data.sources import read_lines, zipf_scale

HUNSPELL = Path("/usr/share/hunspell")
LOAN_ZIPF = 2.2
# Spanish texts quote English, but a word that is only quoted is far rarer there than at home.
MOST_BELOW_ENGLISH = 1.0
# Shorter ones are nearly all abbreviations.
SHORTEST = 4


def _stems(name: str, package: str) -> list[tuple[str, str]]:
    entries = (line.split()[0] for line in read_lines(HUNSPELL / name, package) if line)
    return [(stem, flags) for stem, _, flags in (entry.partition("/") for entry in entries)]


def loanwords() -> set[str]:
    """Nouns that English and French spell alike, and that Spanish uses nearly as much."""
    english = _stems("en_US.dic", "hunspell-en-us")
    # S is the flag of a plural, and M of a possessive.
    nouns = {stem for stem, flags in english if stem.islower() and {"S", "M"} & set(flags)}
    names = {stem.lower() for stem, _ in english if stem.istitle()}
    french = {stem for stem, flags in _stems("fr_FR.dic", "hunspell-fr-comprehensive") if flags}
    in_spanish, in_english = zipf_scale("es"), zipf_scale("en")
    return {
        word
        for word in (nouns & french) - names
        if len(word) >= SHORTEST
        and in_spanish(word) >= max(LOAN_ZIPF, in_english(word) - MOST_BELOW_ENGLISH)
    }
