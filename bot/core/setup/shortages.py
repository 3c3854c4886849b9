"""Warning moderators of settings that leave too few fair puzzles."""

from collections import Counter
from random import Random

from bot.core.days.dictionaries import key_in_use
from bot.core.days.schedule import week_of
from bot.core.generation import games_of
from bot.core.runtime import Runtime
from bot.core.servers.guilds import Guild
from bot.core.servers.setting import Changes, Setting
from bot.errors import Refusal
from bot.i18n import Phrase, Plural
from bot.puzzles.game import Difficulty, Game, Order
from bot.puzzles.games import GAMES

_WEEKS_IN_A_YEAR = 52


def worth_counting(changes: Changes) -> bool:
    return not changes or any(isinstance(each, Setting) and each.shapes_puzzles for each in changes)


async def after(runtime: Runtime, guild: Guild, changes: Changes) -> list[Phrase]:
    if guild.follows or not worth_counting(changes):
        return []
    warnings = []
    try:
        for game in map(GAMES.__getitem__, games_of(guild)):
            for difficulty, days_a_week in Counter(week_of(guild)).items():
                needed = days_a_week * _WEEKS_IN_A_YEAR
                if (pool := await _count(runtime, guild, game, difficulty, needed)) < needed:
                    warnings.append(_warning(game, difficulty, pool))
    except Refusal as refusal:  # The settings are saved, even if the dictionary is unusable.
        return [refusal.message]
    return warnings


async def _count(
    runtime: Runtime, guild: Guild, game: Game, difficulty: Difficulty, enough: int
) -> int:
    key = await runtime.db.read(lambda db: key_in_use(runtime, db, guild.id))
    chosen = guild.style.lengths.get(game.name)
    order, pool = Order(difficulty, guild.style.options), 0
    for length in (chosen,) if chosen else game.bands[difficulty].lengths:
        if pool < enough:
            lexicon = await runtime.lexicons.lexicon(key, length)
            pool += await runtime.workers.in_thread(
                guild.id, game.count_puzzles, lexicon, order, Random(0), enough
            )
    return pool


def _warning(game: Game, difficulty: Difficulty, pool: int) -> Phrase:
    match difficulty:
        case "easy":
            return Plural(
                "About {count:,} fair easy {game} puzzle fits these settings, "
                "which is less than a year's worth. After it come the nearest fair ones.",
                "About {count:,} fair easy {game} puzzles fit these settings, "
                "which is less than a year's worth. After them come the nearest fair ones.",
                pool,
                game=game.noun,
            )
        case "normal":
            return Plural(
                "About {count:,} fair normal {game} puzzle fits these settings, "
                "which is less than a year's worth. After it come the nearest fair ones.",
                "About {count:,} fair normal {game} puzzles fit these settings, "
                "which is less than a year's worth. After them come the nearest fair ones.",
                pool,
                game=game.noun,
            )
        case "hard":
            return Plural(
                "About {count:,} fair hard {game} puzzle fits these settings, "
                "which is less than a year's worth. After it come the nearest fair ones.",
                "About {count:,} fair hard {game} puzzles fit these settings, "
                "which is less than a year's worth. After them come the nearest fair ones.",
                pool,
                game=game.noun,
            )
