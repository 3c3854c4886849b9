"""Looking up a word or a ladder in a server's dictionary, without spoiling an open puzzle."""

from dataclasses import dataclass, replace

from bot.core.cooldowns import SEARCHES
from bot.core.days import dictionaries, puzzles
from bot.core.days.puzzles import StoredPuzzle
from bot.core.lists.word_lists import LexiconKey
from bot.core.play import spoilers
from bot.core.runtime import Runtime
from bot.core.servers.members import Member
from bot.core.servers.players import Player
from bot.errors import Refusal
from bot.features.dictionary import editing
from bot.features.dictionary.editing import Verdict
from bot.puzzles.game import Route
from bot.puzzles.ladder import Ladder
from bot.puzzles.ladder.search import check_lengths, common_route, shortest_routes
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.typed import quoted, typed_word
from bot.words.meanings import Meaning, meaning_of
from bot.words.spelling import is_letters
from bot.words.wordlist import WORD_LENGTHS


@dataclass(frozen=True)
class Pair:
    start: str
    goal: str
    lexicon_key: LexiconKey
    lexicon: Lexicon


@dataclass(frozen=True)
class Ways:
    """Either route is empty if there is none."""

    pair: Pair
    shortest: Route
    common: Route


@dataclass(frozen=True)
class Entry:
    verdict: Verdict
    in_server: bool
    differs_on: StoredPuzzle | None
    """An open daily that would give the other verdict: it is shared, or older than an edit."""
    meaning: Meaning | None = None


async def read_pair(runtime: Runtime, guild_id: int, first: str, last: str) -> Pair:
    state = await dictionaries.in_use(runtime, guild_id)
    start, goal = (typed_word(word, state.spelling) for word in (first, last))
    if not is_letters(start) or not is_letters(goal):
        raise Refusal("Give one word to start on and one to end on, in letters only.")
    check_lengths(start, goal)
    if len(start) not in WORD_LENGTHS:
        raise Refusal(
            "Words have {least} to {most} letters.", least=WORD_LENGTHS[0], most=WORD_LENGTHS[-1]
        )
    lexicon = await runtime.lexicons.lexicon(state.lexicon_key, len(start))
    return Pair(start, goal, state.lexicon_key, lexicon)


async def find_ways(runtime: Runtime, guild_id: int, pair: Pair) -> Ways:
    return await runtime.workers.in_thread(guild_id, _ways, pair.lexicon, pair)


def _ways(lexicon: Lexicon, pair: Pair) -> Ways:
    routes = shortest_routes(lexicon.graph, pair.start, pair.goal)
    if not routes:
        return Ways(pair, (), ())
    common = common_route(lexicon.graph, pair.start, pair.goal)
    return Ways(pair, routes.commonest(), common)


async def solve(runtime: Runtime, player: Member, first: str, last: str) -> Ways:
    runtime.cooldowns.spend(SEARCHES, player.user_id)
    pair = await read_pair(runtime, player.guild_id, first, last)
    if reason := await spoilers.why_length_waits(runtime, player, Ladder.name, len(pair.start)):
        raise Refusal(reason)
    for word in (pair.start, pair.goal):
        if not pair.lexicon.accepts(word):
            shown = quoted(word, pair.lexicon.spelling)
            raise Refusal("{word} isn't in this server's dictionary.", word=shown)
    ways = await find_ways(runtime, player.guild_id, pair)
    if reason := await spoilers.why_words_wait(
        runtime, player, Ladder.name, ways.common or ways.shortest
    ):
        raise Refusal(reason)
    return ways


async def define(runtime: Runtime, player: Player, text: str) -> Entry:
    series_id, now = player.series_id, runtime.now()
    verdict, differs_on = await editing.check(runtime, series_id, text), None
    for puzzle in await runtime.db.read(lambda db: puzzles.open_to_all(db, series_id, now)):
        if puzzle.mode.scheduled and len(puzzle.start) == len(verdict.word):
            lexicon = await runtime.lexicons.lexicon_of(puzzle)
            if lexicon.accepts(verdict.word) != verdict.accepted:
                differs_on = puzzle
    entry = Entry(verdict, isinstance(player, Member), differs_on)
    if not verdict.accepted:
        return entry
    state = await dictionaries.in_use(runtime, series_id)
    lexicon = await runtime.lexicons.lexicon(state.lexicon_key, len(verdict.word))
    question = (verdict.word, verdict.spelling, lexicon.blocked)
    return replace(
        entry, meaning=await runtime.workers.in_thread(player.queue_key, meaning_of, *question)
    )
