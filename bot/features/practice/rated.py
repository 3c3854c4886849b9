"""Dealing rated puzzles. A person has one of each game at stake, wherever they play."""

from dataclasses import replace
from typing import NamedTuple

from bot.core.cooldowns import SEARCHES
from bot.core.days import puzzles, revisions
from bot.core.days.dictionaries import key_of
from bot.core.days.puzzles import StoredPuzzle
from bot.core.generation import make_rated
from bot.core.runtime import Runtime
from bot.core.servers import guilds
from bot.core.servers.players import Player
from bot.db.connection import Connection
from bot.features.practice import class_ratings, practice, ratings
from bot.features.practice.ratings import RatedPuzzle
from bot.puzzles.modes import PRACTICE, RATED


class Dealt(NamedTuple):
    puzzle: StoredPuzzle
    is_new: bool
    """Or else it is the one that they had at stake, which may be in another place."""
    left: RatedPuzzle | None = None
    """The one that they lost by leaving it for this."""


async def deal(runtime: Runtime, player: Player, game: str, leaving: int | None = None) -> Dealt:
    """A puzzle at stake is left only by its id, so asking twice never loses one.

    It is lost in the transaction that stores the next, so a failure costs nothing.
    A puzzle that has come round again would be a free win, so it is dealt unrated.
    """
    runtime.cooldowns.spend(SEARCHES, player.user_id)
    now, user_id = runtime.now(), player.user_id

    def in_the_way(db: Connection) -> Dealt | None:
        found = (each for each in ratings.at_stake(db, user_id, now) if each.game == game)
        return next((Dealt(each, is_new=False) for each in found if each.id != leaving), None)

    waiting, style, revision, own = await runtime.db.read(
        lambda db: (
            in_the_way(db),
            guilds.style_of(db, player.series_id),
            revisions.current(db, player.series_id),
            ratings.of(db, user_id, game),
        )
    )
    if waiting:
        return waiting
    uploaded = bool(revision.list_id)
    classes = await runtime.db.read(lambda db: class_ratings.of_game(db, game, uploaded=uploaded))
    made, kind = await make_rated(runtime, style, RATED, game, user_id, own.level, classes)
    had = await runtime.db.read(lambda db: puzzles.history(db, player.series_id, game, user_id))
    # The server may have switched lists meanwhile.
    uploaded = uploaded or made.list_id != key_of(runtime, revision).list_id

    def store(db: Connection) -> Dealt:
        if waiting := in_the_way(db):
            return waiting
        if made.puzzle.key in had:
            repeat = replace(made, mode=PRACTICE, difficulty="normal")
            return Dealt(practice.hand_out(db, player, repeat, now), is_new=True)
        left = None
        for each in ratings.at_stake(db, user_id, now):
            if each.game == game:
                left = ratings.decide(db, each.id, "left")
        puzzle = practice.hand_out(db, player, made, now)
        ratings.begin(db, puzzle, user_id, kind, uploaded=uploaded)
        return Dealt(puzzle, is_new=True, left=left)

    return await runtime.db.write(store, only=user_id)
