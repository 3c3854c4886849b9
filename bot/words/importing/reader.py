"""Read a word list as people have it. One reader serves uploads and the command line."""

import re
from collections.abc import Set
from dataclasses import dataclass, replace
from functools import partial

from bot.errors import Refusal
from bot.i18n import Message, Phrase, joined
from bot.words.alphabet import dial_for
from bot.words.coarse import CoarseWords, covered_languages
from bot.words.files import check_size, decode
from bot.words.importing.entries import Entries, sample, share
from bot.words.importing.known import (
    in_tier,
    is_plainly_english,
    known_spellings,
    lacks_inflections,
    tier_as_spelt,
)
from bot.words.importing.languages import language_code
from bot.words.importing.layouts.lines import STEMS_ONLY, read_entries
from bot.words.importing.options import ReadOptions, chosen_spelling
from bot.words.importing.report import Reason, Report, Skipped
from bot.words.importing.sifting import sift
from bot.words.importing.tiers import CommonSource, choose_tiers
from bot.words.importing.workbook import is_workbook, sheet_text
from bot.words.language_names import LanguageName
from bot.words.spelling import Spelling
from bot.words.wordlist import WORD_LENGTHS, WordList

_HEBREW = re.compile("[א-ת]")


@dataclass(frozen=True)
class Reading:
    words: WordList
    skipped: tuple[Skipped, ...] = ()
    common_source: CommonSource = CommonSource.OWN_TIER
    notes: tuple[Phrase, ...] = ()


def read_list(raw: bytes, options: ReadOptions) -> Reading:
    """Raises Refusal when the file or the options can't give a word list."""
    check_size(len(raw))
    language = options.spelling.language if options.spelling else language_code(options.language)
    spelling, has_dial = chosen_spelling(options, language)
    report = Report()
    entries = read_entries(_text_of(raw, language, report), language, report)
    if not has_dial and not spelling.fold_accents and _uses_dotless_i(entries):
        spelling = replace(spelling, alphabet=spelling.alphabet + "ı")
    sifted = sift(entries, spelling, options, report)
    del entries
    counts = sifted.counts
    if language is None and not spelling.has_dotless_i and is_plainly_english(counts.keys()):
        spelling = replace(spelling, language="en")
    offensive = _remove_offensive(counts, spelling, report) if options.for_server else frozenset()
    coarse = CoarseWords(spelling)
    skipped = report.skipped(partial(_is_coarse, coarse, spelling))
    if not counts:
        raise Refusal(_why_no_words(skipped))
    accepted = frozenset(counts)
    if not has_dial:
        spelling = replace(spelling, alphabet=dial_for(accepted, spelling))
    if not any(map(_HEBREW.search, accepted)):
        spelling = replace(spelling, merge_finals=False)
    offensive |= coarse.on_dial(spelling.alphabet)
    tiers = choose_tiers(sifted, coarse, spelling, report, language_given=language is not None)
    _advise(accepted, spelling, options, report)
    spellings = {
        word: form
        for word, form in (known_spellings(accepted, spelling) | sifted.spellings).items()
        if word in accepted and form != word and spelling.normalise(form) == word
    }
    words = WordList(accepted, tiers.common, tiers.ends, offensive, spelling, spellings)
    return Reading(words, skipped, tiers.source, tuple(report.notes))


def _uses_dotless_i(entries: Entries) -> bool:
    """More than a stray İzmir does, so that KIZ in this list is kız."""
    return share(sample(entries.texts), lambda text: "ı" in text or "İ" in text) > 0.05


def _remove_offensive(
    counts: dict[str, float], spelling: Spelling, report: Report
) -> frozenset[str]:
    """Returns all that the language has, whether the list had them or not."""
    removed = in_tier(counts.keys(), "offensive", spelling)
    for word in removed:
        del counts[word]
        report.skip(Reason.OFFENSIVE)
    return tier_as_spelt("offensive", spelling) | removed


