"""Read a word list as people have it. One reader serves uploads and the command line."""

import re
from collections.abc import Set
from dataclasses import dataclass, replace

from bot.errors import Refusal
from bot.i18n import Message, Phrase, joined
from bot.words.alphabet import alphabet_of
from bot.words.bundled import bundled_tier
from bot.words.files import check_size, decode
from bot.words.importing.english import in_tier, is_plainly_english
from bot.words.importing.languages import language_code
from bot.words.importing.layouts.lines import read_entries
from bot.words.importing.options import ReadOptions, chosen_alphabet
from bot.words.importing.report import Reason, Report, Skipped
from bot.words.importing.sifting import sift
from bot.words.importing.tiers import CommonSource, choose_tiers
from bot.words.spelling import Spelling
from bot.words.wordlist import WORD_LENGTHS, WordList


@dataclass(frozen=True)
class Reading:
    words: WordList
    skipped: tuple[Skipped, ...] = ()
    common_source: CommonSource = CommonSource.OWN_TIER
    notes: tuple[Phrase, ...] = ()


def read_list(raw: bytes, options: ReadOptions) -> Reading:
    """Raises Refusal when the file or the options can't give a word list."""
    check_size(len(raw))
    language = language_code(options.language)
    spelling = Spelling(fold_accents=options.fold_accents, language=language)
    dial = chosen_alphabet(options.alphabet, spelling) if options.alphabet else None
    report = Report()
    counts = sift(
        read_entries(_text_of(raw, language, report), language, report),
        spelling,
        report,
        keep_capitalised=options.keep_capitalised,
        any_length=not options.for_server,
    )
    if language is None and is_plainly_english(counts.keys()):
        spelling = replace(spelling, language="en")
    offensive: frozenset[str] = frozenset()
    if options.for_server and spelling.language == "en":
        removed = in_tier(counts.keys(), "offensive")
        offensive = bundled_tier("offensive") | removed
        for word in removed:
            del counts[word]
            report.skip(Reason.OFFENSIVE)
    skipped = report.skipped(
        lambda text: not offensive.isdisjoint(re.findall(r"\w+", text.lower()))
    )
    if not counts:
        raise Refusal(_why_no_words(skipped))
    accepted = frozenset(counts)
    spelling = replace(spelling, alphabet=dial or alphabet_of(accepted, spelling.language))
    tiers = choose_tiers(counts, spelling, report, language_given=language is not None)
    _advise(accepted, spelling, options, report)
    words = WordList(accepted, tiers.common, tiers.ends, offensive, spelling)
    return Reading(words, skipped, tiers.source, tuple(report.notes))


def _text_of(raw: bytes, language: str | None, report: Report) -> str:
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
    if options.for_server and not english:
        report.notes.append(
            Message(
                "Offensive words are removed from English lists only. Block any that this one has."
            )
        )
