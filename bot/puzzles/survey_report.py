"""A word list's survey in words, for Discord and the command line."""

from bot.i18n import Message, Phrase, Plural, Text, joined, labelled, listed
from bot.puzzles.games import GAMES
from bot.puzzles.shift.dial import why_no_dial
from bot.puzzles.survey import Pool, Survey
from bot.words.importing import CommonSource, Skipped
from bot.words.language_names import LanguageName


def sections(survey: Survey) -> list[tuple[Phrase, list[Text]]]:
    """Headings and their lines. The lines quote the file, so escape them for Discord."""
    size, alphabet = sum(survey.words_by_length.values()), survey.spelling.alphabet
    lengths = [
        Plural("{count:,} of {n} letters", "{count:,} of {n} letters", count, n=length)
        for length, count in survey.words_by_length.items()
    ]
    pools: list[Text] = [_pool(GAMES[name].title, pool) for name, pool in survey.pools.items()]
    every: list[tuple[Phrase, list[Text]]] = [
        (Plural("{count:,} word kept", "{count:,} words kept", size), [joined(", ", lengths)]),
        (Message("Skipped"), [_skipped(each) for each in survey.skipped]),
        (Message("Alphabet"), [why_no_dial(alphabet) or " ".join(alphabet)]),
        (Message("Sample words"), [survey.spelling.with_finals(", ".join(survey.samples))]),
        (Message("Common words"), [_common(survey)]),
        (Message("Fair puzzles"), pools + _shortfall(survey.games)),
        (Message("Notes"), list(survey.notes)),
    ]
    return [(heading, lines) for heading, lines in every if lines]


def _skipped(group: Skipped) -> Phrase:
    tally = group.reason.tally(group.count)
    if not group.examples:
        return tally
    return labelled(tally, group.examples)


def _common(survey: Survey) -> Phrase:
    count, name = survey.common, LanguageName(survey.spelling.language or "")
    match survey.common_source:
        case CommonSource.COUNTS:
            return Message("{count:,}, from the file's count column.", count=count)
        case CommonSource.WORDFREQ:
            return Message(
                "{count:,}, from wordfreq's {language} frequencies.", count=count, language=name
            )
        case CommonSource.BUNDLED:
            return Message(
                "{count:,}, from the bundled {language} common words.", count=count, language=name
            )
        case CommonSource.WHOLE_LIST:
            return Message(
                "{count:,}, from the whole list (every word counts as common).", count=count
            )
        case CommonSource.OWN_TIER:
            return Message("{count:,}, from the bundled common tier.", count=count)


def _pool(game: Phrase, pool: Pool | None) -> Phrase:
    if pool is None:
        # Translators: how many fair puzzles a list can make.
        return Message("{game}: none", game=game)
    if not any(pool.values()):
        return Message("{game}: only a few, outside the usual difficulties", game=game)
    return Message(
        "{game}: about {easy:,} easy, {normal:,} normal, {hard:,} hard",
        game=game,
        easy=pool["easy"],
        normal=pool["normal"],
        hard=pool["hard"],
    )


def _shortfall(served: list[str]) -> list[Text]:
    if not served:
        return [Message("This list can make no puzzle.")]
    if len(served) == len(GAMES):
        return []
    games = listed([GAMES[name].noun for name in served], len(served))
    return [Message("This list serves only {games}.", games=games)]
