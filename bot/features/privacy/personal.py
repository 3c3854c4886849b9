"""Everything that is stored about one person: in each server, and apart from servers."""

from typing import Any

from bot.core.days import puzzles
from bot.core.days.puzzles import StoredPuzzle
from bot.core.play import seen_answers
from bot.core.results import boards, results
from bot.core.results.boards import Board
from bot.core.servers import player_languages, series
from bot.db.connection import Connection
from bot.db.table import MESSAGE, column
from bot.features.reminders import daily_dms
from bot.features.tournaments import scores
from bot.features.world import world_scores

Records = dict[str, list[dict[str, Any]]]

_THEIRS = "guild_id = :guild AND user_id = :user"
_THEIRS_IN_SERIES = "series_id = :guild AND user_id = :user"
_OWNED = "series_id = :guild AND owner_id = :user"
# Other members' solo puzzles are left out, as they can be nearly all of a server's.
_THEIRS_BY_PUZZLE = f"""user_id = :user AND puzzle_id IN (SELECT id FROM puzzles WHERE {_OWNED}
    UNION ALL SELECT id FROM puzzles
    WHERE series_id = :guild AND {puzzles.PUBLIC})"""
_ABOUT_THEM = "guild_id = :guild AND json_extract(subject, '$.user_id') = :user"
# Whoever calls or joins a race must not learn its words in the lobby.
_ONCE_STARTED = """CASE WHEN NOT EXISTS (SELECT 1 FROM matches AS g
    WHERE g.puzzle_id = puzzles.id AND starts_at > :now) THEN {} END"""
_START, _GOAL, _ROUTE = map(_ONCE_STARTED.format, ("start", "goal", "route"))
_KIND = "CASE WHEN replaced = 1 THEN 'replaced' ELSE mode END AS kind"
_WITH_PUZZLE = f"""SELECT {_KIND}, game, number, date, {_START} AS start, {{}} FROM {{}}
    JOIN puzzles ON puzzles.id = puzzle_id WHERE {{}} ORDER BY puzzle_id"""
_RESULT = """moves, hints, points, first_at_par, route AS trail, slips, ace, played,
    began_at, finished_at, seen_answer"""
