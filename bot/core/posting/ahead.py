"""Puzzles made before their day opens. They are only in memory, where nothing can show them."""

import pickle
from dataclasses import replace
from datetime import date
from typing import NamedTuple
from weakref import WeakKeyDictionary

from bot.core.days import nearby, puzzles
from bot.core.days.days import Day
from bot.core.days.dictionaries import key_in_use
from bot.core.days.puzzles import StoredPuzzle
from bot.core.days.schedule import week_of
from bot.core.generation import games_of, make_puzzle, secret_words, unsaved
from bot.core.runtime import Runtime
from bot.core.servers import guilds
from bot.core.servers.guilds import Guild
from bot.db.connection import Connection
from bot.puzzles.game import Difficulty
from bot.puzzles.modes import DAILY

AHEAD_SECONDS = 3600


class _Made(NamedTuple):
    due_at: float
    pickled: bytes | None = None
    """The puzzles and what they depend on. As objects they would take five times the memory."""


_made: WeakKeyDictionary[Runtime, dict[int, _Made]] = WeakKeyDictionary()


def difficulty_of(guild: Guild, day: Day) -> Difficulty:
    return week_of(guild)[date.fromisoformat(day.date).weekday()]


def _recipe(db: Connection, runtime: Runtime, guild: Guild, day: Day) -> tuple[object, ...]:
    """All that a day's puzzles depend on. Only the latest day's dailies can change."""
    return (
        key_in_use(runtime, db, guild.id),
        (day.number, difficulty_of(guild, day), guild.style.options),
        [guild.style.lengths.get(game) for game in games_of(guild)],
        [daily.id for daily in puzzles.dailies(db, guild.id, day.number - 1)],
    )


async def wanted(runtime: Runtime) -> list[int]:
    """This process's servers whose day opens soon and has not been tried yet, soonest first."""
    now, made = runtime.now(), _made.setdefault(runtime, {})
    for guild_id in [key for key, each in made.items() if each.due_at < now - AHEAD_SECONDS]:
        del made[guild_id]
    soon = await runtime.db.read_long(lambda db: guilds.opening(db, now, now + AHEAD_SECONDS))
    return [
        guild_id
        for guild_id, due_at in soon
        if runtime.db.shards.holds(guild_id)
        and (guild_id not in made or made[guild_id].due_at != due_at)
    ]


async def make(runtime: Runtime, guild: Guild, day: Day) -> None:
    """Tried once for each day. Whatever goes wrong, it is left to the day's opening."""
    made = _made.setdefault(runtime, {})
    made[guild.id] = _Made(day.opens_at)
    recipe, planned = await runtime.db.read(
        lambda db: (_recipe(db, runtime, guild, day), nearby.planned(db, guild.id, day.date))
    )
    difficulty = difficulty_of(guild, day)
    found = [
        await make_puzzle(
            runtime, guild.style, DAILY, game, difficulty, number=day.number, date=day.date
        )
        for game in games_of(guild)
    ]
    kept = [(each.puzzle, each.lexicon_key, each.spent) for each in found if each]
    made[guild.id] = _Made(day.opens_at, pickle.dumps((recipe, planned, kept)))


async def take(runtime: Runtime, guild: Guild, day: Day) -> dict[str, StoredPuzzle]:
    """The prepared puzzles that are still valid, by game."""
    made = _made.get(runtime, {}).pop(guild.id, None)
    if not made or not made.pickled:
        return {}
    recipe, planned, kept = pickle.loads(made.pickled)
    difficulty = difficulty_of(guild, day)
    found = [
        replace(unsaved(guild.id, DAILY, puzzle, key, difficulty), spent=spent, strict=guild.strict)
        for puzzle, key, spent in kept
    ]

    def still_good(db: Connection) -> dict[str, StoredPuzzle]:
        current = _recipe(db, runtime, guild, day)
        if current != recipe:
            return {}
        reserved = secret_words(db, guild.id, day.opens_at)
        since = (each for each in nearby.planned(db, guild.id, day.date) if each not in planned)
        replanned = {each.puzzle.game for each in since}
        return {
            each.game: each
            for each in found
            if each.lexicon_key == current[0]
            and each.game not in replanned
            and reserved.isdisjoint(each.ends)
            and not puzzles.was_hosted(db, each)
        }

    return await runtime.db.read(still_good)
