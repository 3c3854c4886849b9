"""Two typed words, and the ladders that join them in a server's dictionary."""

from dataclasses import dataclass

from bot.core.days import dictionaries, suggestions
from bot.core.lists.word_lists import LexiconKey
from bot.core.runtime import Runtime
from bot.errors import Refusal
from bot.puzzles.game import Route
from bot.puzzles.ladder.search import check_lengths, common_route, shortest_routes
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.typed import typed_word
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


async def read_pair(
    runtime: Runtime, guild_id: int, first: str, last: str, *, secret: bool = False
) -> Pair:
    """No refusal repeats `secret` words."""
    state = await dictionaries.in_use(runtime, guild_id)
    start, goal = (typed_word(word, state.spelling) for word in (first, last))
    if not is_letters(start) or not is_letters(goal):
        raise Refusal("Give one word to start on and one to end on, in letters only.")
    for word in (start, goal):
        if secret and await suggestions.suggestion(runtime, state, word):
            raise Refusal("Type ä, ö, ü and ß as they are spelt: ae, oe, ue and ss don't count.")
        await suggestions.check_spelling(runtime, state, word)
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
