"""Looking up a word or a ladder in a server's dictionary, without spoiling an open puzzle."""

from dataclasses import dataclass, replace

from bot.core.cooldowns import SEARCHES
from bot.core.days import dictionaries, puzzles
from bot.core.days.puzzles import StoredPuzzle
from bot.core.play import spoilers
from bot.core.play.pairs import Ways, find_ways, read_pair
from bot.core.runtime import Runtime
from bot.core.servers.members import Member
from bot.core.servers.players import Player
from bot.errors import Refusal
from bot.features.dictionary import editing
from bot.features.dictionary.editing import Verdict
from bot.puzzles.ladder import Ladder
from bot.puzzles.typed import quoted
from bot.words.meanings import Meaning, meaning_of


@dataclass(frozen=True)
class Entry:
    verdict: Verdict
    in_server: bool
    differs_on: StoredPuzzle | None
    """An open daily that would give the other verdict: it is shared, or older than an edit."""
    meaning: Meaning | None = None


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
