"""The dailies that a new one must not repeat: the last month's, and those that are planned."""

from collections.abc import Sequence
from itertools import chain

from bot.core.days import puzzles
from bot.core.lists.word_lists import LexiconKey
from bot.core.runtime import Runtime
from bot.db.connection import Connection
from bot.hooks import Hook
from bot.puzzles import month
from bot.puzzles.games import GAMES
from bot.puzzles.lexicon import Lexicon
from bot.puzzles.month import Daily

planning = Hook[[Connection, int], Sequence[Daily]]()
"""The dailies that may be posted on a server's coming days."""


def planned(db: Connection, series_id: int, day: str) -> list[Daily]:
    return month.within(chain(*planning(db, series_id)), day, day)


def of(db: Connection, series_id: int, game: str, day: str) -> list[Daily]:
    found = puzzles.last_month(db, series_id, game) + planned(db, series_id, day)
    return [each for each in found if each.puzzle.game == game]


async def traced(
    runtime: Runtime,
    series_id: int,
    key: LexiconKey,
    dailies: Sequence[Daily],
    *,
    for_post: bool = False,
) -> Sequence[Daily]:
    """Posted dailies have their words stored, so mostly there is nothing to search for."""
    lengths = sorted({len(each.puzzle.start) for each in dailies if not each.is_known})
    if not lengths:
        return dailies
    lexicons = {length: await runtime.lexicons.lexicon(key, length) for length in lengths}
    run = runtime.workers.in_background if for_post else runtime.workers.in_thread
    return await run(series_id, _traced, dailies, lexicons)


def _traced(dailies: Sequence[Daily], lexicons: dict[int, Lexicon]) -> list[Daily]:
    return [
        each
        if each.is_known
        else month.traced(each, GAMES[each.puzzle.game], lexicons[len(each.puzzle.start)])
        for each in dailies
    ]
