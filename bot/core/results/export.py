"""Posted puzzles and counted results: JSON for operators, CSV for moderators."""

import csv
import io
import re
from collections.abc import Iterator
from datetime import date
from typing import Any

from bot.core.days import puzzles
from bot.core.results import results
from bot.core.servers import guilds, members, series
from bot.db.connection import Connection
from bot.db.database import snapshot
from bot.db.location import Location
from bot.errors import OperatorError

# Not shown: spreadsheets and scripts rely on these names.
_COLUMNS = "date number game start end par user_id name moves hints points slips ace ranked"
_STARTS_A_FORMULA = re.compile(r"^\s*[=+\-@＝＋－＠]|^[\t\r\n]")
# Where the list separator is a semicolon or a tab, a cell would begin again after one.
_STARTS_ANOTHER_CELL = re.compile(r"([;\t\r\n][\s\"]*)(?=[=+\-@＝＋－＠])")


def guild_documents(database: Location, guild_id: int | None) -> Iterator[dict[str, Any]]:
    """One server at a time, so that a large database needn't fit in memory."""
    with snapshot(database) as db:
        ids = guilds.all_ids(db)
        if guild_id is not None and guild_id not in ids:
            raise OperatorError(f"The database has no server with the id {guild_id}.")
        for each in ids if guild_id is None else [guild_id]:
            yield {"id": str(each), **_document(db, each)}


def shared_documents(database: Location) -> Iterator[dict[str, Any]]:
    """One for each language whose shared daily has been played or followed."""
    with snapshot(database) as db:
        for series_id, language in series.all_shared(db).items():
            yield {"language": language, **_document(db, series_id)}


def _document(db: Connection, series_id: int) -> dict[str, Any]:
    dailies = puzzles.posted_dailies(db, series_id)
    return {
        "puzzles": [
            {
                "game": puzzle.game,
                "number": puzzle.number,
                "date": puzzle.date,
                "start": puzzle.start,
                "end": puzzle.goal,
                "par": puzzle.par,
            }
            for puzzle in dailies
        ],
        "results": [
            {
                "game": puzzle.game,
                "number": puzzle.number,
                "user_id": str(result.user_id),
                "moves": result.moves,
                "hints": result.hints,
                "points": result.points,
                "slips": result.slips,
            }
            for puzzle in dailies
            for result in results.ranked_of_puzzle(db, puzzle.id)
        ],
    }


def closed_days_csv(
    database: Location, guild_id: int, now: float, first: date = date.min, last: date = date.max
) -> bytes:
    """Hidden members keep their rows, without a name or an id. Voided results have none."""
    text = io.StringIO()
    sheet = csv.writer(text)
    sheet.writerow(_COLUMNS.split())
    with snapshot(database) as db:
        # A spreadsheet would round an id of 18 digits, so it is marked as text.
        people = {
            member.user_id: (f"'{member.user_id}", _as_text(member.name))
            for member in members.visible(db, guild_id)
        }
        for p in puzzles.posted_dailies(db, guild_id):
            if not p.is_open(now) and first <= date.fromisoformat(p.date or "") <= last:
                about = (p.date, p.number, p.game, p.start, p.goal, p.par)
                sheet.writerows(
                    (*about, *people.get(row[0], ("", "")), *row[1:])
                    for row in results.scores_of_puzzle(db, p)
                )
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    return "'" * bool(_STARTS_A_FORMULA.match(cell)) + _STARTS_ANOTHER_CELL.sub(r"\1'", cell)
