"""What must be known before a board changes. It is one query, to save round trips."""

from dataclasses import fields
from functools import cache
from itertools import compress
from typing import NamedTuple

from bot.core.days.puzzles import StoredPuzzle
from bot.core.play.seen_answers import aliases
from bot.core.results import results
from bot.core.servers.player_languages import PlayerLanguage
from bot.core.servers.setting import Switch, declared
from bot.db.connection import Connection


class PlayFacts(NamedTuple):
    languages: PlayerLanguage
    switched_on: frozenset[Switch]
    """Of the server's settings."""
    is_running: bool
    """It and any original are open. For a daily, the day is posted and not wrapped up."""
    follows: bool
    server_language: str | None
    tracked: bool
    """A feature scores this day too."""
    banned: bool
    name: str | None
    """As the server last noted it."""
    plays: bool
    """Their shared results count in this server."""
    has_board: bool
    has_result: bool
    knows_game: bool
    """They have finished a puzzle of this game in this series."""
    seen_answer: bool
    dictionary_edited: bool
    """The server may have blocked words."""
    shared_language: str | None
    """That of the shared series that holds the board."""
    is_participant: bool
    has_copy: bool
    """Of their result on the original. These last two are for a following server."""


_LANGUAGES = [f"own.{field.name}" for field in fields(PlayerLanguage)]


@cache
def _switches() -> list[Switch]:
    return declared(Switch)


def _running(puzzle_id: str) -> str:
    return f"""EXISTS (SELECT 1 FROM puzzles LEFT JOIN days USING (series_id, number)
        WHERE id = {puzzle_id} AND replaced = 0 AND coalesce(puzzles.closes_at > ?5, TRUE)
            AND (mode != 'daily' OR posted = 1 AND wrapped_up = 0))"""


def _query(running: str, board_id: str, following: str) -> str:
    # Not shown: SQL. PostgreSQL needs the date's type even if no feature uses it.
    tracked = "CAST(?4 AS TEXT) IS NOT NULL AND ({})".format(
        " OR ".join(results.tracking("?2", "?4")) or "FALSE"
    )
    switches = (f"coalesce(guilds.{each.name}, {each.default:d})" for each in _switches())
    return f"""SELECT {", ".join((*_LANGUAGES, *switches))}, {running},
        source = 'shared', guilds.language,
        {tracked},
        EXISTS (SELECT 1 FROM bans WHERE guild_id = ?2 AND user_id = ?3),
        members.name, plays,
        EXISTS (SELECT 1 FROM boards WHERE puzzle_id = {board_id} AND user_id = ?3),
        EXISTS (SELECT 1 FROM results WHERE puzzle_id = {board_id} AND user_id = ?3),
        EXISTS (SELECT 1 FROM results CROSS JOIN puzzles AS solved
            WHERE results.series_id = ?2 AND user_id = ?3 AND moves IS NOT NULL
                AND solved.id = puzzle_id AND game = (SELECT game FROM puzzles WHERE id = ?1)),
        EXISTS (SELECT 1 FROM seen_answers WHERE puzzle_id = ?1 AND who IN (?6, ?7)),
        EXISTS (SELECT 1 FROM revisions WHERE guild_id = ?2 AND edits_id IS NOT NULL),
        (SELECT series.language FROM puzzles JOIN series ON series.id = series_id
            WHERE puzzles.id = {board_id}),
        {following}
        FROM (SELECT 1) AS always LEFT JOIN guilds ON id = ?2
        LEFT JOIN members ON members.guild_id = ?2 AND members.user_id = ?3
        LEFT JOIN player_languages AS own ON own.user_id = ?3"""


@cache
def _on_its_own() -> str:
    # Not shown: SQL.
    return _query(_running("?1"), "?1", "FALSE, FALSE")


@cache
def _on_a_copy() -> str:
    # Not shown: SQL.
    return _query(
        f"{_running('?1')} AND {_running('?8')}",
        "?8",
        """EXISTS (SELECT 1 FROM participants WHERE puzzle_id = ?1 AND user_id = ?3),
        EXISTS (SELECT 1 FROM results WHERE puzzle_id = ?1 AND user_id = ?3)""",
    )


def of(db: Connection, puzzle: StoredPuzzle, user_id: int, now: float) -> PlayFacts:
    values = (puzzle.id, puzzle.series_id, user_id, puzzle.date, now, *aliases(user_id))
    if puzzle.original_id:
        row = db.execute(_on_a_copy(), (*values, puzzle.original_id)).fetchone()
    else:
        row = db.execute(_on_its_own(), values).fetchone()
    languages = PlayerLanguage(*row[: len(_LANGUAGES)]) if row[0] else PlayerLanguage(user_id)
    rest, switches = row[len(_LANGUAGES) :], _switches()
    return PlayFacts(languages, frozenset(compress(switches, rest)), *rest[len(switches) :])
