"""Which of a list's words are common, and which of those can end a ladder."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from enum import Enum, auto

from bot.i18n import Message
from bot.words.bundled import LANGUAGES
from bot.words.coarse import CoarseWords
from bot.words.importing.known import in_tier, known_names
from bot.words.importing.report import Report
from bot.words.importing.sifting import Sifted
from bot.words.language_names import LanguageName
from bot.words.spelling import Spelling
from bot.words.wordlist import WORD_LENGTHS

# Both near the sizes of the bundled tiers.
_MAX_COMMON = 20_000
_ENDS_SHARE = 1 / 3
_ENOUGH_COMMON = 20
_ENOUGH_ENDS = 200
# An English system dictionary is about a quarter names. With more capitals, they may mark nouns.
_MOST_NAMES = 0.3
_NOUNS_HAVE_CAPITALS = ("de", "lb")
_WORDFREQ_CODES = {"bs": "sh", "hr": "sh", "sr": "sh"}

Frequencies = Mapping[str, float]


class CommonSource(Enum):
    """What decided which words are common."""

    COUNTS = auto()
    WORDFREQ = auto()
    BUNDLED = auto()
    WHOLE_LIST = auto()
    OWN_TIER = auto()
    """The bundled dictionary comes with its common words."""


@dataclass(frozen=True)
class Tiers:
    common: frozenset[str]
    ends: frozenset[str]
    source: CommonSource


def choose_tiers(
    sifted: Sifted, coarse: CoarseWords, spelling: Spelling, report: Report, *, language_given: bool
) -> Tiers:
    source, frequencies = _common_words(sifted.counts, spelling, report, language_given)
    if source is CommonSource.COUNTS:
        frequencies = {**frequencies, **_blanks(sifted, spelling, report, language_given)}
    common = frozenset(word for word in frequencies if word not in coarse)
    names = _capitalised_names(sifted, spelling)
    if source in (CommonSource.COUNTS, CommonSource.WORDFREQ):
        names |= known_names(common, spelling)
    # A list that is nearly all names is meant to be played with them.
    if (names := names & common) and len(common - names) >= min(_ENOUGH_COMMON, len(common) / 4):
        common -= names
        report.notes.append(
            Message(
                "Words that look like names or foreign words are accepted but not common: "
                "{count:,}.",
                count=len(names),
            )
        )
    bundled_ends = in_tier(common, "ends", spelling)
    ends = (
        bundled_ends if len(bundled_ends) >= _ENOUGH_ENDS else _more_frequent(common, frequencies)
    )
    return Tiers(common, ends, source)


def _blanks(
    sifted: Sifted, spelling: Spelling, report: Report, language_given: bool
) -> Frequencies:
    """The common ones among the words with no count, as far as the language tells."""
    if not (blank := {word for word in sifted.blank if sifted.counts.get(word) == 0}):
        return {}
    frequent = _from_wordfreq(blank, spelling, Report()) if language_given else None
    common = in_tier(blank, "common", spelling) if frequent is None else frequent.keys()
    report.notes.append(
        Message(
            "Words with no count: {count:,}. Only those known to be everyday words are common "
            "({common:,}), so give the others a count if puzzles should use them.",
            count=len(blank),
            common=len(common),
        )
    )
    return dict.fromkeys(common, 0)


def _capitalised_names(sifted: Sifted, spelling: Spelling) -> set[str]:
    """Words that the file mostly writes with a capital, where that marks a name."""
    names = {word for word, form in sifted.spellings.items() if form != form.lower()}
    may_be_nouns = spelling.language is None and len(names) > _MOST_NAMES * len(sifted.counts)
    if may_be_nouns or spelling.language in _NOUNS_HAVE_CAPITALS:
        return set()
    return names - in_tier(names, "common", spelling)


def _common_words(
    counts: Frequencies, spelling: Spelling, report: Report, language_given: bool
) -> tuple[CommonSource, Frequencies]:
    """The best source that knows enough of the list, and its common words by frequency."""
    if len(set(counts.values())) > 1:
        return CommonSource.COUNTS, _most_counted(counts)
    enough = min(_ENOUGH_COMMON, len(counts) / 2)
    if language_given and (frequent := _from_wordfreq(counts.keys(), spelling, report)) is not None:
        name = LanguageName(spelling.language or "")
        if len(frequent) >= enough:
            return CommonSource.WORDFREQ, frequent
        report.notes.append(
            Message(
                "Few of these words are common in {language}. Check the language.", language=name
            )
        )
    if len(common := in_tier(counts.keys(), "common", spelling)) >= enough:
        return CommonSource.BUNDLED, dict.fromkeys(common, 0)
    if spelling.language is None:
        report.notes.append(
            Message("Give the language or a count column to keep rare words out of puzzles.")
        )
    return CommonSource.WHOLE_LIST, dict.fromkeys(counts, 0)


def _most_counted(counts: Frequencies) -> Frequencies:
    """Counts come on any scale, so each is compared with those of the list's frequent words."""
    playable = [count for word, count in counts.items() if count and len(word) in WORD_LENGTHS]
    ranked = sorted(playable or filter(None, counts.values()), reverse=True)
    # Not the very top, where a few words such as `the` dwarf the rest.
    frequent = ranked[min(len(ranked) // 4, max(10, len(ranked) // 20))]
    too_rare = ranked[_MAX_COMMON] if len(ranked) > _MAX_COMMON else 0
    if ranked[-1] == 1 and frequent >= 10:
        too_rare = max(too_rare, 1)  # Seen once: often a typo.
    return {
        word: count
        for word, count in counts.items()
        if count >= frequent / 100 and (count > too_rare or count == ranked[0])
    }


def _from_wordfreq(words: Set[str], spelling: Spelling, report: Report) -> Frequencies | None:
    language = spelling.language or ""
    try:
        import wordfreq
    except ImportError:
        if language in LANGUAGES:
            return None
        report.notes.append(
            Message(
                "wordfreq is not installed, so the language can't say which words are common. "
                "Add a count column, or have the bot's `languages` extra installed."
            )
        )
        return None
    code = _WORDFREQ_CODES.get(language, language)
    # The small lists stop at once in a million words, which is about where common words do.
    if code not in wordfreq.available_languages("small"):
        report.notes.append(
            Message(
                "wordfreq has no frequencies for {language}. "
                "Add a count column to keep rare words out of puzzles.",
                language=LanguageName(language),
            )
        )
        return None
    known: dict[str, float] = {}
    for word, frequency in wordfreq.get_frequency_dict(code, "small").items():
        known.setdefault(spelling.normalise(word), frequency)  # The most frequent comes first.
    # wordfreq's words are case-folded: ß is ss.
    return {word: known[key] for word in words if (key := word.casefold()) in known}


def _more_frequent(common: frozenset[str], frequencies: Frequencies) -> frozenset[str]:
    ranked = sorted((frequencies[word] for word in common), reverse=True)
    wanted = max(_ENOUGH_ENDS, int(len(ranked) * _ENDS_SHARE))
    if len(ranked) <= wanted:
        return common
    return frozenset(word for word in common if frequencies[word] >= ranked[wanted - 1])