_SET_BY_THEM = "guild_id = :guild AND setter_id = :user"
# The aliases, such as `trail` and `locked`, are the export's keys, on which scripts rely.
_RECORDS = {
    "profile": f"SELECT name, hidden FROM members WHERE {_THEIRS}",
    "name_first_seen": f"SELECT named_after AS after_puzzle FROM members WHERE {_THEIRS}",
    "taking_part": f"SELECT plays, check_after FROM members WHERE {_THEIRS}",
    "results": _WITH_PUZZLE.format(
        _RESULT, "results", "results.series_id = :guild AND user_id = :user"
    ),
    "voided_results": _WITH_PUZZLE.format(
        _RESULT, "voided_results", "voided_results.series_id = :guild AND user_id = :user"
    ),
    "unfinished": _WITH_PUZZLE.format(
        "began_at", "unfinished", "unfinished.series_id = :guild AND user_id = :user"
    ),
    "totals": f"""SELECT period, game, points, played, first_at_par, aces
        FROM totals WHERE {_THEIRS_IN_SERIES} ORDER BY period, game""",
    "boards": _WITH_PUZZLE.format(
        f"""{_ROUTE} AS trail, hints, final AS locked,
        CASE WHEN card_message_id IS NULL THEN 0 ELSE 1 END AS shared,
        missed_par, note, unknown_word, played, turns, began_at, revealed, voided, erased,
        CAST(card_channel_id AS TEXT) AS card_channel_id,
        CAST(card_message_id AS TEXT) AS card_message_id""",
        "boards",
        _THEIRS_BY_PUZZLE,
    ),
    "coop_moves": _WITH_PUZZLE.format("turn, route AS trail", "coop_moves", _THEIRS_BY_PUZZLE)
    + ", turn ASC",
    "puzzles_started": f"""SELECT {_KIND}, game, number, date, {_START} AS start, {_GOAL} AS goal,
        difficulty, CAST(channel_id AS TEXT) AS channel_id, starts_at, closes_at
        FROM puzzles LEFT JOIN matches ON puzzle_id = id WHERE {_OWNED} ORDER BY id""",
    "streak_credits": f"""SELECT number, game FROM streak_credits
        WHERE {_THEIRS_IN_SERIES} ORDER BY number, game""",
    "voided_credits": f"""SELECT number, game FROM voided_credits
        WHERE {_THEIRS} ORDER BY number, game""",
    # No words or title: whoever queued a puzzle may have stopped being a moderator since.
    "puzzles_queued": f"""SELECT date, game, state, made_at FROM queued
        WHERE {_SET_BY_THEM} ORDER BY date, game, id""",
    "answers_seen": """SELECT game, (SELECT number FROM puzzles WHERE id = puzzle_id) AS number,
        expires_at FROM seen_answers WHERE who IN (:id, :who) AND guild_id = :guild
        ORDER BY expires_at, game""",
    "tournament_days": """SELECT tournaments.name AS tournament, date, game, points, aces, played,
        teams.name AS team, CAST(nullif(scores.role_id, 0) AS TEXT) AS role_id,
        (SELECT number FROM puzzles WHERE puzzles.id = puzzle_id) AS number
        FROM tournament_scores AS scores JOIN tournaments ON tournaments.id = scores.tournament_id
        LEFT JOIN teams ON teams.tournament_id = tournaments.id AND teams.role_id = scores.role_id
        WHERE scores.guild_id = :guild AND user_id = :user ORDER BY date, game, tournaments.id""",
    "seasons_won": f"SELECT month, points, present FROM champions WHERE {_THEIRS} ORDER BY month",
    "champion_roles": f"""SELECT CAST(role_id AS TEXT) AS role_id FROM role_holders
        WHERE {_THEIRS} ORDER BY 1""",
    "appeals": f"""SELECT name AS dictionary, word, made_at, open FROM appeals
        WHERE {_THEIRS} ORDER BY name, word""",
    "dictionary_changes": f"""SELECT number, name AS dictionary, summary, made_at
        FROM revisions WHERE {_THEIRS} ORDER BY number""",
    "waiting_deliveries": f"""SELECT kind, subject, due_at, first_due_at FROM deliveries
        WHERE {_ABOUT_THEM} AND kind IN ('share', 'reshare', 'unremind') ORDER BY id""",
    "ban_kept_after_deleting": f"SELECT 1 AS banned FROM bans WHERE {_THEIRS}",
    "limits_kept_after_deleting": """SELECT kind, subject, expires_at FROM used_limits
        WHERE who = :who AND guild_id = :guild ORDER BY expires_at, kind, subject""",
}
_SHARED_RECORDS = {
    **{name: _RECORDS[name] for name in ("results", "unfinished", "boards", "puzzles_started")},
    "world_scores": f"""SELECT period, game, points, tiebreak, played, at_par, in_world
        FROM world_scores WHERE {_THEIRS_IN_SERIES} ORDER BY period, game""",
}
_OWN_RECORDS = {
    "world_profile": """SELECT name, in_world, named_after AS name_seen_after_puzzle
        FROM players WHERE user_id = :user""",
    "languages": """SELECT messages, daily, chosen, visited, visited_in, visit_ends_at
        FROM player_languages WHERE user_id = :user""",
    "daily_dm": """SELECT language, CAST(channel_id AS TEXT) AS channel_id, due_at, settled_number,
        attempted_number FROM daily_dms JOIN series ON id = series_id WHERE user_id = :user""",
}
_STORED_MESSAGES = {"boards": "note", "dictionary_changes": "summary"}
_USED_LIMITS = (
    f"""SELECT 'appeal', '', made_at + 86400 FROM appeals
        WHERE {_THEIRS} AND made_at + 86400 > :now""",
    f"""SELECT mode, CAST(id AS TEXT), closes_at FROM puzzles
        WHERE {_OWNED} AND mode = 'challenge' AND closes_at > :now""",
    f"""SELECT 'coop_move', id || ':' || max(turn), closes_at
        FROM coop_moves JOIN puzzles ON id = puzzle_id
        WHERE {_THEIRS_IN_SERIES} AND closes_at > :now GROUP BY id""",
)
_ERASED_IN_SERIES = ("voided_results", "totals", "streak_credits")
_ERASED_TABLES = (
    "voided_credits",
    "champions",
    "appeals",
    "tournament_scores",
    "members",
)
_PLAY_ERASURES = (
    *(f"DELETE FROM {table} WHERE {_THEIRS_IN_SERIES}" for table in ("results", "unfinished")),
    f"DELETE FROM boards WHERE {_THEIRS_BY_PUZZLE}",
    f"DELETE FROM puzzles WHERE {_OWNED} AND {puzzles.SOLO}",
)
_ERASURES = (
    *(
        f"INSERT INTO used_limits SELECT :guild, :who, * FROM ({query}) AS used"
        for query in _USED_LIMITS
    ),
    *(f"DELETE FROM {table} WHERE {_THEIRS_IN_SERIES}" for table in _ERASED_IN_SERIES),
    *(f"DELETE FROM {table} WHERE {_THEIRS}" for table in _ERASED_TABLES),
    *_PLAY_ERASURES,
    f"DELETE FROM deliveries WHERE {_ABOUT_THEM} AND kind IN ('share', 'reshare')",
    f"UPDATE puzzles SET owner_id = NULL WHERE {_OWNED}",
    f"DELETE FROM queued WHERE {_SET_BY_THEM} AND state = 'preview'",
    f"UPDATE queued SET setter_id = NULL WHERE {_SET_BY_THEM}",
    f"UPDATE coop_moves SET user_id = NULL WHERE {_THEIRS_BY_PUZZLE}",
    f"UPDATE revisions SET user_id = NULL WHERE {_THEIRS}",
)


