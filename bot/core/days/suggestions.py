"""The word that a refused one stands for, in a dictionary's words of any length."""

from bot.core.days.dictionaries import ListState
from bot.core.runtime import Runtime
from bot.errors import Refusal
from bot.puzzles.typed import quoted
from bot.puzzles.wording import NOT_A_WORD, suggesting
from bot.words.respelling import respellings
from bot.words.wordlist import WORD_LENGTHS


async def suggestion(runtime: Runtime, state: ListState, word: str) -> str | None:
    """None if the word is fine as it is: masse doesn't stand for maße."""

    async def accepts(each: str) -> bool:
        return (await runtime.lexicons.lexicon(state.lexicon_key, len(each))).accepts(each)

    for each in respellings(word, state.spelling):
        if await accepts(each):
            return None if len(word) in WORD_LENGTHS and await accepts(word) else each
    return None


async def check_spelling(runtime: Runtime, state: ListState, word: str) -> None:
    if meant := await suggestion(runtime, state, word):
        unknown = NOT_A_WORD(word=quoted(word, state.spelling))
        raise Refusal(suggesting(unknown, meant, state.spelling))