def _is_coarse(coarse: CoarseWords, spelling: Spelling, text: str) -> bool:
    return any(word in coarse for word in re.findall(r"\w+", spelling.normalise(text)))


def _text_of(raw: bytes, language: str | None, report: Report) -> str:
    if is_workbook(raw):
        return sheet_text(raw, report)
    text, legacy_encoding = decode(raw, language)
    if legacy_encoding:
        report.notes.append(
            Message(
                "The file is not Unicode and was read as {encoding}. "
                "If any letters look wrong, save it as UTF-8 and send it again.",
                encoding=legacy_encoding,
            )
        )
    return text


def _why_no_words(skipped: tuple[Skipped, ...]) -> Phrase:
    if not skipped:
        return Message("That file is empty. Send a text file with one word a line.")
    most = skipped[0]
    if most.examples:
        cause = Message(
            "That file has no usable words (skipped: {reason}, such as “{example}”).",
            reason=most.reason.label,
            example=most.examples[0],
        )
    else:
        cause = Message(
            "That file has no usable words (skipped: {reason}).", reason=most.reason.label
        )
    if most.reason in (Reason.TOO_SHORT, Reason.TOO_LONG):
        advice = Message(
            "Send a UTF-8 text file with one word of {shortest} to {longest} letters a line.",
            shortest=WORD_LENGTHS[0],
            longest=WORD_LENGTHS[-1],
        )
    else:
        advice = Message("Send a UTF-8 text file with one word a line.")
    return joined(" ", [cause, advice])


def _advise(accepted: Set[str], spelling: Spelling, options: ReadOptions, report: Report) -> None:
    english = spelling.language == "en"
    capitalised = report.counts[Reason.CAPITALISED]
    # An English system dictionary is about a quarter names.
    if capitalised > len(accepted) * (0.5 if english else 0.1):
        report.notes.append(
            Message(
                "Capitalised entries were skipped as names ({count:,}). "
                "If they are ordinary words, as German nouns are, set capitalised to keep.",
                count=capitalised,
            )
        )
    not_words = report.counts[Reason.PHRASE] + report.counts[Reason.NOT_LETTERS]
    if not_words > (len(accepted) + report.counts.total()) / 2:
        report.notes.append(
            Message("Most of the file is not single words. Check that it is the right one.")
        )
    if report.counts[Reason.GARBLED]:
        report.notes.append(
            Message(
                "Some accented letters were garbled when the file was saved. "
                "Save the original as UTF-8 and send it again."
            )
        )
    if off_dial := set("".join(accepted)).difference(spelling.alphabet):
        count = sum(not off_dial.isdisjoint(word) for word in accepted)
        letters = " ".join(sorted(off_dial)[:10]) + (" …" if len(off_dial) > 10 else "")
        report.notes.append(
            Message(
                "Words with letters that are not on the dial ({letters}) are accepted in ladders "
                "but can't be dialled in shift: {count:,}.",
                letters=letters,
                count=count,
            )
        )
    if (
        options.for_server
        and STEMS_ONLY not in report.notes
        and lacks_inflections(accepted, spelling)
    ):
        report.notes.append(
            Message(
                "This list has few plurals or other endings, so players will have ordinary words "
                "refused. A full word list plays better."
            )
        )
    if options.for_server:
        report.notes.append(_coverage(spelling.language))


def _coverage(language: str | None) -> Message:
    if language is None:
        return Message(
            "No language was given, so puzzles avoid the coarse words of all the languages "
            "that I have lists for. Give the language to see whether it is one of them."
        )
    if language in covered_languages():
        return Message(
            "Puzzles avoid the coarse words that I know in {language}. Block any others.",
            language=LanguageName(language),
        )
    return Message(
        "I have no list of coarse words in {language}, so puzzles avoid only those of other "
        "languages. Block any that this list has.",
        language=LanguageName(language),
    )