def guilds_of(db: Connection, user_id: int) -> list[int]:
    query = """SELECT guild_id FROM members WHERE user_id = ?1
        UNION SELECT guild_id FROM revisions WHERE user_id = ?1
        UNION SELECT guild_id FROM bans WHERE user_id = ?1
        UNION SELECT guild_id FROM queued WHERE setter_id = ?1
        UNION SELECT series_id FROM guilds CROSS JOIN puzzles
            WHERE series_id = guilds.id AND owner_id = ?1
        UNION SELECT guild_id FROM role_holders WHERE user_id = ?1
        UNION SELECT series_id FROM boards CROSS JOIN puzzles WHERE id = puzzle_id AND user_id = ?1
        UNION SELECT guild_id FROM deliveries WHERE kind = 'unremind'
            AND json_extract(subject, '$.user_id') = ?1
        UNION SELECT guild_id FROM seen_answers WHERE who IN (?2, ?3)
        UNION SELECT guild_id FROM used_limits WHERE who = ?3 ORDER BY 1"""
    found = column(db, query, user_id, *seen_answers.aliases(user_id))
    return [each for each in found if not series.is_shared(each)]


def has_shared_data(db: Connection, user_id: int) -> bool:
    return any(_read(db, _OWN_RECORDS, {"user": user_id}).values()) or any(
        db.execute(f"{query} LIMIT 1", _values(series_id, user_id, now=0)).fetchall()
        for series_id in series.all_shared(db)
        for query in _SHARED_RECORDS.values()
    )


def _values(guild_id: int, user_id: int, now: float) -> dict[str, object]:
    as_text, digest = seen_answers.aliases(user_id)
    return {"guild": guild_id, "user": user_id, "id": as_text, "who": digest, "now": now}


def records(db: Connection, guild_id: int, user_id: int, now: float) -> Records:
    return _read(db, _RECORDS, _values(guild_id, user_id, now))


def shared_records(db: Connection, user_id: int, now: float) -> Records:
    """What belongs to no server. A language that they haven't played in is left out."""
    played = [
        {"language": language, **found}
        for series_id, language in series.all_shared(db).items()
        if any((found := _read(db, _SHARED_RECORDS, _values(series_id, user_id, now))).values())
    ]
    return {"shared": played, **_read(db, _OWN_RECORDS, {"user": user_id})}


def _read(db: Connection, queries: dict[str, str], values: dict[str, object]) -> Records:
    """Stored messages come as phrases, to be put into the person's language."""
    found = {}
    for name, query in queries.items():
        rows = db.execute(query, values)
        columns = [description[0] for description in rows.description]
        found[name] = [dict(zip(columns, row, strict=True)) for row in rows]
    for name, key in _STORED_MESSAGES.items():
        for record in found.get(name, ()):
            record[key] = record[key] and MESSAGE.load(record[key])
    return found


def erase(db: Connection, guild_id: int, user_id: int, now: float) -> None:
    scores.keep_unnamed(db, guild_id, user_id, now)
    _erase(db, _ERASURES, guild_id, user_id, now)
    seen_answers.unname(db, guild_id, user_id)


def erase_shared(db: Connection, user_id: int, now: float) -> None:
    """Following servers keep their copies of the results, which `erase` removes."""
    for series_id in series.all_shared(db):
        world_scores.forget(db, series_id, user_id)
        _erase(db, _PLAY_ERASURES, series_id, user_id, now)
    daily_dms.remove(db, user_id)
    player_languages.remove(db, user_id)
    db.execute("DELETE FROM players WHERE user_id = ?", (user_id,))


def _erase(
    db: Connection, statements: tuple[str, ...], series_id: int, user_id: int, now: float
) -> None:
    """An empty, final board stays on each open puzzle they had begun, until it closes."""
    running = puzzles.open_to_all(db, series_id, now)
    remnants = [left for each in running if (left := _remnant(db, each, user_id))]
    for statement in statements:
        db.execute(statement, _values(series_id, user_id, now))
    for board in remnants:
        boards.save(db, board)


def _remnant(db: Connection, puzzle: StoredPuzzle, user_id: int) -> Board | None:
    """A following server can hold a result that was played elsewhere, with no board."""
    board = boards.find(db, puzzle.id, user_id)
    set_it = puzzle.mode.set_by_member and puzzle.owner_id == user_id
    if not (board or set_it or results.get(db, puzzle.id, user_id)):
        return None
    voided = bool(board and board.voided)
    return Board(puzzle.id, user_id, (puzzle.start,), final=True, voided=voided, erased=True)
