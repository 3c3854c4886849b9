"""The spreadsheet of results that a moderator can download."""

import csv
import io
import re
from dataclasses import dataclass
from datetime import date

from bot.core.dates.dates import parse_span
from bot.core.days import days, puzzles
from bot.core.days.schedule import today_in
from bot.core.results import results
from bot.core.runtime import Runtime
from bot.core.servers import members
from bot.db.database import snapshot
from bot.db.location import Location
from bot.errors import Refusal

# Not shown: spreadsheets and scripts rely on these names.
_COLUMNS = "date number game start end par user_id name moves hints points slips ace ranked"
_STARTS_A_FORMULA = re.compile(r"^\s*[=+\-@＝＋－＠]|^[\t\r\n]")
# Where the list separator is a semicolon or a tab, a cell would begin again after one.
_STARTS_ANOTHER_CELL = re.compile(r"([;\t\r\n][\s\"]*)(?=[=+\-@＝＋－＠])")


@dataclass(frozen=True)
class Request:
    guild_id: int
    since: date
    until: date


async def require_a_post(runtime: Runtime, guild_id: int) -> None:
    if not await runtime.db.read(lambda db: days.latest_posted(db, guild_id)):
        raise Refusal("There is nothing to export: no puzzle has been posted here yet.")


async def accept(runtime: Runtime, guild_id: int, first: str | None, last: str | None) -> Request:
    """Everything that can be refused at once, before the slow part."""
    await require_a_post(runtime, guild_id)
    open_day = await today_in(runtime, guild_id)
    since, until = parse_span(first, last, open_day)
    if since > open_day:
        raise Refusal(
            "The first day, {first}, is still to come. Choose an earlier one.", first=since
        )
    return Request(guild_id, since, until)


async def sheet(runtime: Runtime, request: Request) -> bytes:
    rows = await runtime.workers.export(
        request.guild_id, _closed_days, runtime.db.location, request, runtime.now()
    )
    if rows.count(b"\n") == 1:  # Only the heading.
        raise Refusal(
            "There is nothing to export: those days have no results. "
            "A day's results can be exported once it has closed."
        )
    return rows


def _closed_days(database: Location, request: Request, now: float) -> bytes:
    """Hidden members keep their rows, without a name or an id. Voided results have none."""
    text = io.StringIO()
    sheet = csv.writer(text)
    sheet.writerow(_COLUMNS.split())
    with snapshot(database) as db:
        # A spreadsheet would round an id of 18 digits, so it is marked as text.
        people = {
            member.user_id: (f"'{member.user_id}", _as_text(member.name))
            for member in members.visible(db, request.guild_id)
        }
        for p in puzzles.posted_dailies(db, request.guild_id):
            wanted = request.since <= date.fromisoformat(p.date or "") <= request.until
            if wanted and not p.is_open(now):
                about = (p.date, p.number, p.game, p.start, p.goal, p.par)
                sheet.writerows(
                    (*about, *people.get(row[0], ("", "")), *row[1:])
                    for row in results.scores_of_puzzle(db, p)
                )
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    return "'" * bool(_STARTS_A_FORMULA.match(cell)) + _STARTS_ANOTHER_CELL.sub(r"\1'", cell)
